"""A quick part of benchmarks/false_alarms.py."""

import pytest

from benchmarks.false_alarms import rates


@pytest.mark.parametrize(
    ("regime", "claim"),
    [
        ("similarity, 5 : 5 speakers", "differ"),
        ("metadata, 8 : 8 texts", "anchors"),
        ("wordfish, 5 texts of shuffled passages", "scale"),
        ("wordscores, 5 texts of shuffled passages", "scale"),
        ("wordshoal, 10 speakers in 6 debates of 8", "scale"),
    ],
)
def test_a_claim_is_rare_on_noise_and_usual_where_it_is_planted(regime, claim):
    # At a true 5%, more than 3 in 15 has a chance of 1 in 180.
    assert max(rates(regime, 15, planted=0).values()) <= 3 / 15
    assert rates(regime, 5, planted=3)[claim] >= 3 / 5
