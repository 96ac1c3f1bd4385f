import itertools
import string
from dataclasses import replace

import numpy as np
import pytest

import stylonet as sn

WORDS = np.array(["".join(pair) for pair in itertools.product(string.ascii_lowercase, repeat=2)])


@pytest.fixture(scope="session")
def writers():
    """Makes a corpus of authors with habits of their own; `respell` edits a text by its number."""

    def make(n_authors=12, each=3, habit=0.35, lengths=(3000, 6000), respell=None, **columns):
        rng, texts = np.random.default_rng(1), {}
        for author in range(n_authors):
            rates = rng.lognormal(0, habit, 300) / np.arange(10, 310)
            for work in range(each):
                words = rng.choice(WORDS[:300], rng.integers(*lengths), p=rates / rates.sum())
                text = " ".join(words)
                texts[f"A{author:03}_{work}"] = respell(len(texts), text) if respell else text
        corpus = sn.read_corpus(texts)
        extra = {name: tuple(np.asarray(cells).tolist()) for name, cells in columns.items()}
        return replace(corpus, metadata={**corpus.metadata, **extra})

    return make


@pytest.fixture
def folder(writers, tmp_path):
    corpus, path = writers(), tmp_path / "texts"
    path.mkdir()
    for at, name in enumerate(corpus.names):
        (path / f"{name}.txt").write_text(corpus.read(at))
    return path
