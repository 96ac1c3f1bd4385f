"""How well each estimator recovers simulated positions, and what it makes of irish30.

Run: python benchmarks/scaling_accuracy.py [wordshoal] [wordfish] [irish30]
"""

import sys
from contextlib import suppress

import numpy as np
from harness import SHARED
from scaling_simulation import as_corpus, recovery, simulate_counts, simulate_debates, standardise

import stylonet as sn

SEED = 2016  # no prior or other setting was chosen on these draws
RUNS = 20

DEBATES = {
    "60 speakers, 20 debates of 15": {},
    "Little noise": {"noise": 0.1},
    "Much noise": {"noise": 1.2},
    "Sparse: 70 speakers, 10 debates of 12": {"speakers": 70, "debates": 10, "size": 12},
    "Small debates: 30 speakers, 40 of 4": {"speakers": 30, "debates": 40, "size": 4},
    "A committee: 10 speakers, 6 debates": {"speakers": 10, "debates": 6, "size": 10},
    "All 20 speak in 30 debates": {"speakers": 20, "debates": 30, "size": 30},
    "Half of the debates off the scale": {"off_topic": 0.5},
    "Some speakers erratic, some rare": {"uneven": True},
    "Two parties": {"parties": True},
    "Members come and go": {"turnover": True, "speakers": 75, "debates": 25, "size": 10},
    "Speeches of 80 words": {"length": 80},
    "Words in bursts, a few very strong": {"bursts": 0.4, "tails": True},
}
TEXTS = {
    "12 texts of 1,000 words": (12, {"spread": 0.3}),
    "20 texts, far apart": (20, {"length": 3000, "spread": 1.0}),
    "150 texts of 40 words": (150, {"length": 40, "spread": 0.5}),
    "20 texts, a few very strong words": (20, {"spread": 0.5, "tails": True}),
    "20 texts, words in bursts": (20, {"bursts": 0.3}),
    "20 texts, strong bursts": (20, {"length": 3000, "spread": 0.3, "bursts": 1.0}),
    "20 texts, from calm to bursty": (20, {"length": 3000, "bursts": np.geomspace(0.05, 1.5, 20)}),
    "20 texts, words repeated in runs": (20, {"length": 3000, "spread": 0.3, "repeats": 1.5}),
    "14 texts, each with a topic of its own": (14, {"length": 3000, "spread": 0.3, "topics": 0.1}),
}


def compare(title, simulate):
    ours, theirs = [], []
    for run in range(RUNS):
        corpus, truth, options = simulate(np.random.default_rng([SEED, run]))
        ours.append(recovery(sn.scale(corpus, **options), truth))
        with suppress(sn.InputError):  # R's steps can overflow
            theirs.append(recovery(sn.scale(corpus, **options, estimator="quanteda"), truth))
    if len(theirs) < RUNS:
        title += f" (R's overflows in {RUNS - len(theirs)})"
    (our_r, our_cover), (their_r, their_cover) = np.mean(ours, axis=0), np.mean(theirs, axis=0)
    cells = f"{our_r:.3f} | {their_r:.3f} | {our_cover:.1%} | {their_cover:.1%}"
    print(f"| {title} | {cells} |", flush=True)


def wordshoal():
    for title, regime in DEBATES.items():

        def simulate(random, regime=regime):
            counts, debates, speakers, truth = simulate_debates(random, **regime)
            return as_corpus(counts, debate=debates, speaker=speakers), truth, {"debate": "debate"}

        compare(title, simulate)


def wordfish():
    for title, (size, regime) in TEXTS.items():

        def simulate(random, size=size, regime=regime):
            truth = standardise(random.normal(size=size))
            return as_corpus(simulate_counts(random, truth, **regime)), truth, {}

        compare(title, simulate)


def irish30():
    from sklearn.metrics import roc_auc_score

    folder = SHARED / "reference" / "scaling"
    corpus = sn.read_corpus(
        folder / "irish30_counts.csv.gz", metadata=folder / "irish30_speeches.csv"
    )
    for name in ("default", "quanteda"):
        for speaker in ("author", "member_id"):
            options = {"speaker": speaker, "party": "in_coalition", "high": "in_coalition=1"}
            table = sn.scale(corpus, debate="debate", estimator=name, **options).positions
            governing, positions = table["in_coalition"], table["position"]
            print(
                f"{name}, speakers by {speaker}: r = {positions.corr(governing):.2f}, "
                f"AUC = {roc_auc_score(governing, positions):.2f}, "
                f"median se = {table['se'].median():.2f}"
            )


if __name__ == "__main__":
    print("| Simulation | r, default | r, R's | Coverage, default | Coverage, R's |")
    for part in (wordshoal, wordfish, irish30):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part()
