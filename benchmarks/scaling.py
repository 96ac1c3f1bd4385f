"""The speed and memory of `scale`. Run: python benchmarks/scaling.py [fits] [commands] [large]"""

import sys
import time

from harness import SCRATCH, SHARED, Case, time_command

IRISH = SHARED / "reference" / "scaling"
# Texts, words, and the usual length of a text.
SIZES = {
    "small": (20, 2000, 2000),
    "usual": (500, 5000, 3000),
    "large": (5000, 5000, 3000),
    "limit": (10_000, 50_000, 1000),
}


def simulated(size):
    import numpy as np
    from scaling_simulation import simulate_counts

    texts, words, length = SIZES[size]
    random = np.random.default_rng(texts)
    return simulate_counts(random, random.normal(size=texts), words, length)


def counts_file(size):
    path = SCRATCH / f"scaling-{size}.csv"
    if not path.exists():
        SCRATCH.mkdir(exist_ok=True)
        unfinished = path.with_suffix(".part")
        with unfinished.open("w") as file:
            file.write("document,word,count\n")
            for text, row in enumerate(simulated(size).astype(int)):
                cells = zip(row.indices.tolist(), row.data.tolist(), strict=True)
                file.writelines(f"t{text},w{word},{count}\n" for word, count in cells)
        unfinished.rename(path)
    return path


def arguments(size):
    return ["scale", counts_file(size)]


def call(size):
    import stylonet as sn

    return sn.scale(counts_file(size))


def baseline(size):
    import pandas as pd
    from scaling_plain import wordfish

    table = pd.read_csv(counts_file(size)).pivot(index="document", columns="word", values="count")
    return wordfish(table.fillna(0).to_numpy())


CASES = [Case("scale", arguments, call, baseline)]


def quickest(function, *given, **options):
    seconds = []
    while len(seconds) < 2 or (len(seconds) < 5 and sum(seconds) < 3):
        start = time.perf_counter()
        function(*given, **options)
        seconds.append(time.perf_counter() - start)
    return min(seconds)


def fits():
    """From counts in memory to positions, against the same updates in NumPy."""
    import numpy as np
    import scaling_plain
    from scaling_simulation import as_corpus

    import stylonet as sn

    irish = sn.read_corpus(IRISH / "irish30_counts.csv.gz", metadata=IRISH / "irish30_speeches.csv")
    numbers = [np.unique(irish.column(key), return_inverse=True)[1] for key in ("debate", "author")]
    dense, counts = sn.count_words(irish).values.toarray(), simulated("usual")
    for title, corpus, method, plain, given in [
        ("irish30", irish, "wordshoal", scaling_plain.wordshoal, (dense, *numbers)),
        ("500 x 5,000", as_corpus(counts), "wordfish", scaling_plain.wordfish, [counts.toarray()]),
    ]:
        slow = quickest(plain, *given)
        print(f"{title}, {method}: NumPy {slow:.2f} s")
        for estimator in ("quanteda", "default"):
            fast = quickest(sn.scale, corpus, method=method, estimator=estimator)
            print(f"  {estimator} {fast:.3f} s, {slow / fast:.1f}x")


def commands():
    irish = "scale", IRISH / "irish30_speeches.csv", "--method", "wordshoal"
    for title, command in {"irish30": irish, "500 x 5,000": arguments("usual")}.items():
        print(f"{title}: {time_command(*command)}; {time_command(*command, '--no-figures')} bare")


def large():
    for estimator in ("default", "quanteda"):
        timing = time_command(*arguments("limit"), "--estimator", estimator, repeats=1)
        print(f"10,000 x 50,000, {estimator}, the whole command: {timing}")


if __name__ == "__main__":
    for part in (fits, commands, large):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part()
