"""Trees, maps, non-metric scaling, the layout and the figures.

python benchmarks/views.py [scaling] [figures] [layout]
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import plain_script
from harness import SHARED, Case, corpus_folder
from made_corpora import folder_of, pieces


def arguments(command, size):
    return [command, folder_of(size)]


def call_tree(size):
    import stylonet as sn

    return sn.consensus_tree(folder_of(size))


def call_map(size):
    import stylonet as sn

    return sn.text_map(folder_of(size))


def plain_tree(size):
    from collections import Counter

    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import pdist

    scores = plain_script.zscores(plain_script.frequencies(folder_of(size))[2])
    everyone, counts = frozenset(range(len(scores))), Counter()
    for n_words in range(100, 1001, 100):
        clusters = [frozenset([leaf]) for leaf in range(len(scores))]
        for a, b, *_ in linkage(pdist(scores[:, :n_words], "cityblock") ** 0.5, "ward"):
            clusters.append(clusters[int(a)] | clusters[int(b)])
        counts.update({everyone - side if 0 in side else side for side in clusters[len(scores) :]})
    return [side for side, count in counts.items() if count > 5]


def plain_map(size):
    import numpy as np
    from scipy.linalg import eigh
    from scipy.spatial.distance import pdist, squareform

    scores = plain_script.zscores(plain_script.frequencies(folder_of(size))[2])
    squares = squareform(pdist(scores, "cityblock") / scores.shape[1]) ** 2
    products = (squares.mean(0) + squares.mean(1)[:, None] - squares.mean() - squares) / 2
    values, vectors = eigh(products, subset_by_index=(len(scores) - 2, len(scores) - 1))
    return vectors * np.sqrt(values)


CASES = [
    Case("tree", partial(arguments, "tree"), call_tree, plain_tree),
    Case("map", partial(arguments, "map"), call_map, plain_map),
]


def best_of(function, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = function()
        times.append(time.perf_counter() - start)
    return min(times), result


def stress_of(points, table):
    """Stress-1 with primary ties, worked out the same way for both sides."""
    import numpy as np
    from scipy.optimize import isotonic_regression
    from scipy.spatial.distance import pdist, squareform

    mapped = pdist(points)
    mapped = mapped[np.lexsort((mapped, squareform(table)))]
    return np.linalg.norm(mapped - isotonic_regression(mapped).x) / np.linalg.norm(mapped)


def scaling():
    import pandas as pd
    from sklearn.manifold import MDS

    import stylonet as sn
    from stylonet.numerics.ordination import nonmetric_mds

    words = SHARED / "reference" / "words"
    tables = {
        "ekman": 1 - pd.read_csv(words / "ekman_similarities.csv", index_col=0).to_numpy(),
        "morse": pd.read_csv(words / "morse_dissimilarities.csv", index_col=0).to_numpy(),
    }
    gaps = [
        nonmetric_mds(tables[case.data], case.dims, ties=case.ties).stress - case.stress1_best
        for case in pd.read_csv(words / "nmds_stress.csv").itertuples()
    ]
    print(f"Ekman and Morse, {len(gaps)} cases: at most {max(gaps):+.6f} from vegan's best stress")
    for corpus in ("english100", "polish100"):
        table = sn.distance_matrix(corpus_folder(corpus)).values[::2, ::2]
        seconds, ours = best_of(partial(nonmetric_mds, table))
        print(f"50 novels of {corpus}: {1000 * seconds:.0f} ms, stress {ours.stress:.4f}")
        for init in ("random", "classical_mds"):
            model = MDS(metric_mds=False, metric="precomputed", init=init, n_init=1, random_state=0)
            theirs, points = best_of(partial(model.fit_transform, table))
            print(
                f"  scikit-learn, one {init} start: {1000 * theirs:.0f} ms, "
                f"stress {stress_of(points, table):.4f}; {theirs / seconds:.1f}x"
            )


def figures():
    import stylonet as sn

    networks = [sn.consensus_network(each) for each in (folder_of("usual"), pieces(2000))]
    from stylonet.output.plot.style import save_figure

    with tempfile.TemporaryDirectory() as output:
        for network in networks:
            draw = partial(sn.plot_network, network)
            seconds, _ = best_of(lambda draw=draw: save_figure(draw(), Path(output) / "network"))
            print(f"PNG and SVG of {len(network.names):,} texts, without imports: {seconds:.2f} s")


def layout():
    import numpy as np

    import stylonet as sn
    from stylonet.numerics.graph import Graph, force_atlas

    networks = [sn.consensus_network(each) for each in (folder_of("usual"), pieces(2000))]
    cases = [(each.graph, np.array(each.node_columns["community"]), 3) for each in networks]
    # Groups of 1,000 nodes, with a tenth of the links leading anywhere.
    rng, sources = np.random.default_rng(0), np.repeat(np.arange(100_000), 9)
    targets = sources // 1000 * 1000 + rng.integers(1000, size=len(sources))
    targets[::10] = rng.integers(100_000, size=len(targets[::10]))
    planted = Graph.summed(100_000, sources, targets, np.ones(len(sources)), directed=False)
    for graph, communities, repeats in [*cases, (planted, np.arange(100_000) // 1000, 1)]:
        seconds, _ = best_of(partial(force_atlas, graph, communities), repeats)
        print(f"Layout of {graph.n_nodes:,} nodes, {len(graph.weights):,} edges: {seconds:.2f} s")


if __name__ == "__main__":
    for section in (scaling, figures, layout):
        if section.__name__ in sys.argv[1:] or not sys.argv[1:]:
            section()
