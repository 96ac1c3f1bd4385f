"""`stylonet network` against the plain script, start to exit.

python benchmarks/network.py [novels] [first_run] [long] [many] [library] [kernels] [saved]
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import plain_script
from harness import Case, corpus_folder, time_command, time_python
from made_corpora import folder_of, pieces, recombined

PLAIN = Path(plain_script.__file__)
PATIENCE = 15  # the plain script is stopped once it is this many times slower


def compare(title, folder, repeats):
    whole = time_command("network", folder, repeats=repeats)
    bare = time_command("network", folder, "--no-figures", repeats=repeats)
    plain = time_python(PLAIN, folder, repeats=repeats, patience=PATIENCE * whole.seconds)
    print(
        f"{title}: plain script {plain}; --no-figures {bare}, {bare.lead_over(plain)}; "
        f"with figures and page {whole}, {whole.lead_over(plain)}",
        flush=True,
    )


def novels():
    compare("english100", corpus_folder("english100"), 3)
    compare("english100 in 2,000 pieces", pieces(2000), 3)
    compare("polish100", corpus_folder("polish100"), 3)
    print("--help:", time_python("-m", "stylonet", "--help"))


def first_run():
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache
        first, second = (
            time_command("network", corpus_folder("english100"), repeats=1) for _ in "12"
        )
        del os.environ["NUMBA_CACHE_DIR"]
    added = first.seconds - second.seconds, first.cpu_seconds - second.cpu_seconds
    print("Compiling adds {:.1f} s ({:.1f} s of CPU time);".format(*added), "a first run:", first)


def long():
    compare("2,000 texts of 145,000 words", recombined(2000, 145_000), 1)


def many():
    compare("20,000 texts of 2,000 words", recombined(20_000, 2000), 1)


def library():
    print(
        "100,000 texts of 2,000 words:",
        time_command("network", recombined(100_000, 2000), repeats=1),
    )


def saved():
    folder = recombined(2000, 145_000)
    with tempfile.TemporaryDirectory() as cache:
        for run in ("filling", "reusing"):
            timing = time_command("network", folder, "--no-figures", "--cache", cache, repeats=1)
            print(f"2,000 long texts, {run} the cache: {timing}")
    trigrams = time_command("network", folder, "--no-figures", "--ngram", 3, repeats=1)
    print("2,000 long texts, word trigrams:", trigrams)


def kernels():
    """The neighbour search against a float32 matrix product, the practical peak."""
    import numpy as np

    import stylonet as sn
    from stylonet.stylometry.distances.space import spaces
    from stylonet.stylometry.settings import SnapshotSettings
    from stylonet.text.bags import Counter
    from stylonet.text.tokenizer import Tokenizer

    def seconds(work):
        timings = []
        for _ in range(2):
            start = time.perf_counter()
            work()
            timings.append(time.perf_counter() - start)
        return min(timings)

    square = np.ones((4000, 4000), np.float32)
    peak = 4000**3 / seconds(lambda: square @ square)
    print(f"BLAS: {peak / 1e9:.0f} G multiply-adds a second")
    table = sn.frequency_table(recombined(20_000, 2000), mfw=1000)
    for space in spaces(table, SnapshotSettings(distance="delta,cosine-delta")):
        rate = 20_000 * 19_999 / 2 * 1000 / seconds(lambda space=space: space.nearest(3))
        print(
            f"{space.distance}: {rate / 1e9:.0f} G word pairs a second, {rate / peak:.0%} of that"
        )
    texts = [file.read_text("utf-8") for file in corpus_folder("english100").glob("*.txt")]
    spent = seconds(lambda: [Counter(Tokenizer()).count([text]) for text in texts])
    print(
        f"Tokenising and counting: {sum(map(len, texts)) / spent / 1e6:.0f} MB a second on one core"
    )


def _call(function):
    def call(size):
        import stylonet as sn

        return getattr(sn, function)(folder_of(size))

    return call


def plain_features(size):
    import numpy as np

    np.savetxt(os.devnull, plain_script.frequencies(folder_of(size), 5000)[2], "%.12g")


def plain_distances(size):
    import numpy as np
    from scipy.spatial.distance import pdist, squareform

    scores = plain_script.zscores(plain_script.frequencies(folder_of(size))[2])
    np.savetxt(os.devnull, squareform(pdist(scores, "cityblock")) / 1000, "%.12g")


CASES = [
    Case(name, lambda size, name=name: [name, folder_of(size)], _call(function), baseline)
    for name, function, baseline in [
        ("network", "consensus_network", lambda size: plain_script.edges(folder_of(size))),
        ("features", "frequency_table", plain_features),
        ("distances", "distance_matrix", plain_distances),
    ]
]

if __name__ == "__main__":
    for part in sys.argv[1:] or ["novels", "first_run"]:
        globals()[part]()
