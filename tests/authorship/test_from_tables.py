"""Attribution and evaluation from tables, against plain NumPy."""

import numpy as np
import pandas as pd
import pytest

import stylonet as sn

WORDS = [a + b for a in "bdfgk" for b in "aeiou"]


def tables(seed=0):
    """Percentages of 25 words: four works by each of three authors, and five questioned texts."""
    random = np.random.default_rng(seed)
    rates = np.linspace(4, 1, len(WORDS)) * random.uniform(0.9, 1.1, (3, len(WORDS)))
    rows = rates[np.arange(17) % 3] * random.uniform(0.8, 1.2, (17, len(WORDS)))
    names = [f"{'ABC'[n % 3]}_{n:02}" for n in range(12)] + [f"X_{n}" for n in range(5)]
    frame = pd.DataFrame(rows, pd.Index(names, name="name"), WORDS)
    frame = frame[frame[:12].sum().sort_values(ascending=False).index]
    return frame[:12].sort_index(), frame[12:]


def delta(known, asked):
    """Each questioned row's distance to each author's nearest row."""
    z, asked_z = (((each - known.mean()) / known.std()).to_numpy() for each in (known, asked))
    distances = pd.DataFrame(np.abs(z[:, None] - asked_z).mean(axis=2), known.index, asked.index)
    return distances.groupby(lambda name: name[0]).min().T


def texts():
    random = np.random.default_rng(1)
    rates = random.dirichlet(np.full(len(WORDS), 9), 3)
    return {
        f"{'ABC'[n % 3]}_{n}": " ".join(random.choice(WORDS, 1200, p=rates[n % 3])) + " " + "z" * n
        for n in range(1, 10)
    }


@pytest.mark.parametrize("seed", range(4))
def test_delta_is_that_of_numpy(seed):
    known, asked = tables(seed)
    result = sn.attribute(known, asked[asked.columns[::-1]], method="delta", mfw=12)
    expected = delta(known.iloc[:, :12], asked.iloc[:, :12])
    found = result.candidates.pivot(index="name", columns="candidate", values="distance")
    np.testing.assert_allclose(found, expected)
    assert result.to_frame().candidate.tolist() == expected.idxmin(axis=1).tolist()


@pytest.mark.parametrize("seed", range(4))
def test_the_evaluation_is_that_of_numpy(seed):
    known, _ = tables(seed)
    folds, right = np.arange(12) % 4 % 3, []
    for fold in range(3):
        nearest = delta(known[folds != fold], known[folds == fold]).idxmin(axis=1)
        right += [name[0] == author for name, author in nearest.items()]
    result = sn.evaluate(known, method="delta")
    assert result.to_frame().accuracy[0] == round(np.mean(right), 4)
    assert np.trace(result.confusions) == sum(right)


@pytest.mark.parametrize("method", [None, "knn", "svm", "nsc", "naive-bayes", "minmax"])
def test_no_confidence_or_trial_is_claimed(method, tmp_path):
    corpus = texts()
    asked = {"X": corpus.pop("B_4")}
    result = sn.attribute(sn.count_words(corpus), asked, method=method)
    assert result["X"].candidates[0] == "B"
    assert not result["X"].accepted
    assert np.isnan(result["X"].confidences).all()
    assert not {"accepted", "confidence", "trials"} & set(result.to_frame())
    assert "No trials were run" in result.methods()
    assert result.save(tmp_path / "out") == ("attributions.csv", "candidates.csv", "methods.txt")


def test_every_form_of_the_same_counts_gives_the_same_distances():
    corpus = texts()
    asked = {"X": corpus.pop("B_4")}
    counts, table = sn.count_words(corpus), sn.frequency_table(corpus, mfw=20)
    expected = sn.attribute(counts, asked, mfw=20).scores
    for known in (table, table.to_frame(), counts.to_frame()):
        for unknown in (asked, sn.count_words(asked)):
            np.testing.assert_allclose(sn.attribute(known, unknown, mfw=20).scores, expected)
    with pytest.raises(sn.InputError, match="differ in `ngram`"):
        sn.attribute(counts, sn.count_words(asked, ngram=2))
    assert sn.attribute(table, asked, culling=50).words == table.words


def test_counts_of_different_words_are_shares_of_those_that_both_have():
    known, asked = ((each * 100).round() for each in tables())
    shared = list(known.columns[3:])
    result = sn.attribute(known, asked[shared], method="delta")
    shares = (each[shared].div(each[shared].sum(axis=1), axis=0) for each in (known, asked))
    np.testing.assert_allclose(-result.scores[:, 0], delta(*shares).min(axis=1))
    assert "Not compared" in " ".join(result.notes)


def test_copies_and_parts_of_one_work_do_not_vouch_for_each_other():
    known, _ = tables()
    result = sn.attribute(known, known[:1].rename(index=lambda _: "X"), method="delta")
    assert result.to_frame().distance[0] == pytest.approx(
        delta(known[1:], known[:1]).min(axis=None)
    )
    twice = pd.concat([known, known.rename(index=lambda name: name + "b")])
    assert sn.evaluate(twice).accuracies[0][:6] == sn.evaluate(known).accuracies[0][:6]
    one_each = {name: text for name, text in texts().items() if name[-1] in "123"}
    samples = sn.frequency_table(one_each, sample_size=300)
    for table in (samples, samples.to_frame()):
        with pytest.raises(sn.InputError, match="No author has two works"):
            sn.evaluate(table)


def test_a_word_list_chooses_the_words_of_tables_and_of_texts():
    known, asked = tables()
    listed = ["ku", "BA", "fo"]
    result = sn.attribute(known, asked, method="delta", word_list=listed)
    words = ["ku", "ba", "fo"]
    np.testing.assert_allclose(-result.scores[:, 0], delta(known[words], asked[words]).min(axis=1))
    corpus = texts()
    result = sn.attribute(corpus, {"X": corpus["B_4"]}, word_list=[*listed, "never"])
    assert {each.word for each in result["X"].evidence} <= set(words)
    assert "The features were 3 words." in result.methods()
    assert "our own list" in sn.evaluate(corpus, word_list=listed, lengths=500).methods()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "whitened"}, "whitened method needs passages"),
        ({"pairs": 10}, "needs passages"),
        ({"false_acceptance": 1}, "needs passages"),
        ({"word_list": ["ba", "zzz"]}, "and not 'zzz'"),
    ],
)
def test_what_a_table_cannot_serve_is_refused(options, message):
    known, asked = tables()
    with pytest.raises(sn.InputError, match=message):
        sn.attribute(known, asked, **options)
    with pytest.raises(sn.InputError, match=message):
        sn.evaluate(known, **options)


def test_tables_that_cannot_be_compared_are_refused():
    known, asked = tables()
    with pytest.raises(sn.InputError, match="both as percentages"):
        sn.attribute(known, asked / 100)
    with pytest.raises(sn.InputError, match="no word in common"):
        sn.attribute(known, asked.add_suffix("x"))
    with pytest.raises(sn.InputError, match="at least 2 authors"):
        sn.attribute(known[:4], asked)
    with pytest.raises(sn.InputError, match="needs passages"):
        sn.evaluate(known, lengths=500)
