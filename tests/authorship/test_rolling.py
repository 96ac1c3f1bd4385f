import pytest

import stylonet as sn


@pytest.mark.parametrize("join", [4300, 9000])
def test_a_join_is_found_within_half_a_window(known, write, join):
    result = sn.rolling(known, {"t": write(1, 9, join) + write(7, 9, 6000)}, mfw=300)
    first, second = result.parts
    assert (first.candidate, second.candidate) == ("A01", "A07")
    assert first.accepted and second.accepted
    assert abs(second.start - join) <= 1000
    assert (first.start, first.end, second.end) == (0, second.start, join + 6000)


def test_a_solo_work_has_one_part_where_single_windows_stray(known, write):
    text, options = {"t": write(3, 9, 30_000)}, {"window": 200, "step": 100, "mfw": 60}
    result = sn.rolling(known, text, **options)
    assert {part.candidate for part in result.parts} == {"A03"}
    assert result.n_controls == 36 and result.n_false_collaborators <= 2
    assert len(set(sn.rolling(known, text, smooth=False, **options).candidates)) > 1


def test_a_strangers_part_goes_to_nobody(known, write):
    text = write(1, 9, 8000) + write(30, 9, 8000) + write(1, 8, 8000)
    table = sn.rolling(known, {"t": text}, mfw=300).to_frame()
    assert not table.query("start >= 8000 and end <= 16000").accepted.any()
    assert table.query("end <= 8000 or start >= 16000").accepted.all()


def test_a_text_shorter_than_a_window_is_one_window(few, write):
    result = sn.rolling(few, {"t": write(1, 9, 120)}, mfw=300)
    assert [part[:2] + part[3:] for part in result.parts] == [(0, 120, False)]


def test_several_texts_are_refused(few):
    with pytest.raises(sn.InputError, match="takes one text"):
        sn.rolling(few, {"a": "one", "b": "two"})
