"""A table that counts capitalised words apart gives what its texts give."""

from collections import Counter

import pandas as pd
import pytest

import stylonet as sn
from stylonet.corpus.tables import frequencies

TEXTS = {"A_1": "The of of THE the Paris", "B_1": "the of The Of The"}
COUNTS = pd.DataFrame({name: Counter(text.split()) for name, text in TEXTS.items()}).fillna(0).T


@pytest.mark.parametrize("dense_cells", [0, 1000])
@pytest.mark.parametrize("keep_case", [False, True])
def test_case_in_a_table_follows_the_option(keep_case, dense_cells, monkeypatch):
    monkeypatch.setattr(frequencies, "_DENSE_CELLS", dense_cells)
    expected = sn.frequency_table(TEXTS, keep_case=keep_case).to_frame()
    found = sn.frequency_table(COUNTS.rename_axis("name"), keep_case=keep_case).to_frame()
    pd.testing.assert_frame_equal(found, expected, check_like=keep_case)
    ours, theirs = (
        sn.count_words(source, keep_case=keep_case)
        for source in (COUNTS.rename_axis("name"), TEXTS)
    )
    assert ours.words == theirs.words
    assert (ours.values != theirs.values).nnz == 0


def test_percentages_that_kept_their_case_still_do():
    stored = sn.frequency_table(TEXTS, keep_case=True).to_frame()
    pd.testing.assert_frame_equal(sn.frequency_table(stored).to_frame(), stored)
