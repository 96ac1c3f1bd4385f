"""Similarity between groups: false alarms, the cover of its intervals, and what it finds.

Run ``python benchmarks/groups.py [random] [intervals] [frames]``; by default, only frames.
"""

import csv
import sys

from harness import SCRATCH, SHARED, Case

QUICK = {"phrases": False, "quotes": False, "top": 1}


def table_corpus(counts, **columns):
    from scipy.sparse import csr_array

    from stylonet.corpus import Corpus, WordTable

    names = tuple(f"{at:06}" for at in range(len(counts)))
    words = tuple(f"w{at}" for at in range(counts.shape[1]))
    metadata = {"author": names} | {key: tuple(cells.tolist()) for key, cells in columns.items()}
    return Corpus(names, metadata, table=WordTable(words, csr_array(counts), relative=False))


def zipf(n_words=400):
    import numpy as np

    rates = 1 / np.arange(3, n_words + 3)
    return rates / rates.sum()


def answers(rng, rates, n, length=15):
    """Counts of short texts, which differ in length and each have pet words."""
    own = rng.dirichlet(rates * 200, n)
    return rng.multinomial(1 + rng.geometric(1 / length, n), own)


def random(trials=600):
    import numpy as np

    import stylonet as sn

    rng = np.random.default_rng(0)
    path = SHARED / "reference" / "scaling" / "irish30_speeches.csv"
    speeches = sn.count_words(sn.read_corpus(path, name_column="document")).values.toarray()
    cases = {
        "speeches, 122 : 5": lambda: (speeches, rng.permutation(127) < 5, {}),
        "answers, 490 : 10": lambda: (answers(rng, zipf(), 500), np.arange(500) < 10, {}),
        "answers, 450 : 45 : 5": lambda: (
            answers(rng, zipf(), 500),
            np.repeat([0, 1, 2], [450, 45, 5]),
            {},
        ),
        "answers, 450 : 50 that are a third as long": lambda: (
            np.vstack([answers(rng, zipf(), 450), answers(rng, zipf(), 50, 5)]),
            np.arange(500) < 450,
            {},
        ),
        "answers, 450 : 20 that are a tenth as long": lambda: (
            np.vstack([answers(rng, zipf(), 450, 30), answers(rng, zipf(), 20, 2)]),
            np.arange(470) < 450,
            {},
        ),
        "answers, 450 : 20 that are five times as long": lambda: (
            np.vstack([answers(rng, zipf(), 450, 10), answers(rng, zipf(), 20, 50)]),
            np.arange(470) < 450,
            {},
        ),
        "speakers with 10 texts each, 25 : 5": lambda: (
            np.vstack([answers(rng, rng.dirichlet(zipf() * 500) + 1e-9, 10) for _ in range(30)]),
            np.arange(300) < 50,
            {"speaker": np.arange(300) // 10},
        ),
    }
    for name, make in cases.items():
        p = []
        for seed in range(trials):
            counts, groups, more = make()
            corpus = table_corpus(counts, group=groups, **more)
            result = sn.similarity(corpus, by="group", permutations=399, seed=seed, **QUICK)
            p += [row["p"] for row in result.rows["similarity"]]
        print(f"{name}: p < 0.05 in {np.mean(np.array(p) < 0.05):.1%}")


def intervals(trials=400):
    import numpy as np

    import stylonet as sn

    rng, rates = np.random.default_rng(0), zipf()
    for spread in (0.15, 0.5):
        other = rates * rng.lognormal(0, spread, len(rates))
        other /= other.sum()
        truth = rates @ other / np.linalg.norm(rates) / np.linalg.norm(other)
        for n_a, n_b in ((300, 300), (500, 25), (15, 15)):
            rows = []
            for _ in range(trials):
                counts = np.vstack([answers(rng, rates, n_a), answers(rng, other, n_b)])
                corpus = table_corpus(counts, group=np.arange(n_a + n_b) < n_a)
                result = sn.similarity(corpus, by="group", permutations=99, **QUICK)
                rows += result.rows["similarity"]
            usual = np.mean([row["cosine"] for row in rows])
            plain = np.mean([row["lower"] <= usual <= row["upper"] for row in rows])
            true = np.mean([r["corrected_lower"] <= truth <= r["corrected_upper"] for r in rows])
            print(
                f"true cosine {truth:.3f}, {n_a} : {n_b} texts: mean cosine {usual:.3f}, covered "
                f"{plain:.1%}; mean corrected {np.mean([row['corrected'] for row in rows]):.3f}, "
                f"truth covered {true:.1%}"
            )


def frames(trials=400):
    import numpy as np

    import stylonet as sn

    rng, sides = np.random.default_rng(0), [zipf(), zipf()]
    for rates, word in zip(sides, (200, 201), strict=True):
        rates[word] = 0.04
        rates /= rates.sum()
    for taken in (0.5, 0.9):
        leans = []
        for _ in range(trials):
            third = (1 - taken) * sides[0] + taken * sides[1]
            parts = zip([*sides, third], (400, 60, 100), strict=True)
            counts = np.vstack([answers(rng, rates, n) for rates, n in parts])
            corpus = table_corpus(
                counts, group=np.repeat(["large", "small", "third"], [400, 60, 100])
            )
            result = sn.similarity(
                corpus, by="group", sides="large,small", permutations=99, **QUICK
            )
            leans += result.rows["leanings"]
        found = [row["leans_to"] for row in leans]
        plain = np.mean([row["cosine_a"] > row["cosine_b"] for row in leans])
        print(
            f"The third group takes {taken:.0%} of its words from the small side. Found leaning "
            f"to it {found.count('small') / trials:.1%}, to the large side "
            f"{found.count('large') / trials:.1%}. The plain cosine favours the large: {plain:.1%}."
        )


def survey(size):
    """300, 3,000 or 30,000 sentences of the addresses, with their party and two other columns."""
    path = SCRATCH / f"survey-{size}.csv"
    if not path.exists():
        import random

        import stylonet as sn

        corpus = sn.demo_corpus()
        columns = zip(*map(corpus.column, ("party", "delivery", "year")), strict=True)
        rows = [
            (sentence, party, delivery, f"{year // 50 * 50}s")
            for at, (party, delivery, year) in enumerate(columns)
            if party in ("Democratic", "Republican", "Whig")
            for sentence in corpus.read(at).split(". ")
            if len(sentence.split()) > 3
        ]
        SCRATCH.mkdir(exist_ok=True)
        with path.open("w", encoding="utf-8", newline="") as file:
            n = {"small": 300, "usual": 3000, "large": 30_000}[size]
            header = ("text", "party", "delivery", "period")
            csv.writer(file).writerows([header, *random.Random(0).sample(rows, n)])
    return path


def call(size):
    import stylonet as sn

    return sn.similarity(survey(size), by="party,delivery,period").rows


def baseline(size):
    """Cosines, 999 shuffles, 200 resamples, words and phrases, with pandas and scikit-learn."""
    from itertools import combinations

    import numpy as np
    import pandas as pd
    from scipy.sparse import csr_array
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.metrics.pairwise import cosine_similarity
    from sklearn.preprocessing import normalize

    frame, rng, found = pd.read_csv(survey(size)), np.random.default_rng(0), []
    words, phrases = (
        CountVectorizer(token_pattern=r"[^\W\d_]+", ngram_range=(n, n)).fit_transform(frame.text)
        for n in (1, 2)
    )
    rows, ones = np.arange(len(frame)), np.ones(len(frame))

    def pooled(counts, groups, weights=ones):
        return (csr_array((weights, (groups, rows))) @ counts).toarray()

    for column in ("party", "delivery", "period"):
        groups = pd.factorize(frame[column])[0]
        cosines = cosine_similarity(pooled(words, groups))
        chance = [cosine_similarity(pooled(words, rng.permutation(groups))) for _ in range(999)]
        again = [cosine_similarity(pooled(words, groups, rng.poisson(ones))) for _ in range(200)]
        found += [np.mean(chance <= cosines, axis=0), np.quantile(again, [0.025, 0.975], axis=0)]
        for counts in (words, phrases):
            pairs = combinations(normalize(pooled(counts, groups)), 2)
            found += [np.argsort(u - v)[np.r_[:20, -20:0]] for u, v in pairs]
    return found


CASES = [
    Case(
        "similarity",
        lambda size: ["similarity", survey(size), "--by", "party,delivery,period"],
        call,
        baseline,
    )
]

if __name__ == "__main__":
    for part in sys.argv[1:] or ("frames",):
        globals()[part]()
