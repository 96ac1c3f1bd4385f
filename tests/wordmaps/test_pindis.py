import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.spatial import procrustes as scipy_procrustes
from scipy.stats import ortho_group

from stylonet._core.resampling import p_values
from stylonet.numerics.ordination.pindis import (
    chance_fits,
    gain_p_values,
    noise_fits,
    pindis,
)
from stylonet.numerics.ordination.procrustes import centroid, normed, procrustes

planted = pytest.mark.parametrize(("m", "seed"), [(m, seed) for m in (2, 3) for seed in range(8)])


def truth(m, seed, n=12):
    rng = np.random.default_rng(seed)
    return normed(rng.normal(size=(n, m))), rng


def hidden(maps, rng):
    """Each map turned or mirrored, resized and moved at random."""
    m = maps[0].shape[1]
    turns = [ortho_group.rvs(m, random_state=rng) for _ in maps]
    return np.array(maps) @ turns * rng.uniform(0.1, 9, (len(maps), 1, 1)) + rng.normal(size=m)


def proportional(found, expected, tolerance):
    found, expected = (
        each / np.linalg.norm(each, axis=-1)[..., None] for each in (found, expected)
    )
    np.testing.assert_allclose(found, expected, atol=tolerance)


@pytest.fixture(scope="module")
def helm(shared, read_csv):
    def points(name):
        rows = read_csv(shared / "reference" / "words" / name)
        return np.array([[float(row["x"]), float(row["y"])] for row in rows])

    fits = read_csv(shared / "reference" / "words" / "helm_procrustes_fit.csv")
    fits = {row["subject"]: float(row["fit"]) for row in fits}
    maps = points("helm_maps_2d.csv").reshape(16, 10, 2)
    return maps, points("helm_procrustes_centroid.csv"), fits


def test_centroid_and_fits_match_r_on_helms_maps(helm):
    maps, expected, fits = helm
    found = pindis(maps)
    np.testing.assert_allclose(found.fits[:, 0], list(fits.values()), atol=1e-5)
    np.testing.assert_allclose(procrustes(found.reference, expected)[0], expected, atol=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_centroid_escapes_helms_local_optimum_in_any_order(helm, seed):
    maps = normed(np.random.default_rng(seed).permutation(helm[0]))
    assert procrustes(maps, centroid(maps))[1].mean() == pytest.approx(0.912022, abs=1e-6)


def test_subject_space_tells_colour_blindness(helm):
    maps, _, fits = helm
    across, along = pindis(maps).subject_space.T
    angles = np.arctan2(along, across)
    deficient = np.array([name.startswith("CD") for name in fits])
    assert angles[deficient].max() < angles[~deficient].min()


@planted
def test_p0_equals_scipy(m, seed):
    maps = np.random.default_rng(seed).normal(size=(3, 9, m))
    expected = [1 - scipy_procrustes(maps[0], each)[2] for each in maps]
    np.testing.assert_allclose(pindis(maps, maps[0]).fits[:, 0], expected, atol=1e-12)


@planted
def test_recovers_rotations(m, seed):
    z, rng = truth(m, seed)
    found = pindis(hidden([z] * 4, rng), z, fixed_axes=True)
    np.testing.assert_allclose(found.maps, [z] * 4, atol=1e-12)
    np.testing.assert_allclose(pindis(hidden([z] * 4, rng)).fits, 1, atol=1e-10)


@planted
def test_recovers_dimension_weights_and_their_axes(m, seed):
    z, rng = truth(m, seed)
    weights = rng.uniform(0.3, 2, (5, m))
    found = pindis(hidden([z * each for each in weights], rng), hidden([z], rng)[0])
    order = abs(np.linalg.pinv(found.reference) @ z).argmax(0)
    np.testing.assert_allclose(abs(found.reference[:, order]), abs(z), atol=1e-5)
    proportional(found.weights[:, order], weights, 1e-5)
    np.testing.assert_allclose((found.subject_space**2).sum(1), 1, atol=1e-9)
    assert found.fits[:, 0].mean() < 0.99


@planted
def test_recovers_individual_orientations(m, seed):
    z, rng = truth(m, seed)
    axes, weights = ortho_group.rvs(m, 4, random_state=rng), np.array([3, 1.5, 0.7])[:m]
    found = pindis(hidden(z @ axes * weights, rng), z, fixed_axes=True)
    np.testing.assert_allclose(abs(found.own_axes), abs(axes), atol=1e-9)
    proportional(found.own_weights, np.tile(weights, (4, 1)), 1e-9)
    np.testing.assert_allclose(found.fits[:, 2], 1, atol=1e-12)


@planted
def test_recovers_vector_weights(m, seed):
    z, rng = truth(m, seed)
    weights = rng.uniform(0.4, 2, (4, len(z)))
    weights[:, 3] = -0.5
    found = pindis(hidden(weights[..., None] * z, rng), z)
    proportional(found.vector_weights, weights, 1e-7)
    np.testing.assert_allclose(found.cosines, np.sign(weights), atol=1e-7)


@planted
def test_recovers_origins(m, seed):
    z, rng = truth(m, seed)
    weights, origins = rng.uniform(0.4, 2, (4, len(z))), rng.normal(0, 0.2, (4, m))
    maps = hidden(weights[..., None] * (z - origins[:, None]), rng)
    found = pindis(maps, z, fixed_axes=True)
    np.testing.assert_allclose(found.origins, origins, atol=1e-6)
    proportional(found.origin_weights, weights, 1e-6)


@planted
def test_singles_out_one_point_moved_in_one_map(m, seed):
    z, rng = truth(m, seed, 20)
    maps = z + rng.normal(0, 0.005, (4, *z.shape))
    moved = np.argsort((z**2).sum(1))[12]
    sideways = np.linalg.svd(z[None, moved])[2][1]
    maps[2, moved] = sideways * np.linalg.norm(z[moved])
    found = pindis(hidden(maps, rng))
    assert found.fits[:, 0].argmin() == 2
    assert divmod(found.shifts().argmax(), 20) == (2, moved)
    assert divmod(np.where(found.central(), 1, found.cosines).argmin(), 20) == (2, moved)


@planted
def test_each_model_fits_at_least_as_well_as_the_one_it_extends(m, seed):
    fits = pindis(np.random.default_rng(seed).random((4, 7, m))).fits
    assert (fits[:, [1, 2, 3, 4]] >= fits[:, [0, 1, 0, 3]] - 1e-9).all()


@pytest.mark.parametrize("seed", range(3))
def test_p3_is_as_good_as_a_general_optimiser_on_noise(seed):
    rng = np.random.default_rng(seed)
    x, z = normed(rng.random((2, 10, 2)))
    normals = z[:, ::-1] * [1, -1] / np.linalg.norm(z, axis=1)[:, None]

    def misfit(pose, mirror):
        cosine, sine = np.cos(pose[0]), np.sin(pose[0])
        moved = x * [1, mirror] @ [[cosine, sine], [-sine, cosine]] + pose[1:]
        return (((moved * normals).sum(1)) ** 2).sum()

    best = min(minimize(misfit, [a, 0, 0], mirror).fun for a in (0, 1, 2) for mirror in (1, -1))
    assert pindis(x[None], z).fits[0, 3] == pytest.approx(1 - best, abs=1e-7)


def test_missing_points_go_to_the_origin_and_get_no_cosine():
    z, rng = truth(2, 0)
    maps = hidden([z] * 3, rng)
    maps[1, 4:] = np.nan
    found = pindis(maps, z)
    assert not found.maps[1, 4:].any()
    assert np.isnan(found.cosines[1, 4:]).all()
    assert found.fits[1, 0] < 0.7
    np.testing.assert_allclose(found.present_fits(), 1)


def test_one_dimension_has_no_vector_models():
    fits = pindis(np.random.default_rng(0).random((3, 8, 1))).fits
    np.testing.assert_allclose(fits[:, 1:3], fits[:, [0, 0]])
    assert np.isnan(fits[:, 3:]).all()


@pytest.mark.parametrize("shuffle", [False, True])
def test_chance_is_the_same_analysis_on_unrelated_maps(shuffle):
    rng = np.random.default_rng(1)
    direct = np.array([pindis(rng.random((4, 10, 2))).fits.mean(0) for _ in range(60)])
    found = pindis(rng.random((4, 10, 2)))
    simulated = chance_fits(found, 200, shuffle).mean(1)
    np.testing.assert_allclose(simulated.mean(0), direct.mean(0), atol=0.025)
    assert (p_values(direct.T, simulated[..., None]) <= 0.05).mean() < 0.15


def test_only_a_real_distortion_gains_more_than_noise():
    z, rng = truth(2, 0, 20)
    noise = rng.normal(0, 0.02, (4, 20, 2))
    for weights, significant in (([[1, 1]] * 4, False), ([[1, 0.6], [0.6, 1]] * 2, True)):
        found = pindis(hidden(z * np.array(weights)[:, None] + noise, rng))
        assert p_values(found.fits, chance_fits(found, 99))[:, 0].max() == 0.01
        simulated = noise_fits(found, rng.normal(0, 0.02, (4, 99, 20, 2))).mean(1)
        assert (gain_p_values(found.fits.mean(0), simulated)[1] <= 0.05) == significant


def test_no_model_gains_where_the_maps_agree_better_than_noise_allows():
    z, rng = truth(2, 0, 20)
    found = pindis(hidden(z * np.array([[1, 0.99], [0.99, 1]])[:, None], rng))
    simulated = noise_fits(found, rng.normal(0, 0.02, (2, 99, 20, 2))).mean(1)
    assert (gain_p_values(found.fits.mean(0), simulated)[1:] > 0.5).all()
