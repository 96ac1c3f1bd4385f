"""How often each claim of a summary is made where it is false, and where it was planted.

Run ``python benchmarks/false_alarms.py [--trials 200] [--planted 30] [WORD ...]`` for the regimes
whose names hold a word. The corpora are passages of the State of the Union addresses, so speakers
differ and words come in bursts as they really do. To add a command, add its regimes to REGIMES.
"""

import argparse
import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

import stylonet as sn
from stylonet.corpus import Corpus, WordTable

PIECE = 25  # words, about a sentence
N_WORDS = 1500


class Regime(NamedTuple):
    run: Callable  # (random numbers, the dose of the effect, or 0) -> a result
    claims: Mapping[str, str]  # each with the pattern that finds it among the findings


@cache
def presidents():
    """For each president, the counts in consecutive pieces of his addresses."""
    corpus, words = sn.demo_corpus(), {}
    for at, who in enumerate(corpus.column("author")):
        if len(words.setdefault(who, [])) < 400 * PIECE:
            words[who] += corpus.read(at).split()
    texts = [each[: 400 * PIECE] for each in words.values() if len(each) >= 400 * PIECE]
    flat = [word for text in texts for word in text]
    pieces = {f"{at:07}": " ".join(flat[at : at + PIECE]) for at in range(0, len(flat), PIECE)}
    counts = sn.count_words(pieces).values[:, :N_WORDS].toarray().astype(np.int8)
    return counts.reshape(len(texts), 400, N_WORDS)


def passages(random, president, lengths):
    """Runs of so many pieces, which do not overlap."""
    pieces = np.roll(presidents()[president], random.integers(400), axis=0)
    ends = np.cumsum(lengths)
    assert ends[-1] <= len(pieces)
    return np.add.reduceat(pieces[: ends[-1]], ends - lengths, dtype=int)


def plant(random, counts, strengths, dose=1):
    """Add up to 8% a dose: of fifteen words if a text's strength is above 0, of others if below."""
    words = 100 + random.choice(400, (2, 15), replace=False)
    for side, own in zip((1, -1), words, strict=True):
        rates = dose * 0.08 / 15 * counts.sum(axis=1) * np.clip(side * strengths, 0, 1)
        counts[:, own] += random.poisson(rates[:, None], (len(counts), 15))
    return counts


def as_corpus(counts, **columns):
    names = tuple(f"t{row:05}" for row in range(len(counts)))
    words = tuple(f"w{column}" for column in range(counts.shape[1]))
    metadata = {key: tuple(np.asarray(cells).tolist()) for key, cells in columns.items()}
    table = WordTable(words, csr_array(counts.astype(float)), relative=False)
    return Corpus(names, {"author": names} | metadata, table=table)


def parties(random, planted, sizes, turns, loyalty=1.0):
    """Random parties of presidents, or with no `turns`, of one president's passages.

    Each speaks for his own party in the share `loyalty` of his turns, and else for the next.
    """
    party, n = np.repeat(np.arange(len(sizes)), sizes), sum(sizes)
    if turns is None:
        lengths = random.integers(1, 400 // n + 1, n).clip(max=12)
        counts = random.permutation(passages(random, random.integers(len(presidents())), lengths))
        speaker, year = np.arange(n), random.integers(1900, 2000, n)
    else:
        each = random.integers(*turns, n)
        chosen = random.choice(len(presidents()), n, replace=False)
        counts = np.vstack(
            [
                passages(random, who, random.integers(3, 13, count))
                for who, count in zip(chosen, each, strict=True)
            ]
        )
        speaker = np.repeat(np.arange(n), each)
        year = random.integers(1900, 2000, n)[speaker] + random.integers(0, 8, len(speaker))
        party = (party[speaker] + (random.random(len(speaker)) > loyalty)) % len(sizes)
    if planted:
        counts = plant(random, counts, np.where(party == 1, -1.0, 1.0), planted)
    names = np.array(list("ABC"))[party]
    return as_corpus(counts, party=names, speaker=np.char.add("s", speaker.astype(str)), year=year)


def similarity(random, planted, **design):
    sides = {"sides": "A,B"} if len(design["sizes"]) > 2 else {}
    options = {"phrases": False, "quotes": False, "permutations": 199, "weighting": "tfidf"}
    corpus = parties(random, planted, **design)
    return sn.similarity(corpus, by="party", seed=int(random.integers(2**31)), **sides, **options)


def metadata(random, planted, **design):
    return sn.scale(parties(random, planted, **design), low="party=A", high="party=B")


def dealt(random, lengths, whole_pieces):
    """Texts of so many pieces, from one president's shuffled words or shuffled pieces."""
    pieces = presidents()[random.integers(len(presidents()))]
    if whole_pieces:
        ends = np.cumsum(lengths)
        return np.add.reduceat(random.permutation(pieces)[: ends[-1]], ends - lengths, dtype=int)
    return random.multinomial(PIECE * lengths, pieces.sum(axis=0) / pieces.sum())


def wordfish(random, planted, n, pieces, whole_pieces=False):
    counts = dealt(random, random.integers(*pieces, n), whole_pieces)
    return sn.scale(as_corpus(plant(random, counts, np.linspace(-1, 1, n), planted)))


def eras(random, planted):
    """Words change with time, as do the parties that stand. If planted, A lies apart too."""
    year = np.repeat(np.arange(10), 2)
    party = np.where(np.arange(20) % 2, np.where(year < 5, "B", "C"), "A")
    counts = dealt(random, random.integers(12, 21, 20), whole_pieces=True)
    strengths = (year - 4.5) / 6 + planted * np.where(party == "A", 0.3, -0.3)
    for _ in range(3):
        counts = plant(random, counts, strengths)
    return sn.scale(as_corpus(counts, party=party, year=year))


def wordscores(random, planted, n, pieces, whole_pieces=False, true_references=False):
    """The first two texts are the references."""
    counts = dealt(random, np.append([70, 40], random.integers(*pieces, n)), whole_pieces)
    ends = np.array([-1, 1]) * bool(planted or true_references)
    counts = plant(
        random, counts, np.append(ends, bool(planted) * np.linspace(-1, 1, n)), planted or 1
    )
    return sn.scale(as_corpus(counts, score=[-1, 1] + [None] * n), reference="score")


def wordshoal(random, planted, speakers, debates, size):
    """A debate is one president's passages. Some speakers always speak longer, or more often."""
    lengths, activity = random.integers(2, 17, speakers), random.lognormal(0, 0.7, speakers)
    truth, tables, present = random.uniform(-1.5, 1.5, speakers), [], []
    for president in random.choice(len(presidents()), debates, replace=False):
        who = random.choice(speakers, size, replace=False, p=activity / activity.sum())
        tables.append(plant(random, passages(random, president, lengths[who]), truth[who], planted))
        present.append(who)
    debate = np.repeat(np.arange(debates), size)
    corpus = as_corpus(np.vstack(tables), debate=debate, speaker=np.concatenate(present))
    return sn.scale(corpus, debate="debate")


GROUPS = {"differ": "talk differently", "pair": "widest clear gap", "words": "More in"}
LEANS = GROUPS | {"lean": "leans to [AB]"}
METADATA = {"follows": r"The scale follows .*\b(party|year) \(", "anchors": r", differ \("}
SCALE = {"scale": r"placed \d"}
SPREAD = {"spread": r": from t"}

DESIGNS = {
    "3 : 3 speakers": {"sizes": (3, 3), "turns": (8, 12)},
    "5 : 5 speakers": {"sizes": (5, 5), "turns": (2, 12)},
    "25 : 5 speakers": {"sizes": (25, 5), "turns": (1, 8)},
    "6 : 6 speakers who stray": {"sizes": (6, 6), "turns": (6, 12), "loyalty": 0.8},
    "8 : 8 texts": {"sizes": (8, 8), "turns": None},
    "110 : 10 texts": {"sizes": (110, 10), "turns": None},
}
REGIMES = {
    **{f"similarity, {k}": Regime(partial(similarity, **v), GROUPS) for k, v in DESIGNS.items()},
    "similarity, 15 : 4 : 8 speakers": Regime(
        partial(similarity, sizes=(15, 4, 8), turns=(1, 8)), LEANS
    ),
    "similarity, 60 : 6 : 20 texts": Regime(
        partial(similarity, sizes=(60, 6, 20), turns=None), LEANS
    ),
    **{f"metadata, {k}": Regime(partial(metadata, **v), METADATA) for k, v in DESIGNS.items()},
    **{
        f"{method.__name__}, {n} texts of shuffled {'passages' if whole else 'words'}": Regime(
            partial(method, n=n, pieces=pieces, whole_pieces=whole), SCALE
        )
        for method, n, pieces in (
            (wordfish, 5, (10, 80)),
            (wordfish, 40, (2, 11)),
            (wordscores, 5, (5, 50)),
        )
        for whole in (False, True)
    },
    **{
        f"wordscores, {n} like texts, true references": Regime(
            partial(wordscores, n=n, pieces=pieces, whole_pieces=True, true_references=True), SPREAD
        )
        for n, pieces in ((4, (10, 70)), (30, (2, 10)))
    },
    "metadata, parties that come and go": Regime(eras, {"party": r"The scale follows .*party \("}),
    "wordshoal, 10 speakers in 6 debates of 8": Regime(
        partial(wordshoal, speakers=10, debates=6, size=8), SCALE
    ),
    "wordshoal, 50 speakers in 12 debates of 15": Regime(
        partial(wordshoal, speakers=50, debates=12, size=15), SCALE
    ),
}


def rates(name, trials, planted):
    """The share of corpora on which each claim of a regime is made."""
    run, claims = REGIMES[name]
    said = [
        "\n".join(run(np.random.default_rng([trial, planted, *name.encode()]), planted).findings)
        for trial in range(trials)
    ]
    return {
        claim: np.mean([bool(re.search(pattern, lines)) for lines in said])
        for claim, pattern in claims.items()
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--planted", type=int, default=30)
    asked = parser.parse_args()
    print("| Regime | Claims | False alarms | Power | Power, threefold |\n|---|---|---|---|---|")
    for name, regime in REGIMES.items():
        if not asked.words or any(word in name for word in asked.words):
            runs = (asked.trials, 0), (asked.planted, 1), (asked.planted, 3)
            cells = [", ".join(f"{x:.1%}" for x in rates(name, *run).values()) for run in runs]
            print(f"| {name} | {', '.join(regime.claims)} | {' | '.join(cells)} |", flush=True)
