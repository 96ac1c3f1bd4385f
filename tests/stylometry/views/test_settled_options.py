"""A table that is made already refuses the options that would have changed its counts."""

import pytest

import stylonet as sn
from stylonet.stylometry.settings import FeatureSettings

ANALYSES = "frequency_table distance_matrix consensus_network consensus_tree text_map audit"
COUNTING = {"keep_case": True, "sample_size": 2000, "culling": 50}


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
