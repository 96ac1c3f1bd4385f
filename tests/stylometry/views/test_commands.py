from pathlib import Path

import dendropy
import numpy as np
import pandas as pd
import pytest

import stylonet as sn
from stylonet.corpus import Corpus
from stylonet.corpus.model import Content, Text

DATA = Path(__file__).parents[2] / "data"
LINKAGES = ["ward.D", "ward.D2", "complete", "average", "single", "nj"]


@pytest.fixture(scope="module")
def table(addresses):
    return sn.frequency_table(addresses)


def watched_corpus(n_texts, loads):
    def text(number):
        def load():
            loads.append(number)
            return " ".join(np.random.default_rng(number).choice(list("abcdefg"), 50)).encode()

        return Text(f"t{number:05}", "memory", 100, load, lambda data: Content(data.decode()), "x")

    texts = tuple(map(text, range(n_texts)))
    return Corpus(tuple(each.name for each in texts), {"author": (None,) * n_texts}, texts)


@pytest.mark.parametrize("linkage", LINKAGES)
def test_consensus_splits_in_the_newick_file_equal_stylos(cli, addresses, linkage):
    assert cli("tree", addresses, "--linkage", linkage, "--no-figures", "-o", "out").status == 0
    tree = dendropy.Tree.get(path="out/tree.nwk", schema="newick")
    names = frozenset(taxon.label for taxon in tree.taxon_namespace)
    sides = [
        frozenset(leaf.taxon.label for leaf in node.leaf_nodes())
        for node in tree.internal_nodes(exclude_seed_node=True)
    ]
    expected = pd.read_csv(DATA / "sotu40_consensus_splits.csv").query("linkage == @linkage")
    found = [" ".join(sorted(names - side if min(names) in side else side)) for side in sides]
    assert sorted(found) == sorted(expected["split"])


@pytest.mark.parametrize(("method", "prefix"), [("mds", "mds"), ("pca", "pc")])
def test_maps_equal_stylos_up_to_sign(cli, addresses, method, prefix):
    run = cli("map", addresses, "--method", method, "--mfw", 300, "--no-figures", "-o", "out")
    assert run.status == 0
    found, expected = pd.read_csv("out/map.csv"), pd.read_csv(DATA / "sotu40_maps_300mfw.csv")
    assert list(found) == ["name", "x", "y", "author"]
    assert found["name"].tolist() == expected["name"].tolist()
    for ours, theirs in ((found.x, expected[f"{prefix}1"]), (found.y, expected[f"{prefix}2"])):
        np.testing.assert_allclose(ours * np.sign(ours @ theirs), theirs, atol=1e-9)


def test_commands_write_their_files_and_findings(cli, addresses):
    run = cli("tree", addresses, "-o", "tree")
    assert "to themselves: 8 of the 8" in run.out
    assert {"tree.png", "tree.svg", "branches.csv"} <= {p.name for p in Path("tree").iterdir()}
    run = cli("map", addresses, "--method", "pca", "-o", "map")
    held = pd.read_csv("map/fit.csv")["value"].sum()
    assert f"{held:.1%} of the variance" in run.out
    assert f"{held:.1%}" in Path("map/map.svg").read_text("utf-8")
    assert len(pd.read_csv("map/loadings.csv")) == 1000
    assert Path("map/loadings.png").exists()


def test_strength_drops_the_weaker_branches(table):
    majority, strict = (sn.consensus_tree(table, strength=s).branches for s in (0.5, 1))
    assert set(strict["names"]) == set(majority.query("support == 1")["names"])
    assert 0 < len(strict) < len(majority)


def test_one_snapshot_gives_its_dendrogram(table):
    tree = sn.consensus_tree(table, mfw=300, linkage="complete")
    assert tree.tree.support is None
    assert tree.tree.heights[-1] == sn.distance_matrix(table, mfw=300).values.max()


def test_loadings_turn_frequencies_into_the_map(table):
    found = sn.text_map(table, method="pca", pca_matrix="covariance", mfw=50)
    frequencies = table.to_frame()[found.loadings["word"]]
    scores = (frequencies - frequencies.mean()).to_numpy() @ found.loadings[["x", "y"]].to_numpy()
    np.testing.assert_allclose(scores, found.to_frame()[["x", "y"]], atol=1e-10)


@pytest.mark.parametrize("method", ["nmds", "tsne"])
def test_most_addresses_lie_beside_one_by_their_author(table, method):
    found = sn.text_map(table, method=method).to_frame()
    points = found[["x", "y"]].to_numpy()
    nearest = np.linalg.norm(points[:, None] - points, axis=-1).argsort(axis=1)[:, 1]
    assert (found["author"] == found["author"].to_numpy()[nearest]).mean() > 0.8


@pytest.mark.parametrize("view", [sn.consensus_tree, sn.text_map])
def test_each_text_is_read_once_and_too_many_not_at_all(view):
    loads = []
    view(watched_corpus(12, loads))
    assert sorted(loads) == sorted([*range(12)] * 2)  # and a glance at their spelling
    loads.clear()
    view(watched_corpus(12, loads), spelling="keep")
    assert sorted(loads) == list(range(12))
    with pytest.raises(sn.InputError, match=r"at most 10,000 texts; got 10,001.*network command"):
        view(watched_corpus(10_001, loads))
    with pytest.raises(sn.InputError, match="no column 'gender'"):
        view(watched_corpus(12, loads), color_by="gender")
    assert len(loads) == 12


@pytest.mark.parametrize("view", [sn.consensus_tree, sn.text_map])
@pytest.mark.parametrize("random_samples", [None, 25])
@pytest.mark.parametrize(("spelling", "glanced"), [("keep", 0), ("auto", 2000)])
def test_too_many_samples_stop_the_reading(view, random_samples, spelling, glanced, monkeypatch):
    monkeypatch.setenv("NUMBA_NUM_THREADS", "1")  # each thread reads a little ahead
    loads = []
    with pytest.raises(sn.InputError, match=r"10,000 samples; got [\d,]+ from \d+ of the 9,000"):
        view(
            watched_corpus(9000, loads),
            sample_size=2,
            random_samples=random_samples,
            spelling=spelling,
        )
    assert len(loads) - glanced < 2000


def test_texts_too_short_for_a_sample_do_not_count_against_the_limit():
    texts = {f"short{at}": "a b" for at in range(2000)} | {"long": "a b b c c c d " * 9}
    assert len(sn.consensus_tree(texts, sample_size=20, random_samples=6).names) == 6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("tree --linkage ward", "--linkage must be one of"),
        ("tree --strength 0.3", "--strength must be a number from 0.5 to 1"),
        ("tree --sample-size 10", "at most 10,000 samples"),
        ("map --mfw 100,200", "--mfw takes one value"),
        ("map --method pca --distance eder", "takes no --distance"),
        ("map --method tsne --perplexity 39", "--perplexity must be below 39"),
        ("map --perplexity 5", "needs --method tsne"),
    ],
)
def test_a_mistake_gets_one_line(cli, addresses, arguments, message):
    command, *options = arguments.split()
    run = cli(command, addresses, *options, "-o", "out")
    assert run.status and message in run.err and len(run.err.splitlines()) == 1


@pytest.mark.parametrize("method", ["mds", "nmds", "pca", "tsne"])
def test_copies_and_tiny_corpora_give_a_map_or_a_reason(method):
    copies = {f"t{at}": "a b b c" for at in range(6)}
    with pytest.raises(sn.InputError, match="do not differ"):
        sn.text_map(copies, method=method)
    with pytest.raises(sn.InputError, match="needs at least"):
        sn.text_map({"a": "a b", "b": "b b a"}, method=method)
    found = sn.text_map(copies | {"u": "a a c", "v": "c c b a"}, method=method)
    assert np.isfinite(found.points).all() and np.isfinite(list(found.fit.values())).all()
