"""A small corpus with a planted truth: each of four authors has a word that only they overuse."""

import itertools

import numpy as np
import pytest

COMMON = ["".join(letters) for letters in itertools.product("bdgklmnprst", "aeiou", "nr")]
HABITS = {"Ames": "whilst", "Brontë": "upon", "Cole": "indeed", "Dunn": "perhaps"}


def planted_texts(n_each=4, n_words=3000, seed=0):
    rng = np.random.default_rng(seed)
    vocabulary = [*HABITS.values(), *COMMON]
    texts = {}
    for at, author in enumerate(HABITS):
        rates = np.append(np.full(len(HABITS), 0.02), 1 / np.arange(2, len(COMMON) + 2))
        rates *= rng.lognormal(0, 0.15, len(rates))
        rates[at] = 0.3
        for number in range(n_each):
            words = rng.choice(vocabulary, n_words, p=rates / rates.sum())
            texts[f"{author}_{number}"] = " ".join(words)
    return texts


@pytest.fixture(scope="session")
def texts():
    return planted_texts()


@pytest.fixture(scope="session")
def habits():
    return HABITS


@pytest.fixture(scope="session")
def folder(texts, tmp_path_factory):
    folder = tmp_path_factory.mktemp("private-library")
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    rows = [f"{name},{1800 + 7 * at},{'FM'[at % 2]}" for at, name in enumerate(texts)]
    (folder / "metadata.csv").write_text("\n".join(["name,year,gender", *rows]), encoding="utf-8")
    return folder
