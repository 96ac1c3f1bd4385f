from collections import Counter
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from scipy.stats import rankdata
from sklearn.metrics import adjusted_rand_score

import stylonet as sn
from stylonet.corpus import Text, WordTable
from stylonet.numerics.graph import Graph
from stylonet.stylometry.audit.permutation import Units
from stylonet.stylometry.audit.variants import Sweep
from stylonet.stylometry.settings import AuditSettings

QUICK = {"mfw": "100,200", "try_distance": "cosine-delta", "try_mfw": 50, "permutations": 199}
HALF = np.random.default_rng(0).permutation(36) % 2


def confounds(corpus, **options):
    return {test.column: test for test in sn.audit(corpus, **QUICK | options).tests}


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"directed": True, "culling": "50,100", "start_at": 5, "weights": "log"},
        {"sample_size": 1500, "link_across": "work"},
        {"features": "chars", "ngram": 3},
    ],
)
def test_the_audited_network_is_the_one_that_network_builds(writers, options):
    result = sn.audit(writers(), **QUICK | options)
    network = sn.consensus_network(writers(), mfw=QUICK["mfw"], **options)
    for part in ("sources", "targets", "weights"):
        np.testing.assert_array_equal(
            getattr(result.sensitivity.graph, part), getattr(network.graph, part)
        )
    assert result.cores.community.tolist() == network.node_columns["community"]
    assert set(result.variants.choice) >= {"distance", "mfw", "samples"}


def test_a_variant_is_compared_as_if_it_had_been_built_by_hand(writers):
    corpus = writers(habit=0.12)
    result = sn.audit(corpus, **QUICK)
    base, other = (sn.consensus_network(corpus, mfw=mfw) for mfw in (QUICK["mfw"], 50))
    own, theirs = (
        {(a, b): w / each.edges.Weight.sum() for a, b, w in each.edges.iloc[:, :3].to_numpy()}
        for each in (base, other)
    )
    links = result.stability
    assert links.mfw.tolist() == [
        pair in theirs for pair in zip(links.Source, links.Target, strict=True)
    ]
    variant = result.variants.set_index("choice").loc["mfw"]
    assert variant.weight_kept == pytest.approx(
        sum(min(w, theirs.get(k, 0)) for k, w in own.items())
    )
    partitions = [np.array(each.node_columns["community"]) for each in (base, other)]
    assert variant.adjusted_rand == pytest.approx(adjusted_rand_score(*partitions))
    for row in result.communities.itertuples():
        members = partitions[0] == row.community
        matches = [partitions[1] == at for at in set(partitions[1])]
        assert row.mfw == (max((members & m).sum() / (members | m).sum() for m in matches) >= 0.75)


def test_clear_authors_hold_throughout_and_the_rest_do_not(writers):
    result = sn.audit(writers(habit=0.5), **QUICK)
    links = result.stability
    within = links.Source.str[:4] == links.Target.str[:4]
    assert (links.verdict[within] == "holds").all()
    assert (links.verdict[~within] == "holds").mean() < 0.3
    assert ((links.depends_on == "") == (links.verdict == "holds")).all()
    assert (result.cores.groupby(result.cores.name.str[:4]).core.nunique() == 1).all()


def test_samples_are_the_halves_and_equal_draws(writers):
    corpus = writers(2)
    sweep = Sweep.of(corpus, AuditSettings(try_samples=1000))
    tables = {each.value: each.table for each in sweep.variants() if each.choice == "samples"}
    words = corpus.read(3).split()
    middle = len(words) // 2
    for name, half in (("first half", words[:middle]), ("second half", words[middle:])):
        expected = [100 * Counter(half)[word] / len(half) for word in sweep.table.words]
        np.testing.assert_allclose(tables[name].values[3], expected)
    drawn = tables["1000 random words"].values[3] * 10
    assert drawn.sum() == pytest.approx(1000)
    assert all(
        round(n) <= Counter(words)[word] for word, n in zip(sweep.table.words, drawn, strict=True)
    )


@pytest.mark.parametrize(("distance", "times"), [("delta", 3), ("whitened", 4)])
def test_no_variant_reads_the_texts_again(writers, monkeypatch, distance, times):
    # Two of the readings are of excerpts, for the spelling and for the editions.
    corpus, reads, read = writers(), [], Text.read
    monkeypatch.setattr(
        Text, "read", lambda text, *rest: reads.append(text.name) or read(text, *rest)
    )
    sn.audit(corpus, distance=distance, permutations=99)
    assert sorted(reads) == sorted(corpus.names * times)


@pytest.mark.parametrize("ordered", [False, True])
def test_the_effect_is_newmans_assortativity(ordered):
    rng = np.random.default_rng(0)
    graph = Graph.summed(30, *rng.integers(30, size=(2, 120)), np.ones(120), directed=True)
    codes = rng.integers(4, size=30)
    repeated = nx.MultiGraph()
    for a, b, weight in zip(graph.sources, graph.targets, graph.weights, strict=True):
        repeated.add_edges_from([(a, b)] * int(weight))
    nx.set_node_attributes(repeated, dict(enumerate(rankdata(codes))), "value")
    peer = (
        nx.numeric_assortativity_coefficient if ordered else nx.attribute_assortativity_coefficient
    )
    [found] = Units(graph, np.ones(30, int), codes, ordered, None).assortativity(
        np.arange(30)[None]
    )
    assert found == pytest.approx(peer(repeated, "value"))


def test_a_spelling_convention_in_half_the_files_is_found_with_its_words(writers):
    def respell(number, text):
        return text.replace("a", "æ").replace("b", "ƀ") if HALF[number] else text

    found = confounds(writers(respell=respell, edition=HALF), spelling="keep")["edition"]
    assert found.flagged and found.p < 0.01 and found.p_author_fixed < 0.01
    assert all(set(word) & set("abæƀ") for word in found.words.split(", "))
    assert "even with authorship held fixed" in found.finding


def test_one_respelled_word_is_found_by_the_test_of_words(writers):
    corpus = writers(respell=lambda n, t: t.replace(" ac ", " aç ") if HALF[n] else t, edition=HALF)
    found = confounds(corpus)["edition"]
    assert found.flagged and found.p_words < 0.01
    assert set(found.words.split(", ")[:2]) == {"ac", "aç"}


def test_a_trait_of_authors_is_found_by_shuffling_authors(writers):
    corpus = writers(
        respell=lambda n, text: text.replace("a", "æ") if n < 18 else text,
        school=np.arange(36) < 18,
    )
    found = confounds(corpus)["school"]
    assert found.flagged and found.shuffled == "authors"


@pytest.mark.parametrize("per", [1, 3])
@pytest.mark.parametrize("kind", ["categories", "numbers"])
def test_a_random_column_is_flagged_one_time_in_twenty(writers, per, kind):
    rng = np.random.default_rng(per)
    shape = (300, 60 // per)
    drawn = rng.random(shape) if kind == "numbers" else rng.choice(["x", "y", "y", "z"], shape)
    columns = {f"random {at}": np.repeat(row, per) for at, row in enumerate(drawn)}
    tests = sn.audit(writers(20, **columns), **QUICK | {"mfw": 60}).confounds
    tests = tests[tests.column.str.startswith("random")]
    for flags in (tests.flagged, tests.p < 0.05, tests.p_author_fixed < 0.05, tests.p_words < 0.05):
        assert 0.015 <= flags.mean() <= 0.085


def test_the_samples_of_a_work_are_shuffled_together(writers):
    rng = np.random.default_rng(0)
    columns = {f"random {at}": rng.integers(2, size=24) for at in range(150)}
    corpus = writers(24, each=1, **columns)
    corpus = replace(corpus, metadata={**corpus.metadata, "author": ("one",) * 24})
    tests = confounds(corpus, sample_size=800, mfw=60)
    assert np.mean([tests[name].flagged for name in columns]) < 0.1


def test_length_is_found_where_long_texts_are_hubs(writers):
    found = confounds(writers(habit=0, lengths=(300, 20_000)))
    assert found["text length (hubs)"].finding.startswith("Longer texts draw more links")
    assert not found["author"].flagged


def test_columns_that_cannot_be_tested_say_why(writers):
    corpus = writers(
        constant=["x", "X "] * 18,
        title=[f"T{at}" for at in range(36)],
        folder=[f"F{at // 3}" for at in range(36)],
        rare=np.arange(36) == 0,
        empty=[None] * 36,
        gaps=[None, 1900, 1901] * 12,
        date=[f"{1900 + at}-01-01" for at in range(36)],
    )
    found = confounds(corpus)
    assert "does not vary" in found["constant"].finding and found["empty"].p is None
    assert "hardly any texts share" in found["title"].finding
    assert "cannot be told apart from authorship" in found["folder"].finding
    assert "Too few texts" in found["rare"].finding
    assert found["gaps"].p_combined is not None and found["date"].effect > 0.5


def test_years_stay_a_scale_beside_a_few_full_dates_or_unknowns(writers):
    years = [str(1900 + at) for at in range(36)]
    found = confounds(
        writers(
            plain=list(map(int, years)),
            dated=[f"{year}-03-01" if at % 4 else year for at, year in enumerate(years)],
            gap=[None, *map(int, years[1:])],
            unknown=["n.d.", *years[1:]],
        )
    )
    assert found["dated"].effect == found["plain"].effect > 0.5
    assert found["unknown"].effect == found["gap"].effect > 0.5
    assert found["unknown"].finding.endswith("Left out, as no number or date: 'n.d.'.")


def test_a_table_of_percentages_is_audited_without_samples(writers):
    result = sn.audit(sn.frequency_table(writers()), **QUICK)
    assert "samples" not in result.stability
    assert any("did not vary the samples" in note for note in result.notes)


@pytest.mark.parametrize("texts", [["a", "b", "c", "a a"], ["a b", "b", "c b", "d"]])
def test_tiny_corpora_give_no_finding_and_no_warning(texts, recwarn):
    result = sn.audit(dict(zip("pqrs", texts, strict=True)), permutations=99)
    assert not result.confounds.flagged.any()
    assert result.variants.notna().all().all()
    sn.plot_audit(result).canvas.draw()
    assert not recwarn.list


def test_the_command_writes_the_same_files_on_any_number_of_threads(cli, folder, monkeypatch):
    done = cli("audit", folder, "--permutations", 299, "-o", "first")
    assert done.status == 0 and "Links follow authorship strongly" in done.out
    monkeypatch.setattr("stylonet._core.workers.thread_count", lambda: 3)
    assert cli("rerun", "first", "-o", "again").status == 0
    for name in ("stability.csv", "confounds.csv", "communities.csv", "cores.csv", "audit.svg"):
        assert (folder.parent / "first" / name).read_bytes() == (
            folder.parent / "again" / name
        ).read_bytes()


def test_a_table_of_counts_is_sampled_but_has_no_halves(writers):
    corpus = writers()
    matrix = sn.count_words(corpus)
    table = WordTable(matrix.words, matrix.values.astype(float), relative=False)
    found, expected = (
        sn.audit(each, **QUICK).variants.set_index("value").weight_kept
        for each in (replace(corpus, texts=(), table=table), corpus)
    )
    assert found.to_dict() == pytest.approx(expected.drop(["first half", "second half"]).to_dict())
