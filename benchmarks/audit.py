"""Support and the audit: what they separate, how often they cry wolf, and what they cost.

python benchmarks/audit.py [support] [speed] [planted] [random]; by default the first two.
"""

import re
import sys
import time
from dataclasses import replace

from harness import Case, corpus_folder
from made_corpora import folder_of

AMERICAN = {
    r"\b(col|hon|fav|lab|neighb|hum|parl|behavi|endeav|harb|vap|vig|rum|splend)our": r"\1or",
    r"\bgrey\b": "gray",
    r"\b(to|after|back|for)wards\b": r"\1ward",
}
OLD = {r"\band\b": "et", r"\bhas\b": "hath", r"\bdoes\b": "doth", r"(?<=\w)v(?=\w)": "u"}


def shuffled_corpus(corpus, rng):
    """The same words and lengths, with the words dealt out at random."""
    import numpy as np

    from stylonet.text.tokenizer import Tokenizer

    texts = [list(map(sys.intern, Tokenizer().words(corpus.read(at)))) for at in range(len(corpus))]
    words = rng.permutation(np.array([word for text in texts for word in text], object))
    parts = np.split(words, np.cumsum(list(map(len, texts)))[:-1])
    return {name: " ".join(part) for name, part in zip(corpus.names, parts, strict=True)}


def support():
    import numpy as np

    import stylonet as sn

    for name in ("english100", "polish100"):
        corpus = sn.read_corpus(corpus_folder(name))
        shuffled = shuffled_corpus(corpus, np.random.default_rng(0))
        for label, texts in ((name, corpus), (f"{name}, shuffled", shuffled)):
            network = sn.consensus_network(texts, bootstrap=200)
            authors, graph = np.array(network.node_columns["author"]), network.graph
            same = authors[graph.sources] == authors[graph.targets]
            shares = np.array(network.edge_columns["support"])
            print(
                f"{label}: mean support {shares[same].mean():.2f} within authors, "
                f"{shares[~same].mean():.2f} between; "
                f"{(shares >= 0.9).sum()} of {len(shares)} links at 0.9 or more"
            )


def planted():
    import numpy as np

    import stylonet as sn

    corpus = sn.read_corpus(corpus_folder("english100"))
    texts = [corpus.read(at) for at in range(len(corpus))]
    for label, rules in (("American spelling", AMERICAN), ("old spelling", OLD)):
        respelled = texts
        for pattern, spelling in rules.items():
            respelled = [re.sub(pattern, spelling, text) for text in respelled]
        for seed in range(5):
            half = (np.random.default_rng(seed).permutation(len(texts)) % 2).tolist()
            mixed = [(texts, respelled)[side][at] for at, side in enumerate(half)]
            mixed = sn.read_corpus(dict(zip(corpus.names, mixed, strict=True)))
            mixed = replace(mixed, metadata={**mixed.metadata, "edition": tuple(half)})
            [test] = (test for test in sn.audit(mixed).tests if test.column == "edition")
            print(f"{label}, half {seed}: {test.finding}")


def random(n_columns=400):
    import numpy as np

    import stylonet as sn

    rng = np.random.default_rng(0)
    for name, corpus in (
        ("polish100", sn.read_corpus(corpus_folder("polish100"))),
        ("addresses", sn.demo_corpus()),
    ):
        authors = np.unique(corpus.column("author"), return_inverse=True)[1]
        for level, units in (("text", np.arange(len(corpus))), ("author", authors)):
            for kind, draw in (
                ("three categories", lambda n: rng.choice(list("abc"), n, p=[0.6, 0.3, 0.1])),
                ("a number", rng.standard_normal),
            ):
                columns = {
                    f"random {at}": tuple(draw(units.max() + 1)[units].tolist())
                    for at in range(n_columns)
                }
                labelled = replace(corpus, metadata={"author": corpus.column("author"), **columns})
                tests = sn.audit(labelled, permutations=399).confounds
                tests = tests[tests.column.str.startswith("random")]
                print(
                    f"{name}, {kind} for each {level}: flagged {tests.flagged.mean():.1%}; "
                    f"p < 0.05 in {(tests.p < 0.05).mean():.1%}, "
                    f"with the author fixed {(tests.p_author_fixed < 0.05).mean():.1%}"
                )


def speed():
    import stylonet as sn
    from stylonet.stylometry.network.bootstrap import link_support

    folder = corpus_folder("english100")
    for size in (None, 7000):
        network = sn.consensus_network(folder, sample_size=size)
        start = time.perf_counter()
        link_support(network.table, network.graph, replace(network.settings, bootstrap=200))
        print(f"200 replicates, {len(network.names):,} texts: {time.perf_counter() - start:.2f} s")


def call(size):
    import stylonet as sn

    return sn.audit(folder_of(size)).findings


def baseline(size):
    """The same sweep and the tests of the links, with scikit-learn, SciPy and igraph."""
    import igraph
    import numpy as np
    from scipy.spatial.distance import pdist, squareform
    from scipy.stats import rankdata
    from sklearn.feature_extraction.text import CountVectorizer

    paths = sorted(folder_of(size).glob("*.txt"))
    texts = [path.read_text("utf-8", "replace") for path in paths]
    halves = [half for t in texts for half in (t[: len(t) // 2], t[len(t) // 2 :])]
    counts = CountVectorizer(token_pattern=r"[^\W\d_]+").fit_transform(halves)
    totals = np.asarray(counts.sum(axis=1))
    counts = counts[:, np.argsort(-np.asarray(counts.sum(axis=0)).ravel())[:5000]].toarray()
    whole, lengths = counts[::2] + counts[1::2], totals[::2] + totals[1::2]
    rng, shares = np.random.default_rng(0), whole / lengths

    def z(values):
        return (values - values.mean(axis=0)) / (values.std(axis=0) + 1e-12)

    def network(values, metric="cityblock", sizes=range(100, 1001, 100)):
        weights = np.zeros((len(values), len(values)))
        for m in sizes:
            distances = squareform(pdist(values[:, :m], metric))
            np.fill_diagonal(distances, np.inf)
            weights[np.arange(len(values))[:, None], distances.argsort(axis=1)[:, :3]] += [3, 2, 1]
        graph = igraph.Graph.Weighted_Adjacency(weights + weights.T, "undirected")
        graph.community_leiden("modularity", "weight")
        return weights

    base, sample = network(z(shares)), np.minimum(1, np.quantile(lengths, 0.1) / lengths)
    kept = [
        (variant > 0)[base > 0]
        for variant in (
            network(z(shares), "cosine"),
            network(z(shares) * np.linspace(1, -4, shares.shape[1])),
            network(z(shares), "euclidean"),
            network(np.sqrt(shares)),
            network(shares, "braycurtis"),
            *(network(z(shares), sizes=[m]) for m in (100, 250, 500, 1000, 2000)),
            *(network(z(shares[:, (whole > 0).mean(axis=0) >= c])) for c in (0.25, 0.5, 0.75)),
            *(network(z(counts[at::2] / totals[at::2])) for at in (0, 1)),
            network(z(rng.binomial(whole, sample) / lengths / sample)),
        )
    ]
    a, b = np.nonzero(base)
    authors = np.unique([path.stem.split("_")[0] for path in paths], return_inverse=True)[1]
    ranks, words = z(rankdata(lengths)), z(np.sqrt(shares[:, :1000]))
    shuffles = []
    for _ in range(999):
        named, free, within = rng.permutation(authors), rng.permutation(ranks), ranks.copy()
        within[np.argsort(authors)] = ranks[np.lexsort((rng.random(len(ranks)), authors))]
        alike = [base[a, b] @ (each[a] * each[b]) for each in (free, within)]
        shuffles.append((base[a, b] @ (named[a] == named[b]), *alike, np.abs(within @ words).max()))
    return kept, shuffles


CASES = [Case("audit", lambda size: ["audit", folder_of(size)], call, baseline)]

if __name__ == "__main__":
    for part in sys.argv[1:] or ("support", "speed"):
        globals()[part]()
