"""Texts and debates with known positions."""

import numpy as np


def standardise(values):
    return (values - values.mean()) / values.std(ddof=1)


def simulate_counts(
    random,
    positions,
    words=2000,
    length=1000,
    spread=0.4,
    bursts=0,
    tails=False,
    topics=0,
    repeats=0,
):
    """A sparse table of Zipfian words, with `spread` the standard deviation of their weights.

    Each expected count is multiplied by gamma noise of variance `bursts`, which may be given for
    each text. With `repeats`, a count's variance is its mean times 1 + that, at any length. With
    `tails`, weights follow Student's t, and are smaller for the commonest words. With `topics`,
    each text spends about that share of its words on twenty uncommon words of its own choosing.
    """
    from scipy import sparse

    ranks = np.arange(words)
    weights = spread * random.normal(size=words)
    if tails:
        weights = spread * random.standard_t(4, words) / 2**0.5 * np.minimum(1, 0.3 + ranks / 200)
    rows = []
    for position, burst in np.broadcast(positions, bursts):
        rates = np.exp(weights * position) / (ranks + 3)
        rates *= length * random.lognormal(0, 0.6) / rates.sum()
        if topics:
            own = random.choice(ranks[100:], 20, replace=False)
            rates[own] += topics * rates.sum() * random.exponential(1 / 20, 20)
        if burst:
            rates *= random.gamma(1 / burst, burst, words)
        if repeats:
            rates = random.gamma(rates / repeats, repeats)
        rows.append(sparse.csr_array(random.poisson(rates)[None].astype(float)))
    return sparse.vstack(rows, format="csr")


def simulate_debates(
    random,
    speakers=60,
    debates=20,
    size=15,
    noise=0.5,
    off_topic=0.0,
    uneven=False,
    parties=False,
    turnover=False,
    **texts,
):
    """Counts, each speech's debate and speaker, and the speakers' true positions.

    `off_topic` is the share of debates that ignore the positions. With `uneven`, some speakers are
    far noisier than others, and some speak far more often. With `turnover`, each debate draws on
    the third of the speakers who are in office at its time.
    """
    from scipy import sparse

    truth = random.normal(size=speakers)
    if parties:
        truth = 0.35 * truth + np.where(random.random(speakers) < 0.45, 1, -1)
    truth = standardise(truth)
    erratic = random.gamma(2, 0.5, speakers) ** -0.5 if uneven else np.ones(speakers)
    activity = random.lognormal(0, 1, speakers) if uneven else np.ones(speakers)
    tables, debate_of, speaker_of = [], [], []
    for debate in range(debates):
        chances = activity.copy()
        if turnover:
            since = np.arange(speakers) - debate / debates * speakers * 2 / 3
            chances *= (since >= 0) & (since <= speakers / 3)
        count = min(max(2, random.poisson(size)), np.count_nonzero(chances))
        present = random.choice(speakers, count, replace=False, p=chances / chances.sum())
        loading = 0 if random.random() < off_topic else random.uniform(0.5, 1.5)
        stances = loading * truth[present] + noise * erratic[present] * random.normal(size=count)
        stances = stances if loading else standardise(stances)
        tables.append(simulate_counts(random, stances, **{"words": 1000, "length": 600} | texts))
        debate_of += [debate] * count
        speaker_of += present.tolist()
    return sparse.vstack(tables, format="csr"), np.array(debate_of), np.array(speaker_of), truth


def as_corpus(counts, **columns):
    """The table as a corpus, with these columns of metadata. Text i is named t00000i."""
    from stylonet.corpus import Corpus, WordTable

    names = tuple(f"t{row:06}" for row in range(counts.shape[0]))
    words = tuple(f"w{column}" for column in range(counts.shape[1]))
    metadata = {key: tuple(np.asarray(cells).tolist()) for key, cells in columns.items()}
    return Corpus(names, {"author": names} | metadata, table=WordTable(words, counts, False))


def recovery(scale, truth):
    """The correlation with the truth, and the share of 95% intervals that hold it."""
    table = scale.arrays["positions"]
    truth = standardise(truth[[int(name.lstrip("t")) for name in table["name"]]])
    correlation = np.corrcoef(table["position"], truth)[0, 1]
    truth *= np.sign(correlation)
    return abs(correlation), np.mean((table["lower"] <= truth) & (truth <= table["upper"]))
