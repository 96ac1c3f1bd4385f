from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from stylonet.text.segments import Segments, Tiling

LENGTHS = st.lists(st.integers(0, 40), min_size=1, max_size=6)


def texts_of(lengths):
    bounds = np.cumsum([0, *lengths])
    return Segments.whole(bounds), [range(a, b) for a, b in pairwise(bounds)]


def listed(segments):
    return list(map(range, segments.firsts, segments.lasts))


@given(LENGTHS, st.integers(1, 12), st.integers(0, 11))
def test_consecutive_samples_are_the_full_slices(lengths, size, overlap):
    whole, texts = texts_of(lengths)
    overlap %= size
    slices = [text[at : at + size] for text in texts for at in range(0, len(text), size - overlap)]
    expected = [each for each in slices if len(each) == size]
    assert listed(whole.consecutive(size, overlap=overlap)) == expected


@given(LENGTHS, st.integers(1, 7), st.booleans())
def test_even_pieces_lose_and_repeat_nothing(lengths, count, longer_first):
    whole, texts = texts_of(lengths)
    pieces, parents = whole.divided(np.full(len(texts), count), longer_first=longer_first)
    assert [at for piece in listed(pieces) for at in piece] == list(range(sum(lengths)))
    for parent, text in enumerate(texts):
        sizes = pieces.lengths[parents == parent].tolist()
        expected = list(map(len, np.array_split(text, count)))
        assert (sizes if longer_first else sorted(sizes, reverse=True)) == expected


@given(LENGTHS, st.integers(1, 9), st.booleans())
def test_a_tiling_knows_the_segments_that_it_does_not_list(lengths, length, sliding):
    _, texts = texts_of(lengths)
    expected = []
    for text in texts:
        starts = range(max(len(text) - length, 0) + 1) if sliding else range(0, len(text), length)
        expected += [text[at : at + length] for at in starts if text]
    tiling = Tiling(np.cumsum([0, *lengths]), length, 1 if sliding else length)
    assert [range(*tiling.extent(at)) for at in range(len(expected))] == expected
    for position, *found in zip(
        range(sum(lengths)), *tiling.around(np.arange(sum(lengths))), strict=True
    ):
        assert list(range(*found)) == [at for at, each in enumerate(expected) if position in each]
