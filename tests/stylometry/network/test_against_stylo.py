from pathlib import Path

import numpy as np
import pytest

import stylonet as sn
from stylonet.numerics.settings import CLASSIC_DISTANCES

DATA = Path(__file__).parents[2] / "data"
CASES = {name: {"distance": name} for name in CLASSIC_DISTANCES} | {
    "culling-0-60-by-20": {"culling": "0:60:20", "mfw": "100:500:100"},
    "start-at-51": {"start_at": 51},
    "neighbors-5": {"neighbors": 5},
    "weights-quadratic": {"weights": "quadratic"},
    "weights-log": {"weights": "log"},
    "word-2grams": {"ngram": 2},
    "char-3grams": {"ngram": 3, "features": "chars"},
    "samples-1500": {"sample_size": 1500},
}


def weights_of(network):
    return {(edge.Source, edge.Target): edge.Weight for edge in network.edges.itertuples()}


def reference(rows, case):
    return {
        (row["source"], row["target"]): float(row["weight"]) for row in rows if row["case"] == case
    }


def test_every_reference_case_is_tried(read_csv):
    assert {row["case"] for row in read_csv(DATA / "sotu40_edges.csv")} == set(CASES)


@pytest.mark.parametrize("case", CASES)
def test_addresses_have_stylos_edges(addresses, read_csv, case):
    network = sn.consensus_network(addresses, directed=True, **CASES[case])
    expected = reference(read_csv(DATA / "sotu40_edges.csv"), case)
    assert weights_of(network) == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("distance", ["delta", "cosine-delta"])
@pytest.mark.parametrize("name", ["english100", "polish100"])
def test_novels_have_stylos_edges(shared, corpus_folder, read_csv, name, distance):
    network = sn.consensus_network(corpus_folder(name), directed=True, distance=distance)
    rows = read_csv(shared / "reference" / "stylo" / f"{name}_edges.csv")
    assert weights_of(network) == reference(rows, distance)


def test_undirected_edges_add_both_directions_once(addresses, read_csv):
    expected = {}
    for ends, weight in reference(read_csv(DATA / "sotu40_edges.csv"), "delta").items():
        expected[min(ends), max(ends)] = expected.get((min(ends), max(ends)), 0) + weight
    network = sn.consensus_network(addresses)
    assert len(network.edges) == len(expected)
    assert weights_of(network) == expected


def test_several_distances_add_up(addresses, read_csv):
    rows = read_csv(DATA / "sotu40_edges.csv")
    first, second = reference(rows, "eder"), reference(rows, "minmax")
    network = sn.consensus_network(addresses, directed=True, distance="eder,minmax")
    assert weights_of(network) == {e: first.get(e, 0) + second.get(e, 0) for e in first | second}


def test_word_list_is_stylos(addresses, read_csv):
    rows = read_csv(DATA / "sotu40_words.csv")
    table = sn.frequency_table(addresses, mfw=1000)
    assert list(table.words) == [row["word"] for row in rows]
    means = [float(row["mean_percent"]) for row in rows]
    np.testing.assert_allclose(table.values.mean(axis=0), means, rtol=1e-12)


@pytest.mark.parametrize("distance", CLASSIC_DISTANCES)
def test_distances_are_stylos(addresses, read_csv, distance):
    rows = read_csv(DATA / "sotu40_distances_300mfw.csv")
    matrix = sn.distance_matrix(addresses, mfw=300, distance=distance).to_frame()
    ours = [matrix.loc[row["a"], row["b"]] for row in rows]
    # The reference has ten digits, so above 100 it is itself rounded by more than 1e-8.
    np.testing.assert_allclose(ours, [float(row[distance]) for row in rows], rtol=1e-9, atol=0)
