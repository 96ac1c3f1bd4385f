import numpy as np
import pytest

import stylonet as sn

WORDS = [f"{first}{second}ox" for first in "bdfgh" for second in "aeiou"]


def prose(seed, length=300, words=WORDS):
    return " ".join(np.random.default_rng(seed).choice(words, length))


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_the_summary_can_be_checked_in_the_edges(seed, directed):
    texts = {f"{'AB'[at % 2]}_{at}": prose([seed, at]) for at in range(12)}
    network = sn.consensus_network(texts, mfw="5:20:5", directed=directed)
    links = network.edges[["Source", "Target", "Weight"]].values.tolist()
    links += [] if directed else [(b, a, weight) for a, b, weight in links]
    staying = sum(
        not max((weight, b[0] != a[0]) for a, b, weight in links if a == name)[1] for name in texts
    )
    assert f"for {staying} of the 12 texts" in network.findings[1]


def test_samples_that_may_not_link_to_their_author_are_no_strays():
    texts = {"A_1": prose(1), "A_2": prose(2), "B_1": prose(3, words=WORDS[:9])}
    network = sn.consensus_network(texts, sample_size=100, link_across="work", mfw=20)
    assert "of the 6 samples whose author has another in a different work" in network.findings[1]


@pytest.mark.parametrize("analysis", [sn.consensus_tree, sn.audit])
def test_identical_texts_are_refused(analysis):
    with pytest.raises(sn.InputError, match="do not differ"):
        analysis({f"{author}_{at}": prose(0) for author in "AB" for at in range(3)}, mfw="5:20:5")


def test_the_methods_say_what_was_left_out():
    texts = {f"A_{at}": prose(at, words=WORDS[: 12 if at else None]) for at in range(4)}
    options = {"sample_size": 300, "mfw": "10:20:10", "culling": "0,50"}
    methods = sn.consensus_network(texts | {"B_1": prose(9, 50)}, **options).methods()
    assert "left out 1 text of fewer than 300 words, and kept 4" in methods
    assert "went only to 10 at 50%" in methods and "3 snapshots" in methods
