from itertools import product

import numpy as np
import pytest

WORDS = np.array(["".join(letters) for letters in product("bdgklmnprst", "aeiou", "bdgklmnprst")])


def _write(author, work, n_words=6000):
    """A planted truth: each author has rates of their own, which each work disturbs a little."""
    habits = np.random.default_rng([1, author]).normal(0, 0.45, len(WORDS))
    rng = np.random.default_rng([2, author, work])
    rates = np.exp(habits + rng.normal(0, 0.15, len(WORDS))) / np.arange(3, len(WORDS) + 3)
    words = rng.choice(WORDS, n_words, p=rates / rates.sum())
    marks = rng.choice([" ", ", ", ". "], n_words, p=[0.85, 0.1, 0.05])
    return "".join(np.char.add(words, marks))


@pytest.fixture(scope="session")
def write():
    return _write


@pytest.fixture(scope="session")
def known():
    """Three works by each of the authors A00 to A11."""
    return {f"A{a:02}_{work}": _write(a, work, 4000) for a in range(12) for work in range(3)}


@pytest.fixture(scope="session")
def few(known):
    return {name: text for name, text in known.items() if name < "A04"}


@pytest.fixture
def folder_of(tmp_path):
    def save(name, texts):
        (tmp_path / name).mkdir()
        for stem, text in texts.items():
            (tmp_path / name / f"{stem}.txt").write_text(text, encoding="utf-8")
        return tmp_path / name

    return save
