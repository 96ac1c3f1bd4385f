from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import stylonet as sn
from stylonet.authorship.calibration import Calibration, Trials
from stylonet.authorship.classifiers import fit_classifier
from stylonet.authorship.discriminant import _solve
from stylonet.authorship.known import KnownWorks
from stylonet.authorship.method import Method
from stylonet.authorship.model import Model
from stylonet.authorship.passages import whole_texts
from stylonet.authorship.rolling import viterbi
from stylonet.authorship.settings import ModelSettings
from stylonet.authorship.stream import HeldStream

SETTINGS = ModelSettings(mfw=200)


def stream_of(texts):
    return HeldStream.read(sn.read_corpus(texts), SETTINGS)


def spelled(text):
    stream = stream_of({"t": text})
    return [stream.tokens[at] for at in stream.ids]


def test_typography_does_not_change_the_tokens():
    expected = ["well", "…", "it", "'", "s", "-", "so", "!", "'", "yes", "."]
    assert spelled('"Well... it\'s--_so_!!" Yes.') == expected
    assert spelled("“Well… it’s — so!” * * * Yes.") == expected
    assert spelled("«Well . . . it’s – [so]!» Yes.") == expected


@given(
    st.lists(st.lists(st.sampled_from("abcde"), min_size=1, max_size=30), min_size=1, max_size=4)
)
def test_counts_match_a_plain_count(texts):
    step = sn.MostFrequentWords(3, pairs=4, scale="percent")
    values = step.fit_transform([" ".join(words) + "," for words in texts])
    for row, words in zip(values, texts, strict=True):
        tokens = [*words, ","]
        counts = Counter(tokens) + Counter(map(" ".join, pairwise(tokens)))
        expected = [100 * counts[name] / len(words) for name in step.get_feature_names_out()]
        assert row == pytest.approx(expected)


def test_one_books_name_ranks_below_a_rarer_word_of_all_books():
    texts = ["the emma " * 9 + "upon"] + ["the the the upon"] * 5
    assert list(sn.MostFrequentWords(2, pairs=0).fit(texts).get_feature_names_out()) == [
        "the",
        "upon",
    ]


def test_root_frequencies_do_not_drift_with_length(write):
    step = sn.MostFrequentWords(500, pairs=0).fit([write(0, n, 2000) for n in range(20)])
    long, short = (step.transform([write(0, at, n) for at in range(20, 60)]) for n in (2000, 250))
    assert short.mean() == pytest.approx(long.mean(), rel=0.03)


@given(st.integers(1, 3000), st.integers(1, 700), st.floats(0.1, 1))
def test_windows_cover_a_text(n_words, size, share):
    step = max(1, int(size * share))
    windows, _ = whole_texts(stream_of({"t": "a " * n_words})).windows(size, step)
    assert (windows.firsts[0], windows.lasts[-1]) == (0, n_words)
    assert set(windows.lengths) == {min(size, n_words)}
    assert all(0 < gap <= step for gap in np.diff(windows.firsts))


@pytest.mark.parametrize("name", ["whitened", "cosine-delta", "svm"])
def test_nothing_of_a_held_out_fold_enters_the_model(few, write, name):
    def learned(texts):
        known, _ = KnownWorks.read(sn.read_corpus(texts), SETTINGS)
        rest, _ = next(known.splits(known.ranks))
        model = Model.fit(rest, Method.of(name, SETTINGS))
        return model.features.labels(), model.score(rest.works)

    other_fold = {f"A{at:02}_0": write(50, at, 9000)[::-1] for at in range(4)}
    (words, scores), (other_words, other_scores) = learned(few), learned(few | other_fold)
    assert words == other_words
    np.testing.assert_array_equal(scores, other_scores)


def test_evaluation_cannot_learn_authors_who_share_nothing_between_works(write):
    texts = {f"A{a}_{work}": write(10 * a + work, 0, 4000) for a in range(8) for work in range(3)}
    [row] = sn.evaluate(texts, method="whitened", lengths=1000, mfw=200).accuracies
    assert row.accuracy < 0.4  # chance is 1/8; any leak gives about 1


def test_samples_of_one_work_are_held_out_together(write):
    rows = [
        {"name": f"A{a}_{n}", "work": f"{a}{n // 3}", "text": write(10 * a + n // 3, n, 1500)}
        for a in range(8)
        for n in range(9)
    ]
    [row] = sn.evaluate(rows, method="whitened", lengths=1000, mfw=200).accuracies
    assert row.works == 24 and row.accuracy < 0.4


@pytest.mark.parametrize("shape", [(8, 30), (30, 8)])
def test_both_ways_of_solving_agree_with_the_inverse(shape):
    rng = np.random.default_rng(0)
    rows, targets = rng.normal(size=shape), rng.normal(size=(shape[1], 3))
    expected = np.linalg.inv(rows.T @ rows + 2 * np.eye(shape[1])) @ targets
    np.testing.assert_allclose(_solve(rows, targets, 2), expected, atol=1e-12)


def test_whitening_sees_through_shared_variation_that_defeats_delta():
    rng = np.random.default_rng(0)
    means, mood = rng.normal(0, 0.5, (4, 60)), rng.normal(size=(5, 60))
    authors = np.tile(np.arange(4), 60)
    values = means[authors] + rng.normal(0, 3, (240, 5)) @ mood + rng.normal(size=(240, 60))
    whitened, delta = (
        each.fit(values[:160], authors[:160]).score(values[160:], authors[160:])
        for each in (sn.WhitenedClassifier(0.02), sn.DeltaClassifier())
    )
    assert whitened > 0.9 > 0.6 > delta


@pytest.mark.parametrize(
    ("distance", "metric", "scaled"),
    [
        ("delta", "cityblock", True),
        ("cosine-delta", "cosine", True),
        ("argamon", "euclidean", True),
        ("canberra", "canberra", False),
    ],
)
def test_delta_matches_scipy_with_the_known_rows_scale(distance, metric, scaled):
    rng = np.random.default_rng(0)
    known, asked = rng.random((5, 20)), 3 * rng.random((4, 20))
    found = -sn.DeltaClassifier(distance).fit(known, list("abcde")).decision_function(asked)
    if scaled:
        known, asked = ((x - known.mean(0)) / known.std(0, ddof=1) for x in (known, asked))
    words = 20 if distance in ("delta", "argamon") else 1
    np.testing.assert_allclose(found, cdist(asked, known, metric) / words)


def test_centroids_and_bayes_match_scikit_learn():
    rng = np.random.default_rng(0)
    authors = np.repeat(np.arange(3), 10)
    values = rng.random((3, 15))[authors] + rng.random((30, 15))

    def weights(name):
        return fit_classifier(Method.of(name, SETTINGS), values.copy(), *[authors] * 3).weights.T

    centroids = NearestCentroid(shrink_threshold=1).fit(values, authors)
    within = centroids.within_class_std_dev_
    expected = centroids.centroids_ / (within + np.median(within)) ** 2
    np.testing.assert_allclose(weights("nsc"), expected - expected.mean(axis=0), atol=1e-9)
    logs = MultinomialNB(alpha=values.mean(axis=0)).fit(values, authors).feature_log_prob_
    np.testing.assert_allclose(weights("naive-bayes"), logs - logs.mean(axis=0), atol=1e-9)


@pytest.mark.parametrize("level", [0.01, 0.05, 0.2])
def test_the_bar_and_the_confidence_fit_known_distributions(level):
    rng, n = np.random.default_rng(0), 20_000
    lead_gaps = np.column_stack([np.zeros(n), -np.ones(n)])
    own = Trials(rng.normal(3, 1, n), np.ones(n, bool), np.ones(n), lead_gaps)
    outsiders = Trials(rng.normal(0, 1, n), np.zeros(n, bool), np.ones(n), lead_gaps)
    bar = Calibration.of(2000, own, outsiders, 30, level)
    assert bar.outsiders_accepted == pytest.approx(level, rel=0.2)
    assert (bar.slope, bar.intercept) == pytest.approx((3, -4.5), rel=0.1)  # the true log odds


@given(st.integers(0, 1000), st.floats(0, 3))
def test_the_smoothed_path_is_the_best_of_all_paths(seed, cost):
    support = np.random.default_rng(seed).normal(size=(5, 3))

    def worth(path):
        return support[range(5), path].sum() - cost * np.count_nonzero(np.diff(path))

    best = max(map(worth, product(range(3), repeat=5)))
    assert worth(viterbi(support, cost)) == pytest.approx(best)


@pytest.mark.parametrize("estimator", ["WhitenedClassifier", "DeltaClassifier"])
def test_classifiers_pass_scikit_learns_checks(estimator):
    check_estimator(getattr(sn, estimator)(), on_skip=None)


@pytest.mark.parametrize(
    ("scale", "classifier"), [("root", "WhitenedClassifier"), ("percent", "DeltaClassifier")]
)
def test_estimators_work_in_a_pipeline(few, scale, classifier):
    pipeline = make_pipeline(sn.MostFrequentWords(100, scale=scale), getattr(sn, classifier)())
    authors, works = zip(*(name.split("_") for name in few), strict=True)
    scores = cross_val_score(pipeline, list(few.values()), authors, groups=works, cv=GroupKFold(3))
    assert scores.tolist() == [1, 1, 1]
