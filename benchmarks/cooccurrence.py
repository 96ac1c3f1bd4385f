"""Word maps: speed against the usual libraries, planted truths, and how honest the regions are.

python benchmarks/cooccurrence.py [speed] [planted] [noise]
"""

import sys
import time
from pathlib import Path

from harness import SCRATCH, Case, corpus_folder, time_command, time_python

WORDS = """love heart death life god church money house door window father mother child wife husband
    friend letter book night morning light fire water sea garden road horse king war law eyes face
    hand voice smile tears fear hope truth soul mind world country town school work marriage doctor
    dinner time""".split()  # noqa: SIM905


def texts(size):
    if size != "large":
        return corpus_folder("sotu40" if size == "small" else "english100")
    folder = SCRATCH / "english100-ten-times"
    if not folder.exists():
        folder.mkdir()
        for path in texts("usual").glob("*.txt"):
            for copy in range(10):
                (folder / f"{path.stem}_{copy}.txt").hardlink_to(path)
    return folder


def vocabulary_file():
    path = SCRATCH / "fifty-words.txt"
    SCRATCH.mkdir(exist_ok=True)
    path.write_text("\n".join(WORDS))
    return path


def arguments(size):
    return ["cooccur", texts(size), "--vocabulary", vocabulary_file()]


def call(size):
    import stylonet as sn

    return sn.cooccur(texts(size), vocabulary=WORDS)


def read_plainly(size):
    return (path.read_text("utf-8", "replace") for path in sorted(texts(size).glob("*.txt")))


def count_plainly(size):
    """A regex sentence split and CountVectorizer."""
    import re

    from sklearn.feature_extraction.text import CountVectorizer

    sentences = (each for text in read_plainly(size) for each in re.split(r"[.!?]+", text))
    present = CountVectorizer(vocabulary=WORDS, binary=True).transform(sentences)
    return (present.T @ present).toarray()


def scale_plainly(table, **options):
    from sklearn.manifold import MDS

    scaling = MDS(2, metric_mds=False, metric="precomputed", random_state=0, **options)
    return scaling.fit_transform(table)


def baseline(size):
    import numpy as np
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    joint = count_plainly(size)
    own = joint.diagonal()
    table = 1 - joint / np.maximum(own[:, None] + own - joint, 1)
    np.fill_diagonal(table, 0)
    trees = [linkage(squareform(table), method) for method in ("complete", "single")]
    return trees, scale_plainly(table, init="random", n_init=4)


def draft_arguments(size):
    return ["vocabulary", texts(size)]


def draft_call(size):
    import stylonet as sn

    return sn.draft_vocabulary(texts(size))


def draft_baseline(size):
    """Only the commonest words outside a stop list: no bursts, forms or phrases."""
    from sklearn.feature_extraction.text import CountVectorizer

    return CountVectorizer(stop_words="english", max_features=40).fit(read_plainly(size))


CASES = [
    Case("cooccur", arguments, call, baseline),
    Case("vocabulary", draft_arguments, draft_call, draft_baseline),
]


def stress_of(points, table):
    """Stress-1 with primary ties, worked out the same way for every program's map."""
    import numpy as np
    from scipy.optimize import isotonic_regression
    from scipy.spatial.distance import pdist, squareform

    distances = pdist(points)
    distances = distances[np.lexsort((distances, squareform(table)))]
    return np.linalg.norm(distances - isotonic_regression(distances).x) / np.linalg.norm(distances)


def speed():
    from stylonet.numerics.ordination import nonmetric_mds

    root = str(Path(__file__).parent)
    script = f"import sys; sys.path.insert(0, {root!r}); import cooccurrence as b; b."
    plain = time_python("-c", script + "count_plainly('usual')", repeats=1)
    print(f"english100, 50 entries. Regex split and CountVectorizer, counts only: {plain}")
    for name, timing in {
        "cooccur in Python": time_python("-c", script + "call('usual')"),
        "cooccur --no-figures": time_command(*arguments("usual"), "--no-figures"),
        "cooccur with figures and page": time_command(*arguments("usual")),
    }.items():
        print(f"  {name}: {timing}, {plain.seconds / timing.seconds:.1f} times as fast")
    table = call("usual").layout.dissimilarities
    for name, scale in {
        "stylonet, 21 starts": lambda: nonmetric_mds(table).points,
        "stylonet, classical start": lambda: nonmetric_mds(table, restarts=0).points,
        "scikit-learn, 4 random starts": lambda: scale_plainly(table, init="random", n_init=4),
        "scikit-learn, classical start": lambda: scale_plainly(table, init="classical_mds"),
    }.items():
        seconds = []
        for _ in range(7):
            start = time.perf_counter()
            points = scale()
            seconds.append(time.perf_counter() - start)
        print(f"Scaling, {name}: {min(seconds):.3f} s, stress {stress_of(points, table):.4f}")


def planted(trials=100):
    import numpy as np
    from scipy.stats import ortho_group

    from stylonet.numerics.ordination.pindis import pindis
    from stylonet.numerics.ordination.procrustes import normed

    def unit(rows):
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    rng = np.random.default_rng(0)
    for m in (2, 3):
        errors, singled = [], []
        for _ in range(trials):
            z, turns = normed(rng.normal(size=(12, m))), ortho_group.rvs(m, 4, random_state=rng)
            axes, vectors = rng.uniform(0.4, 2, (4, m)), rng.uniform(0.4, 2, (4, 12))
            origins = rng.normal(0, 0.2, (4, m))
            p0, p1, p3, p4 = (
                pindis(maps @ turns, z, fixed_axes=True)
                for maps in (
                    z,
                    z * axes[:, None],
                    z * vectors[..., None],
                    (z - origins[:, None]) * vectors[..., None],
                )
            )
            gaps = (
                p0.maps - z,
                unit(p1.weights) - unit(axes),
                unit(p3.vector_weights) - unit(vectors),
                p4.origins - origins,
            )
            errors.append([abs(gap).max() for gap in gaps])
            maps, word = z + rng.normal(0, 0.01, (4, 12, m)), rng.integers(12)
            maps[0, word] = np.linalg.svd(z[None, word])[2][1] * np.linalg.norm(z[word])
            found = pindis(maps @ turns)
            singled.append([found.cosines.argmin() == word, found.shifts().argmax() == word])
        recovered = (np.array(errors) < 1e-6).sum(0)
        print(f"{m}-D, of {trials}: rotations, P1, P3 and P4 within 1e-6: {recovered}")
        print(f"  a word turned by 90 degrees: lowest cosine, largest shift: {np.sum(singled, 0)}")


def noise(trials=100):
    """Two groups drawn from the same novels differ only by noise. The whole map is the truth."""
    from dataclasses import replace

    import numpy as np

    from stylonet._core.resampling import p_values
    from stylonet.numerics.ordination.pindis import gain_p_values
    from stylonet.numerics.ordination.procrustes import procrustes
    from stylonet.wordmaps.comparison import compare
    from stylonet.wordmaps.joint import PartCounts

    whole, rng = call("usual"), np.random.default_rng(0)
    counts = PartCounts(whole.occurrences, whole.occurrences.text_units)
    covered, alarms = [], []
    for trial in range(trials):
        groups = dict(zip("ab", rng.integers(100, size=(2, 20)), strict=True))
        settings = replace(whole.settings, seed=trial, simulations=59, bootstrap=59)
        found = compare(whole.occurrences, counts, groups, None, settings)
        gaps = procrustes(whole.layout.scaling.points, found.pindis.maps)[0] - found.pindis.maps
        covered.append(
            (gaps * np.linalg.solve(found.regions, gaps[..., None])[..., 0]).sum(-1) <= 1
        )
        if found.noise is None:
            continue
        fits, simulated = found.pindis.fits.mean(0), found.noise.mean(1)
        p = [found.differences.entry_p.min(), p_values(-fits, -simulated)[0]]
        alarms.append(np.append(p, gain_p_values(fits, simulated)[1:]) <= 0.05)
    print(f"The 95% regions hold the true place for {np.mean(covered):.1%} of the words.")
    print(f"False alarms of {len(alarms)} (any word, P0, gains of P1 to P4): {np.sum(alarms, 0)}")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("speed", "planted", "noise"):
        {"speed": speed, "planted": planted, "noise": noise}[part]()
