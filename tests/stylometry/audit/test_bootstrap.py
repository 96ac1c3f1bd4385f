from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from scipy.stats import zscore

import stylonet as sn
from stylonet.numerics.settings import CLASSIC_DISTANCES
from stylonet.stylometry.distances.space import spaces
from stylonet.stylometry.network.bootstrap import resampled
from stylonet.stylometry.settings import NetworkSettings


def support(network):
    return np.array(network.edge_columns["support"])


def same_author(network):
    authors = np.array(network.node_columns["author"])
    return authors[network.graph.sources] == authors[network.graph.targets]


@pytest.mark.parametrize(("directed", "across"), [(False, None), (True, None), (False, "author")])
def test_support_equals_a_plain_bootstrap(writers, directed, across):
    options = {"mfw": "50,100", "neighbors": 2, "directed": directed, "link_across": across}
    network = sn.consensus_network(writers(habit=0.1), bootstrap=20, seed=7, **options)
    groups = np.array(network.table.column(across or "work"))
    z, n = zscore(network.table.values, ddof=1), len(network.names)
    times = np.zeros((n, n))
    for replicate in range(20):
        size = 50 if replicate < 10 else 100
        drawn = np.random.default_rng([7, replicate]).integers(size, size=size)
        distances = squareform(pdist(z[:, drawn], "cityblock"))
        distances[groups[:, None] == groups] = np.inf
        linked = np.zeros((n, n), bool)
        for target in range(n):
            choosers = np.flatnonzero((distances.argsort(axis=1)[:, :2] == target).any(axis=1))
            linked[sorted(choosers, key=distances[target].__getitem__)[:4], target] = True
        times += linked if directed else linked | linked.T
    expected = times[network.graph.sources, network.graph.targets] / 20
    assert 0.1 < expected.mean() < 0.9
    np.testing.assert_array_equal(support(network), expected)


@pytest.mark.parametrize("distance", CLASSIC_DISTANCES)
def test_scaling_words_ranks_neighbours_as_repeating_them_does(writers, distance):
    settings = NetworkSettings(mfw=280, distance=distance)
    [space] = spaces(sn.frequency_table(writers(), mfw=280), settings)
    drawn = np.random.default_rng(0).integers(280, size=280)
    plain = space
    if distance == "eder":
        weighted = space.vectors * space.measure.word_weights(280)
        plain = replace(space, distance="manhattan", vectors=weighted)
    repeated = replace(plain, vectors=np.ascontiguousarray(plain.vectors[:, drawn]))
    np.testing.assert_array_equal(
        resampled(space, drawn).nearest(5).indices, repeated.nearest(5).indices
    )


def test_long_texts_gain_no_support_from_being_everyones_neighbour(writers):
    network = sn.consensus_network(writers(20, habit=0, lengths=(300, 20_000)), bootstrap=60)
    heavy = network.graph.weights >= np.quantile(network.graph.weights, 0.75)
    assert support(network)[heavy].mean() < 0.5
    assert support(network).mean() < 0.3


def test_replicates_are_spread_over_all_distances_and_culling_levels(writers):
    network = sn.consensus_network(
        writers(), distance="delta,eder,whitened", culling="0,100", mfw="100,150", bootstrap=5
    )
    assert set(support(network) * 5) <= set(range(6))
    assert support(network).max() == 1


def test_the_seed_alone_decides(writers, monkeypatch):
    def run(threads, seed):
        monkeypatch.setattr("stylonet._core.workers.thread_count", lambda: threads)
        return support(sn.consensus_network(writers(), bootstrap=10, seed=seed)).tolist()

    assert run(1, 0) == run(3, 0) != run(3, 1)


def test_novels_support_their_authors_and_shuffled_words_support_nothing(corpus_folder):
    network = sn.consensus_network(corpus_folder("english100"), bootstrap=200)
    assert support(network)[same_author(network)].mean() > 0.85
    assert support(network)[~same_author(network)].mean() < 0.4
    table = network.table
    rates = table.lengths @ table.values / table.lengths.sum() / 100
    dealt = np.random.default_rng(0).multinomial(table.lengths, [*rates, 1 - rates.sum()])[:, :-1]
    shuffled = replace(table, cells=dealt)
    assert support(sn.consensus_network(shuffled, bootstrap=200)).mean() < 0.15


def test_every_export_has_the_support(cli, folder, read_csv, tmp_path):
    assert cli("network", folder, "--bootstrap", 10, "--no-figures", "-o", "out").status == 0
    assert max(float(row["support"]) for row in read_csv(tmp_path / "out/edges.csv")) == 1
    for name in ("network.gexf", "network.graphml"):
        assert "support" in (tmp_path / "out" / name).read_text()
