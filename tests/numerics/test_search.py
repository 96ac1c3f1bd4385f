import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from stylonet.numerics.distances import search
from stylonet.numerics.distances.measures import MEASURES
from stylonet.numerics.settings import DISTANCES
from stylonet.stylometry.distances.space import Space


@pytest.fixture(scope="module", autouse=True, params=["by bounds", "among all pairs"])
def either_search(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "_FEW_CELLS", 0 if request.param == "by bounds" else np.inf)
        yield


def by_scipy(name, x):
    """The distance between vectors that are transformed already."""
    m = x.shape[1]
    if name == "eder":
        x = x * (m + 1 - np.arange(m)) / m
    if name == "minmax":
        return 1 - np.minimum(x[:, None], x).sum(2) / np.maximum(x[:, None], x).sum(2)
    if name == "canberra":
        return cdist(x, x, "canberra") * m / (x[:, None] + x > 0).sum(2)
    if name == "whitened":
        plain = cdist(x, x, "cosine")
        hubness = np.sort(plain, axis=1)[:, 1:6].mean(axis=1)
        return plain - np.add.outer(hubness, hubness) / 2
    metric = {
        "argamon": "euclidean",
        "euclidean": "euclidean",
        "cosine": "cosine",
        "cosine-delta": "cosine",
    }
    return cdist(x, x, metric.get(name, "cityblock")) / (m if MEASURES[name].per_word else 1)


def space_of(name, vectors, sizes):
    return Space(name, 0, sizes, np.arange(sizes[-1]), vectors)


@pytest.mark.parametrize("name", DISTANCES)
@given(
    seed=st.integers(0, 99),
    n=st.integers(2, 90),
    k=st.integers(1, 4),
    n_groups=st.sampled_from([3, 999]),
)
def test_neighbours_and_matrices_match_scipy(name, seed, n, k, n_groups):
    rng = np.random.default_rng(seed)
    vectors = rng.exponential(size=(n, 150)) * (rng.random((n, 150)) < 0.8)
    vectors[:, :2] = rng.random((n, 2)) + 0.1
    if name not in ("minmax", "canberra"):
        vectors -= 0.5
    groups = np.arange(n) % n_groups
    space = space_of(name, vectors, (7, 20, 150))
    found, last_row = space.nearest(k, groups), space.distances_from(n - 1)
    for at, (size, matrix) in enumerate(zip(space.sizes, space.matrices(), strict=True)):
        expected = by_scipy(name, vectors[:, :size])
        apart = ~np.eye(n, dtype=bool)
        shift = (matrix - expected)[0, 1] if name == "whitened" else 0
        np.testing.assert_allclose(matrix[apart], expected[apart] + shift, atol=1e-10)
        np.testing.assert_allclose(last_row[at], matrix[-1], atol=1e-10)
        assert matrix.min() == matrix.diagonal().max() == 0
        expected[groups[:, None] == groups] = np.inf
        expected = np.hstack([expected, np.full((n, k), np.inf)])
        order = np.argsort(expected, axis=1, kind="stable")[:, :k]
        distances = np.take_along_axis(expected, order, axis=1)
        np.testing.assert_allclose(found.distances[at], distances, atol=1e-10)
        np.testing.assert_array_equal(found.indices[at], np.where(np.isinf(distances), -1, order))


@pytest.mark.parametrize("name", ["manhattan", "euclidean", "cosine", "minmax"])
def test_gaps_too_fine_for_float32_still_decide(name):
    rng = np.random.default_rng(0)
    vectors = (
        5 + rng.random(400) + rng.normal(size=(300, 400)) * (1e-4 if name == "cosine" else 1e-7)
    )
    expected = by_scipy(name, vectors)
    np.fill_diagonal(expected, np.inf)
    found = space_of(name, vectors, (400,)).nearest(1).indices[0, :, 0]
    np.testing.assert_allclose(expected[np.arange(300), found], expected.min(axis=1), rtol=1e-4)


@pytest.mark.parametrize("threads", ["1", "5"])
def test_ties_go_to_the_earlier_text_on_any_number_of_threads(monkeypatch, threads):
    monkeypatch.setenv("NUMBA_NUM_THREADS", threads)
    vectors = np.random.default_rng(0).integers(0, 2, (700, 6)).astype(float)
    expected = cdist(vectors, vectors, "cityblock")
    np.fill_diagonal(expected, np.inf)
    found = space_of("manhattan", vectors, (6,)).nearest(3).indices[0]
    np.testing.assert_array_equal(found, np.argsort(expected, axis=1, kind="stable")[:, :3])


@pytest.mark.parametrize("name", ["manhattan", "minmax"])
@pytest.mark.parametrize("seed", range(4))
def test_outliers_and_tiny_rows_keep_their_neighbours(name, seed):
    rng = np.random.default_rng(seed)
    vectors = rng.exponential(size=(400, 131)) * (rng.random((400, 131)) < 0.5)
    vectors[rng.choice(400, 3, replace=False), seed] = 1e4 + rng.random(3)  # above the top level
    vectors[:40] = rng.random((40, 131)) * 1e-5  # under one step
    expected = by_scipy(name, vectors)
    np.fill_diagonal(expected, np.inf)
    found = space_of(name, vectors, (131,)).nearest(2).indices[0]
    np.testing.assert_array_equal(found, np.argsort(expected, axis=1)[:, :2])


def test_sums_of_the_highest_level_do_not_overflow():
    vectors = np.ones((300, 256))
    vectors[np.arange(300), np.arange(300) % 256] = np.linspace(0, 0.9, 300)
    expected = by_scipy("minmax", vectors)
    np.fill_diagonal(expected, np.inf)
    found = space_of("minmax", vectors, (256,)).nearest(1).indices[0, :, 0]
    np.testing.assert_array_equal(found, expected.argmin(axis=1))
