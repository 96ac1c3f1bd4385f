import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.spatial.distance import cdist
from scipy.stats import zscore

import stylonet as sn
from stylonet.numerics.settings import DISTANCES
from stylonet.stylometry.evidence.kernels import strongest_columns

MFW = [20, 40, 60]


def pulls_of(evidence):
    return {each.word: each.pull for each in evidence.together + evidence.apart}


@pytest.mark.parametrize("distance", DISTANCES)
def test_every_distance_names_the_planted_word(folder, habits, distance):
    network = sn.consensus_network(folder, mfw=MFW, distance=distance)
    for author, habit in habits.items():
        evidence = sn.link_evidence(network, f"{author}_0", f"{author}_1")
        assert habit in [each.word for each in evidence.together[:3]]
    strangers = sn.link_evidence(network, "Ames_0", "Cole_0")
    assert not {"whilst", "indeed"} & {each.word for each in strangers.together}


@pytest.mark.parametrize(
    ("distance", "metric"),
    [
        ("delta", "cityblock"),
        ("eder", "cityblock"),
        ("argamon", "sqeuclidean"),
        ("cosine-delta", "sqeuclidean"),
        ("canberra", "canberra"),
    ],
)
def test_pulls_equal_scipy_word_by_word(folder, distance, metric):
    network = sn.consensus_network(folder, mfw=MFW, distance=distance)
    values = network.table.values
    for a, b in [(0, 1), (0, 9), (5, 6)]:
        evidence = sn.link_evidence(network, network.names[a], network.names[b], words=60)
        linking = [each.snapshot.mfw for each in evidence.by_snapshot if min(each[1:3]) <= 3] or MFW
        expected = np.zeros(60)
        for size in linking:
            rows = values[:, :size] if distance == "canberra" else zscore(values[:, :size], ddof=1)
            if distance == "eder":
                rows = rows * (size + 1 - np.arange(size)) / size
            if distance == "cosine-delta":
                rows = rows / np.linalg.norm(rows, axis=1, keepdims=True)
            points = np.array([rows[a], rows[b], rows.mean(axis=0)])
            terms = np.array([cdist(each[:, None], each[:, None], metric) for each in points.T])
            away = (terms[:, 0, 2] + terms[:, 1, 2]) / 2
            expected[:size] += (away - terms[:, 0, 1]) / away.sum() / len(linking)
        order = np.argsort(-expected)
        listed = [*order[expected[order] > 1e-12], *order[::-1][:5]]
        assert list(pulls_of(evidence)) == [network.table.words[at] for at in listed]
        np.testing.assert_allclose(list(pulls_of(evidence).values()), expected[listed])


def test_rates_are_uses_per_ten_thousand(folder, texts):
    evidence = sn.link_evidence(sn.consensus_network(folder, mfw=MFW), "Ames_2", "Ames_0")
    for word, a, b, corpus, _ in evidence.together + evidence.apart:
        rates = {name: text.split().count(word) / 0.3 for name, text in texts.items()}
        assert [a, b] == pytest.approx([rates["Ames_2"], rates["Ames_0"]])
        assert corpus == pytest.approx(np.mean(list(rates.values())))


def test_ranks_equal_scipy_and_add_up_to_the_weight(folder):
    network = sn.consensus_network(folder, mfw=MFW)
    scores = zscore(network.table.values, ddof=1)
    matrices = [cdist(scores[:, :size], scores[:, :size], "cityblock") / size for size in MFW]
    for a, b in itertools.permutations(range(0, 16, 2), 2):
        evidence = sn.link_evidence(network, network.names[a], network.names[b])
        ranks = evidence.ranks
        assert list(ranks.b_for_a) == [list(np.argsort(each[a])).index(b) for each in matrices]
        assert list(ranks.a_for_b) == [list(np.argsort(each[b])).index(a) for each in matrices]
        np.testing.assert_allclose(ranks.distance, [each[a, b] for each in matrices])
        assert evidence.weight == np.maximum(0, 4 - ranks[["b_for_a", "a_for_b"]].values).sum()
        assert evidence.n_linking == (ranks[["b_for_a", "a_for_b"]].min(axis=1) <= 3).sum()


@pytest.mark.parametrize(
    "options",
    [
        {"directed": True},
        {"link_across": "author"},
        {"distance": "whitened,eder,minmax", "culling": [0, 100]},
    ],
)
def test_ranks_agree_with_the_links_even_among_copies(texts, options):
    copies = {"Ames_copy": texts["Ames_0"], "Cole_copy": texts["Ames_0"]}
    network = sn.consensus_network(texts | copies, mfw=MFW, bootstrap=6, **options)
    for edge in network.edges.itertuples():
        evidence = sn.link_evidence(network, edge.Source, edge.Target)
        ranks = np.array([each[1:3] for each in evidence.by_snapshot])
        counting = ranks[:, 0] if network.graph.directed else ranks
        assert evidence.weight == edge.Weight == np.maximum(0, 4 - counting).sum()
        assert evidence.support == edge.support


def test_a_forbidden_link_has_no_rank(folder):
    network = sn.consensus_network(folder, mfw=MFW, link_across="author")
    evidence = sn.link_evidence(network, "Ames_0", "Ames_1")
    assert (evidence.weight, evidence.support, evidence.by_snapshot[0].b_for_a) == (0, None, None)


def test_several_distances_average_their_snapshots(folder):
    def pulls(distance):
        network = sn.consensus_network(folder, mfw=40, distance=distance)
        return pulls_of(sn.link_evidence(network, "Ames_0", "Ames_1"))["whilst"]

    assert pulls("delta,cosine") == pytest.approx((pulls("delta") + pulls("cosine")) / 2)


@pytest.mark.parametrize("options", [{}, {"ngram": 2}, {"features": "chars", "ngram": 3}])
def test_quotations_come_from_the_sample_itself(folder, texts, options):
    network = sn.consensus_network(folder, mfw=MFW, sample_size=1000, sample_overlap=200, **options)
    assert not sn.link_evidence(network, "Ames_0_2", "Ames_1_3").quoted
    quoted = sn.link_evidence(network, "Ames_0_2", "Ames_1_3", quotes=True).quoted
    samples = {
        "Ames_0_2": " ".join(texts["Ames_0"].split()[800:1800]),
        "Ames_1_3": " ".join(texts["Ames_1"].split()[1600:2600]),
    }
    assert {each.text for each in quoted} == set(samples)
    for word, name, quotation in quoted:
        assert quotation in samples[name]
        assert (word[::2] if "features" in options else word) in quotation
        assert len(quotation.split()) <= 14


def test_mistakes_are_named(folder):
    network = sn.consensus_network(folder, mfw=MFW)
    with pytest.raises(sn.InputError, match=r"no text named 'Bronte_1'.*Brontë_1"):
        sn.link_evidence(network, "Ames_0", "Bronte_1")
    with pytest.raises(sn.InputError, match="twice"):
        sn.link_evidence(network, "Ames_0", "Ames_0")
    with pytest.raises(sn.InputError, match="words must be"):
        sn.link_evidence(network, "Ames_0", "Ames_1", words=0)
    from_table = sn.consensus_network(network.table.to_frame(), mfw=MFW)
    with pytest.raises(sn.InputError, match="needs the texts"):
        sn.link_evidence(from_table, "Ames_0", "Ames_1", quotes=True)


@given(arrays(float, (3, 9), elements=st.integers(-3, 3)), st.integers(1, 12))
def test_strongest_columns_is_a_stable_sort(values, most):
    found = np.empty((3, most), np.int32)
    strongest_columns(values, -1.0, 0.0, found)
    for row, columns in zip(values, found, strict=True):
        expected = [at for at in np.argsort(row, kind="stable") if row[at] < 0]
        assert list(columns) == [*expected, *[-1] * most][:most]
