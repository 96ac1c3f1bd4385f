"""The network's page: the time to build it, its size, and how soon Chromium shows it.

python benchmarks/explorer.py [100] [2000] [20000] [100000]    (by default, the first two)
"""

import json
import os
import subprocess
import sys
import tempfile
import time

from harness import SCRATCH, corpus_folder
from made_corpora import pieces, recombined

CASES = []  # the page is part of the network command, and is timed with it


def plain_page(network, path):
    """The same content with SciPy, scikit-learn and a NumPy loop over the links."""
    import numpy as np
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import pdist, squareform
    from sklearn.decomposition import KernelPCA

    scores, chosen = network.links.spaces[0].vectors, network.links.neighbors.indices
    sizes = np.arange(100, 1001, 100)
    data = {"trees": [], "maps": [], "words": []}
    for size in sizes if len(scores) == 100 else [500]:
        distances = pdist(scores[:, :size], "cityblock")
        data["trees"].append(linkage(np.sqrt(distances), "ward").tolist())
        scaling = KernelPCA(2, kernel="precomputed")
        data["maps"].append(scaling.fit_transform(-(squareform(distances) ** 2) / 2).tolist())
    for a, b in zip(network.graph.sources, network.graph.targets, strict=True):
        linking = sizes[(chosen[:, a] == b).any(axis=1) | (chosen[:, b] == a).any(axis=1)]
        away = (abs(scores[a]) + abs(scores[b])) / 2
        nearer, pulls = away - abs(scores[a] - scores[b]), np.zeros(len(away))
        for size in linking:
            pulls[:size] += nearer[:size] / away[:size].sum() / len(linking)
        words = np.argsort(-pulls)[[*range(12), *range(-5, 0)]]
        rates = network.table.values[[a, b]][:, words]
        data["words"].append([words.tolist(), pulls[words].tolist(), rates.tolist()])
    path.write_text(json.dumps(data))


def build(which, n_texts):
    """Print the seconds that a page adds to a run, its imports included."""
    import stylonet as sn

    made = {100: lambda: corpus_folder("english100"), 2000: lambda: pieces(2000)}
    network = sn.consensus_network(made.get(n_texts, lambda: recombined(n_texts, 2000))())
    start = time.perf_counter()
    (sn.write_page if which == "page" else plain_page)(network, SCRATCH / f"{which}{n_texts}.html")
    print(time.perf_counter() - start, len(network.graph.weights))


def time_build(which, n_texts):
    command = [sys.executable, __file__, "build", which, str(n_texts)]
    runs = [subprocess.check_output(command).split() for _ in range(2 if n_texts <= 2000 else 1)]
    return min(float(seconds) for seconds, _ in runs), int(runs[0][1])


def time_browser(path):
    """Seconds for Chromium to start, load and paint the page, save a picture of it, and exit."""
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --window-size=1366,820"
    if os.geteuid() == 0:
        flags += " --no-sandbox"
    with tempfile.TemporaryDirectory() as profile:
        files = [f"--user-data-dir={profile}", f"--screenshot={path.with_suffix('.png')}"]
        start = time.perf_counter()
        subprocess.run(
            ["chromium", *flags.split(), *files, path.as_uri()], capture_output=True, check=True
        )
        return time.perf_counter() - start


def report(n_texts):
    seconds, n_links = time_build("page", n_texts)
    path = SCRATCH / f"page{n_texts}.html"
    line = f"{n_texts:,} texts, {n_links:,} links: built in {seconds:.2f} s"
    if n_texts <= 2000:
        plain, _ = time_build("plain", n_texts)
        line += f" (plain {plain:.2f} s, {plain / seconds:.1f}x)"
    print(f"{line}, {path.stat().st_size / 1e6:.1f} MB, shown after {time_browser(path):.1f} s")


if __name__ == "__main__":
    if sys.argv[1:2] == ["build"]:
        build(sys.argv[2], int(sys.argv[3]))
    else:
        for size in sys.argv[1:] or (100, 2000):
            report(int(size))
