"""The baseline: a consensus network's edges alone, with scikit-learn and SciPy.

python benchmarks/plain_script.py FOLDER
"""

import sys
from collections import Counter
from pathlib import Path


def frequencies(folder, n_words=1000):
    import numpy as np
    from sklearn.feature_extraction.text import CountVectorizer

    files = sorted(Path(folder).glob("*.txt"))
    vectorizer = CountVectorizer(input="filename", token_pattern=r"[^\W\d_]+")
    counts = vectorizer.fit_transform(files)
    top = np.argsort(-np.asarray(counts.sum(axis=0)).ravel(), kind="stable")[:n_words]
    values = counts[:, top].toarray() / np.asarray(counts.sum(axis=1)) * 100
    return [file.stem for file in files], vectorizer.get_feature_names_out()[top], values


def zscores(values):
    return (values - values.mean(axis=0)) / values.std(axis=0, ddof=1)


def edges(folder):
    import numpy as np
    from scipy.spatial.distance import pdist, squareform

    names, _, values = frequencies(folder)
    scores = zscores(values)
    weights = Counter()
    for size in range(100, 1001, 100):
        distances = squareform(pdist(scores[:, :size], "cityblock"))
        np.fill_diagonal(distances, np.inf)
        for source, nearest in enumerate(np.argsort(distances, axis=1)[:, :3].tolist()):
            for target, weight in zip(nearest, (3, 2, 1), strict=True):
                weights[names[source], names[target]] += weight
    return weights


if __name__ == "__main__":
    for (source, target), weight in edges(sys.argv[1]).items():
        print(source, target, weight, sep=",")
