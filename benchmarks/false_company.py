"""How often `cooccur` finds company where there is none, and where it was planted.

Run ``python benchmarks/false_company.py [WORD ...]`` for the regimes whose names hold a word.

A text is a passage of a State of the Union address with its words shuffled: it keeps its own rates
and its sentences' lengths. The groups are eras, so their rates differ widely. In the last regime
the words stay in place, and the groups are random: only a difference is a false alarm there.
"""

import re
import sys
from functools import cache

import numpy as np

import stylonet as sn

WORDS = """war peace world nation people government congress law public states country year power
    great new must we our will not""".split()  # noqa: SIM905
CLAIMS = {"company": "words keep company", "agree": "maps agree", "words": r"explains: (?!none)"}
REGIMES = {
    "3 : 3 texts": {"sizes": (3, 3), "sentences": (80, 200)},
    "12 : 12 texts": {"sizes": (12, 12), "sentences": (20, 100)},
    "24 : 6 : 12 texts": {"sizes": (24, 6, 12), "sentences": (10, 70)},
    "8 : 8 texts, spans": {"sizes": (8, 8), "sentences": (20, 100), "unit": "span"},
    "12 : 12 unshuffled texts": {"sizes": (12, 12), "sentences": (20, 100), "shuffled": False},
}


@cache
def addresses():
    """In order of time, each long address's sentences, with x for all words outside the list."""
    corpus, listed, found = sn.demo_corpus(), set(WORDS), []
    for at in np.argsort(corpus.column("year"), kind="stable"):
        sentences = (re.findall(r"\w+", each) for each in corpus.read(at).lower().split(". "))
        found.append([[word if word in listed else "x" for word in s] for s in sentences if s])
    return [each for each in found if len(each) >= 200]


def passage(random, address, n_sentences, shuffled, themes):
    """A fifth of the sentences gain three words of one of the `themes`, if there are any."""
    start = random.integers(len(address) - n_sentences + 1)
    sentences = [list(each) for each in address[start : start + n_sentences]]
    if shuffled:
        words = iter(random.permutation([word for each in sentences for word in each]).tolist())
        sentences = [[next(words) for _ in each] for each in sentences]
    for each in sentences:
        if themes and random.random() < 0.2:
            each += random.choice(themes[random.integers(len(themes))], 3, replace=False).tolist()
    return " ".join(f"So {' '.join(each)}." for each in sentences)


def findings(random, planted, sizes, sentences, shuffled=True, unit="sentence"):
    """If planted, the groups share four themes, but in the first, two words have changed places."""
    order = np.arange(len(addresses())) if shuffled else random.permutation(len(addresses()))
    words, texts = random.permutation(WORDS), {}
    for group, era in enumerate(np.array_split(order, len(sizes))):
        own = words if group else words[[-1, *range(1, len(words) - 1), 0]]
        themes = own.reshape(4, -1).tolist() * planted
        for at in random.choice(era, sizes[group], replace=False):
            text = passage(random, addresses()[at], random.integers(*sentences), shuffled, themes)
            texts[f"{'abc'[group]}_{at}"] = text
    options = {"simulations": 39, "bootstrap": 0, "seed": int(random.integers(2**31))}
    return sn.cooccur(texts, vocabulary=WORDS, by="author", unit=unit, **options).findings


def rates(name, trials, planted):
    randoms = (np.random.default_rng([trial, *name.encode()]) for trial in range(trials))
    said = ["\n".join(findings(random, planted, **REGIMES[name])) for random in randoms]
    shares = (np.mean([bool(re.search(claim, each)) for each in said]) for claim in CLAIMS.values())
    return ", ".join(f"{share:.1%}" for share in shares)


if __name__ == "__main__":
    print(f"| Regime | False alarms: {', '.join(CLAIMS)} | Power |\n|---|---|---|")
    for name in (n for n in REGIMES if any(word in n for word in sys.argv[1:] or [""])):
        null, power = rates(name, 200, False), rates(name, 20, True)
        print(f"| {name} | {null} | {power} |", flush=True)
