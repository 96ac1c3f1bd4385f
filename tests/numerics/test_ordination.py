import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import isotonic_regression
from scipy.spatial import procrustes
from scipy.spatial.distance import pdist, squareform
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE, trustworthiness
from threadpoolctl import threadpool_limits

from stylonet._core.errors import InputError
from stylonet.numerics import ordination
from stylonet.numerics.kernels.nonmetric import _sort

seeds = st.integers(0, 10**6)


def cloud(seed, n_items, n_columns):
    return np.random.default_rng(seed).normal(size=(n_items, n_columns))


@pytest.fixture(scope="module")
def words(shared):
    return shared / "reference" / "words"


@pytest.fixture(scope="module")
def classics(words):
    return {
        "ekman": 1 - pd.read_csv(words / "ekman_similarities.csv", index_col=0).to_numpy(),
        "morse": pd.read_csv(words / "morse_dissimilarities.csv", index_col=0).to_numpy(),
    }


@pytest.mark.parametrize("n_items", [3, 30, 800])
def test_classical_scaling_recovers_points_of_a_plane(n_items):
    table = squareform(pdist(cloud(0, n_items, 2)))
    points = ordination.classical_mds(table, 3)
    np.testing.assert_allclose(pdist(points), squareform(table), atol=1e-8)
    assert not points[:, 2].any()


@pytest.mark.parametrize("n_items", [30, 800])
@pytest.mark.parametrize("shape", ["point", "line", "circle"])
def test_classical_scaling_of_equal_or_missing_axes(n_items, shape):
    angles = np.linspace(0, 2 * np.pi, n_items, endpoint=False)
    flat = {"point": 0 * angles, "line": angles, "circle": np.exp(1j * angles)}[shape]
    table = np.abs(flat[:, None] - flat)
    points = ordination.classical_mds(table)
    np.testing.assert_allclose(pdist(points), squareform(table), atol=1e-7)
    np.testing.assert_array_equal(points, ordination.classical_mds(table))


@pytest.mark.parametrize("shape", [(20, 5), (5, 20), (750, 800), (900, 720)])
def test_components_equal_scikit_learns(shape):
    table = cloud(1, *shape)
    ours, theirs = ordination.pca(table), PCA(2, svd_solver="full").fit(table)
    signs = np.sign((ours.loadings * theirs.components_.T).sum(axis=0))
    np.testing.assert_allclose(ours.loadings * signs, theirs.components_.T, atol=1e-8)
    np.testing.assert_allclose(ours.points * signs, theirs.transform(table), atol=1e-8)
    np.testing.assert_allclose(ours.explained, theirs.explained_variance_ratio_)


def test_correlation_of_distances_is_pearsons():
    full = cloud(2, 40, 5)
    expected = np.corrcoef(pdist(full), pdist(full[:, :2]))[0, 1]
    found = ordination.distance_correlation(squareform(pdist(full)), full[:, :2])
    assert found == pytest.approx(expected)


def test_stress_reaches_the_reference_on_ekman_and_morse(words, classics):
    cases = pd.read_csv(words / "nmds_stress.csv")
    assert len(cases) == 8
    for case in cases.itertuples():
        found = ordination.nonmetric_mds(classics[case.data], case.dims, ties=case.ties)
        assert found.stress == pytest.approx(case.stress1_best, abs=0.0005)
        assert not found.degenerate


def test_maps_match_the_reference(words, classics):
    for data, expected in pd.read_csv(words / "nmds_maps_2d.csv").groupby("data"):
        points = ordination.nonmetric_mds(classics[data]).points
        assert 1 - procrustes(expected[["x", "y"]], points)[2] > 0.999


@given(
    seed=seeds,
    n_items=st.integers(5, 20),
    dimensions=st.integers(1, 3),
    ties=st.sampled_from(["primary", "secondary"]),
    levels=st.sampled_from([3, 10**9]),
)
def test_stated_fit_is_that_of_the_points(seed, n_items, dimensions, ties, levels):
    given_pairs = np.random.default_rng(seed).integers(levels, size=n_items * (n_items - 1) // 2)
    found = ordination.nonmetric_mds(squareform(given_pairs), dimensions, ties=ties, restarts=1)
    mapped = pdist(found.points)
    order = np.lexsort((mapped, given_pairs))
    mapped = mapped[order]
    _, block, sizes = np.unique(given_pairs[order], return_inverse=True, return_counts=True)
    targets = isotonic_regression(mapped).x
    if ties == "secondary":
        targets = isotonic_regression(np.bincount(block, mapped) / sizes, weights=sizes).x[block]
    norm = np.linalg.norm(mapped)
    assert found.stress == pytest.approx(np.linalg.norm(mapped - targets) / norm, abs=1e-7)
    mu = mapped @ np.sort(mapped) / norm**2
    assert found.alienation**2 == pytest.approx(1 - mu**2, abs=1e-9)
    np.testing.assert_allclose(found.disparities, targets, atol=1e-7)
    a, b = found.pairs.T
    np.testing.assert_allclose(found.distances, squareform(pdist(found.points))[a, b], atol=1e-7)
    assert np.array_equal(found.dissimilarities, squareform(given_pairs)[a, b])
    assert np.square(found.points).sum() == pytest.approx(1)


@settings(max_examples=10)
@given(seed=seeds)
def test_only_the_order_of_the_dissimilarities_matters(seed):
    planted = cloud(seed, 25, 2)
    table = squareform(pdist(planted))
    found = ordination.nonmetric_mds(np.expm1(table), restarts=2)
    assert procrustes(planted, found.points)[2] < 0.005
    assert np.array_equal(found.points, ordination.nonmetric_mds(table, restarts=2).points)


@given(seed=seeds, size=st.integers(1, 2000), power=st.sampled_from([0, 1, 40]))
def test_the_kernels_sort_copes_with_ties_and_skew(seed, size, power):
    original = np.random.default_rng(seed).exponential(size=size) ** power
    values, pairs = original.copy(), np.arange(size, dtype=np.uint32)
    _sort(values, pairs, np.empty(size), np.empty_like(pairs), np.empty_like(pairs))
    assert np.array_equal(values, np.sort(original))
    assert np.array_equal(original[pairs], values)


def test_far_apart_clusters_collapse_and_say_so():
    points = cloud(3, 18, 8) + 100 * np.repeat(np.eye(3, 8), 6, axis=0)
    assert ordination.nonmetric_mds(squareform(pdist(points))).degenerate


def test_too_few_items_are_refused_and_chance_is_known():
    with pytest.raises(InputError, match="3 dimensions needs at least 5 items; got 4"):
        ordination.nonmetric_mds(1 - np.eye(4), 3)
    assert ordination.chance_stress(10) == pytest.approx(0.19, abs=0.02)
    assert ordination.chance_stress(20) == pytest.approx(0.30, abs=0.01)


def test_tsne_fits_as_well_as_scikit_learns():
    points = cloud(4, 150, 10) + 3 * np.repeat(cloud(5, 6, 10), 25, axis=0)
    table = squareform(pdist(points))
    ours = ordination.tsne(table, 15)
    with threadpool_limits(1):
        theirs = TSNE(perplexity=15, metric="precomputed", init="random", random_state=0).fit(table)
    assert ours.divergence == pytest.approx(theirs.kl_divergence_, rel=0.12)
    assert trustworthiness(points, ours.points) > trustworthiness(points, theirs.embedding_) - 0.01
    real, mapped = (np.argsort(squareform(pdist(p)))[:, 1:11] for p in (points, ours.points))
    kept = np.mean([np.isin(a, b) for a, b in zip(real, mapped, strict=True)])
    assert ours.neighbors_kept == pytest.approx(kept)


def test_threads_do_not_change_a_map(monkeypatch):
    table = squareform(pdist(cloud(6, 600, 5)))
    maps = []
    for threads in ("1", "3"):
        monkeypatch.setenv("NUMBA_NUM_THREADS", threads)
        maps.append([ordination.tsne(table, 5), ordination.nonmetric_mds(table[:30, :30])])
    for one, several in zip(*maps, strict=True):
        assert np.array_equal(one.points, several.points)
