"""Counts, tables and distances stand in for the texts, and refuse what they have settled."""

import numpy as np
import pytest

import stylonet as sn
from stylonet.stylometry.settings import FeatureSettings
from stylonet.stylometry.views.plots.colors import view_colors

ANALYSES = "frequency_table distance_matrix consensus_network consensus_tree text_map audit"
COUNTING = {"keep_case": True, "sample_size": 2000, "culling": 50}


@pytest.fixture(scope="module")
def corpus(addresses):
    return sn.read_corpus(addresses)


@pytest.fixture(scope="module")
def table(addresses):
    return sn.frequency_table(addresses, **COUNTING)


@pytest.mark.parametrize("name", ANALYSES.split())
@pytest.mark.parametrize(
    "option",
    [
        {"keep_case": False},
        {"tokenizer": "Latin.corr"},
        {"features": "chars"},
        {"ngram": 2},
        {"sample_size": 1000},
        {"sample_overlap": 10},
        {"random_samples": 2},
        {"cache": "counts"},
        {"culling": 20},
    ],
    ids=str,
)
def test_a_settled_option_is_refused(table, name, option):
    with pytest.raises(sn.InputError, match=f"made already, with {next(iter(option))}="):
        getattr(sn, name)(table, **option)


def test_a_settled_option_is_refused_inside_settings(table):
    with pytest.raises(sn.InputError, match="made already, with ngram=1"):
        sn.frequency_table(table, settings=FeatureSettings(ngram=2))


def test_the_tables_own_options_may_be_repeated(table):
    assert sn.frequency_table(table, **COUNTING).to_frame().equals(table.to_frame())


def test_a_word_list_is_spelled_as_the_table_was_counted(addresses):
    table, options = sn.frequency_table(addresses, tokenizer="Latin.corr"), {"word_list": ["have"]}
    assert sn.frequency_table(table, **options).words == ("haue",)


@pytest.mark.parametrize(
    "made_with",
    [
        {"start_at": 11},
        {"stop_words": np.array(["the", "of"])},
        {"word_list": ["of", "the", "we", "and", "to"], "start_at": 2},
        {"sample_size": 1500, "random_samples": 2, "seed": 3},
    ],
    ids=str,
)
@pytest.mark.parametrize("distance", ["delta", "whitened"])
def test_a_tables_choices_are_applied_once_whether_repeated_or_not(corpus, made_with, distance):
    table, options = sn.frequency_table(corpus, **made_with), {"mfw": 50, "distance": distance}
    expected = sn.distance_matrix(corpus, **options, **made_with)
    for source, repeated in ((table, {}), (table, made_with), (table.counts, {})):
        found = sn.distance_matrix(source, **options, **repeated)
        np.testing.assert_array_equal(found.values, expected.values)
        assert (found.methods(), found.notes) == (expected.methods(), expected.notes)
    with pytest.raises(sn.InputError, match="made already"):
        name, value = list(made_with.items())[-1]
        sn.distance_matrix(table, **{name: 5 if isinstance(value, int) else ["we"]})


@pytest.mark.parametrize("counting", [{}, {"ngram": 2, "keep_case": True}], ids=str)
@pytest.mark.parametrize("name", ANALYSES.split()[:-1])
def test_counts_give_what_the_texts_give(corpus, name, counting):
    analyse, options = getattr(sn, name), {"mfw": 100, "culling": 30, "stop_words": ["the"]}
    counts = sn.count_words(corpus, **counting)
    found, expected = analyse(counts, **options), analyse(corpus, **options, **counting)
    assert all(found.tables[key].equals(frame) for key, frame in expected.tables.items())
    assert (found.summary(), found.methods()) == (expected.summary(), expected.methods())
    with pytest.raises(sn.InputError, match="Counts is made already, with sample_size=None"):
        analyse(counts, sample_size=1000)


@pytest.mark.parametrize(
    ("view", "own"),
    [(sn.consensus_tree, {"linkage": linkage}) for linkage in ("ward.D", "nj")]
    + [(sn.text_map, {"method": method}) for method in ("mds", "nmds", "tsne")],
)
def test_distances_give_what_the_texts_give(corpus, view, own):
    measuring = {"distance": "eder", "mfw": 80, "culling": 20, "sample_size": 4000}
    matrix = sn.distance_matrix(corpus, **measuring)
    before = matrix.values.copy()
    found, expected = view(matrix, **own), view(corpus, **own, **measuring)
    assert found.to_frame().equals(expected.to_frame())
    assert (found.summary(), found.methods()) == (expected.summary(), expected.methods())
    assert view_colors(found, None)[1] == view_colors(expected, None)[1]
    np.testing.assert_array_equal(matrix.values, before)


@pytest.mark.parametrize(
    ("view", "option", "message"),
    [
        (sn.consensus_tree, {"mfw": "100:300:100"}, "made already, with mfw=1000"),
        (sn.consensus_tree, {"distance": "delta,eder"}, "made already, with distance='delta'"),
        (sn.consensus_tree, {"culling": 60}, "made already, with culling=50"),
        (sn.text_map, {"stop_list": "en"}, "made already, with stop_list=None"),
        (sn.text_map, {"method": "pca"}, "not on a DistanceMatrix"),
        (sn.text_map, {"color_by": "gender"}, "no column 'gender'"),
        (sn.consensus_network, {}, "DistanceMatrix"),
        (sn.frequency_table, {}, "DistanceMatrix"),
    ],
)
def test_what_distances_cannot_serve_is_refused(table, view, option, message):
    with pytest.raises(sn.InputError, match=message):
        view(sn.distance_matrix(table), **option)


def test_a_table_of_every_word_is_scaled_and_compared_like_its_texts(corpus):
    table = sn.frequency_table(corpus, mfw=100_000)
    assert sn.scale(table).to_frame().equals(sn.scale(corpus).to_frame())
    options = {"by": "author", "permutations": 99}
    found, expected = (sn.similarity(each, **options).to_frame() for each in (table, corpus))
    assert found.equals(expected)


def test_a_shortened_table_is_scaled_and_compared(corpus):
    table = sn.frequency_table(corpus, mfw=200)
    assert len(sn.scale(table).to_frame()) == len(corpus)
    assert len(sn.similarity(table, by="author", permutations=99).to_frame())


def test_percentages_have_no_counts(corpus, tmp_path):
    sn.frequency_table(corpus, mfw=50).save(tmp_path / "out")
    table = sn.frequency_table(tmp_path / "out" / "frequencies.csv")
    with pytest.raises(sn.InputError, match="read from percentages"):
        sn.scale(table)


def test_a_listed_word_that_a_shortened_table_lacks_is_refused(tmp_path):
    texts, listed = {"a": "x x x y y z z", "b": "x x x x y y z"}, ["y", "z"]
    short = sn.frequency_table(texts, mfw=2)
    short.save(tmp_path / "out")
    for source in (short, tmp_path / "out" / "frequencies.csv"):
        with pytest.raises(sn.InputError, match="only 2 of its texts' words, and not 'z'"):
            sn.frequency_table(source, word_list=listed, culling=50)
        assert sn.frequency_table(source, word_list=listed, mfw=1).words == ("y",)
    whole = sn.frequency_table(sn.frequency_table(texts), word_list=["z", "never"])
    assert whole.notes == ("Listed, but found in no text: never.",)


def test_an_audit_tries_no_culling_below_the_tables(table):
    found = sn.audit(table, culling=90, mfw=1000, try_distance="delta", permutations=99).variants
    assert found.query("choice == 'culling'")["value"].tolist() == ["50", "75"]
