import itertools
import string

import numpy as np
import pandas as pd
import pytest

WORDS = ["".join(pair) for pair in itertools.product(string.ascii_lowercase, repeat=2)][:200]
RATES = 1 / np.arange(3, 203) / (1 / np.arange(3, 203)).sum()


@pytest.fixture(scope="session")
def talk():
    """Makes a table of short texts. `saying` gives a row's extra phrase, or nothing."""

    def make(saying=None, seed=0, length=15, **columns):
        rng, frame = np.random.default_rng(seed), pd.DataFrame(columns)
        texts = []
        for row in frame.itertuples():
            words = rng.choice(WORDS, 2 + rng.poisson(length), p=RATES).tolist()
            words.insert(len(words) // 2, saying(row, rng) if saying else "")
            texts.append(" ".join(words))
        return frame.assign(text=texts, name=[f"{at:05}" for at in range(len(frame))])

    return make


@pytest.fixture(scope="session")
def debate(talk):
    """The press takes up the right's words on tax, the left's on borders, and neither on sport."""
    frames = {
        "tax": {"Left": "estate tax", "Right": "death tax", "Press": "death tax"},
        "borders": {"Left": "undocumented", "Right": "illegal", "Press": "undocumented"},
        "sport": dict.fromkeys(("Left", "Right", "Press"), "football"),
    }
    return talk(
        lambda row, rng: frames[row.topic][row.party] * (rng.random() < 0.7),
        party=np.tile(np.repeat(["Left", "Right", "Press"], [150, 40, 60]), 3),
        topic=np.repeat(list(frames), 250),
    )
