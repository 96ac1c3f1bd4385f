from types import SimpleNamespace

import numpy as np
import pytest

import stylonet as sn

WORDS = tuple(f"{first}{second}ox" for first in "bdfg" for second in "aeiu")
GRID = np.array([(x, y) for x in range(4) for y in range(4)], float)


def speech(places, rng, n_sentences=150):
    """Each sentence is about one spot on the plane, and names the words that lie near it."""
    spots = rng.uniform(-1, 4, (n_sentences, 1, 2))
    said = rng.random((n_sentences, len(WORDS))) < np.exp(-((spots - places) ** 2).sum(2) / 3)
    return " ".join(f"Then {' '.join(np.array(WORDS)[row])} came." for row in said)


def debate(places_by_party, seed=0, n_texts=10):
    rng = np.random.default_rng(seed)
    texts = {
        f"{party}_{number}": speech(places, rng)
        for party, places in places_by_party.items()
        for number in range(n_texts)
    }
    return sn.read_corpus(texts)


@pytest.fixture(scope="session")
def planted():
    """Words on a grid. In the party called red, the first has moved to the next corner."""
    moved = GRID.copy()
    moved[0] = 3.3, 0
    corpus = debate({"blue": GRID, "green": GRID, "red": moved})
    return SimpleNamespace(words=WORDS, grid=GRID, debate=debate, corpus=corpus)


@pytest.fixture(scope="session")
def compared(planted):
    return sn.cooccur(planted.corpus, vocabulary=WORDS, by="author", simulations=59, bootstrap=59)
