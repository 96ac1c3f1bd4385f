import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse
from scipy.special import logsumexp, softmax

import stylonet as sn
from benchmarks import scaling_plain
from benchmarks.scaling_simulation import as_corpus, recovery, simulate_counts, standardise
from stylonet.scaling import bootstrap, wordfish
from stylonet.scaling.kernels.wordfish import new_series, tilted_moments
from stylonet.scaling.model import CountPatterns
from stylonet.scaling.result import write_scale

small_tables = arrays(
    float,
    st.tuples(st.integers(3, 7), st.integers(1, 8)),
    elements=st.sampled_from([0, 0, 1, 1, 2, 5, 40, 3000]),
    fill=st.nothing(),
)


def simulated(seed, texts=15, **options):
    random = np.random.default_rng(seed)
    truth = standardise(random.normal(size=texts))
    return simulate_counts(random, truth, **{"words": 600} | options), truth


def column(scale, name="position"):
    return scale.arrays["positions"][name]


@pytest.mark.parametrize("reach", [0.01, 1, 30, 500])
def test_series_give_the_sums_over_all_cells(reach):
    random = np.random.default_rng(0)
    x, offsets = random.normal(2, 1, 40), random.normal(0, 8, 40)
    slopes = random.normal(0, reach, 300)
    logs = offsets + np.outer(slopes, x)
    means = softmax(logs, axis=1) @ x
    expected = logsumexp(logs, axis=1), means, softmax(logs, axis=1) @ x**2 - means**2
    found = tilted_moments(x, offsets, slopes, new_series())
    np.testing.assert_allclose(found, expected, rtol=1e-12, atol=1e-11)


@given(small_tables)
def test_arranging_a_table_loses_nothing_and_ignores_order(cells):
    cells = cells + np.eye(*cells.shape)[:, :1] + (np.arange(cells.shape[1]) == 0)
    cells[0] += 1
    table = CountPatterns.of(sparse.csr_array(cells))
    np.testing.assert_array_equal(table.counts.toarray()[table.rows][:, table.columns], cells)
    assert len(table.copies) == np.unique(cells, axis=1).shape[1]
    mirrored = CountPatterns.of(sparse.csr_array(cells[::-1, ::-1]))
    np.testing.assert_array_equal(mirrored.counts.toarray(), table.counts.toarray())


@pytest.mark.parametrize("texts", [8, 130])
def test_quanteda_estimator_equals_the_dense_updates(texts):
    counts, _ = simulated(1, texts, words=200)
    found = column(sn.scale(as_corpus(counts), estimator="quanteda"))
    np.testing.assert_allclose(found, scaling_plain.wordfish(counts.toarray()), atol=1e-7)


@pytest.mark.parametrize(
    ("regime", "least_coverage"), [({"length": 400}, 0.9), ({"length": 1500, "bursts": 0.3}, 0.87)]
)
def test_default_recovers_the_truth_better_than_r_and_covers_it(regime, least_coverage):
    ours, theirs = [], []
    for seed in range(20):
        counts, truth = simulated(seed, **regime)
        result = sn.scale(as_corpus(counts))
        assert result.converged
        ours.append(recovery(result, truth))
        theirs.append(recovery(sn.scale(as_corpus(counts), estimator="quanteda"), truth))
    correlation, coverage = np.mean(ours, axis=0)
    assert correlation > max(0.97, np.mean(theirs, axis=0)[0])
    assert least_coverage <= coverage <= 0.98


def test_a_text_with_many_pet_words_is_not_driven_to_an_end():
    found = []
    for seed in range(12):
        counts, truth = simulated(seed, 20, length=3000, bursts=np.geomspace(0.05, 1.5, 20))
        found.append(recovery(sn.scale(as_corpus(counts)), truth))
    correlation, coverage = np.mean(found, axis=0)
    assert correlation > 0.96 and coverage > 0.85


def test_the_effects_of_bursty_texts_give_back_their_lengths():
    result = sn.scale(as_corpus(simulated(0, length=3000, bursts=0.5)[0]))
    texts, words = result.positions, result.words
    logs = np.add.outer(texts.alpha.values, words.psi.values)
    expected = np.exp(logs + np.outer(texts.position, words.weight))
    np.testing.assert_allclose(expected.sum(axis=1), texts.words, rtol=0.25)


def test_errors_of_many_texts_cover_the_truth():
    counts, truth = simulated(0, 600, length=300)
    assert 0.92 < recovery(sn.scale(as_corpus(counts)), truth)[1] < 0.98


@pytest.mark.parametrize(("texts", "options"), [(12, {"bootstrap": 20}), (120, {})])
def test_order_names_and_threads_change_nothing(texts, options, monkeypatch):
    counts, _ = simulated(2, texts, words=200)
    first = sn.scale(as_corpus(counts), **options)
    monkeypatch.setenv("NUMBA_NUM_THREADS", "1")
    rows = np.random.default_rng(0).permutation(texts)
    second = sn.scale(as_corpus(counts[rows][:, ::-1]), **options)
    for name in ("position", "se"):
        np.testing.assert_array_equal(column(first, name)[rows], column(second, name))


def test_other_starts_escape_a_lower_peak():
    random = np.random.default_rng(1)
    camps = np.repeat(np.eye(3), [6, 4, 2], axis=1)  # each has words of its own
    counts = sparse.hstack([simulate_counts(random, 2 * c, 200, 600, 0.7) for c in camps], "csr")
    table = CountPatterns.of(counts[:, counts.sum(axis=0) > 0])
    first, second = (standardise(camp)[np.argsort(table.rows)] for camp in camps[:2])
    best, stuck, freed = (
        wordfish.fit_wordfish(table, quasi=True, starts=starts).positions
        for starts in (None, [second], [second, first])
    )
    assert abs(np.corrcoef(stuck, best)[0, 1]) < 0.8
    assert abs(np.corrcoef(freed, best)[0, 1]) > 0.99


def test_the_names_in_one_long_text_do_not_take_huge_weights():
    counts, _ = simulated(0, 20, length=20_000)
    names = sparse.csr_array(800.0 * np.repeat(np.eye(20), 5, axis=1))
    result = sn.scale(as_corpus(sparse.hstack([counts, names], "csr")))
    assert result.words["weight"].abs().max() < 30


@pytest.mark.parametrize("options", [{}, {"estimator": "quanteda"}])
def test_bootstrap_agrees_with_the_formula_where_the_model_holds(options):
    corpus = as_corpus(simulated(4, 20, words=200, length=3000)[0])
    usual, drawn = sn.scale(corpus, **options), sn.scale(corpus, bootstrap=40, **options)
    np.testing.assert_array_equal(column(usual), column(drawn))
    assert 0.8 < np.median(column(drawn, "se") / column(usual, "se")) < 1.2
    assert 0.8 < np.median(drawn.words["se"] / usual.words["se"]) < 1.25
    assert not np.array_equal(column(drawn, "se"), column(usual, "se"))


def test_bootstrap_of_a_huge_table_is_refused(monkeypatch):
    monkeypatch.setattr(bootstrap, "MOST_CELLS", 1000)
    with pytest.raises(sn.InputError, match="`bootstrap` is for up to 1,000"):
        sn.scale(as_corpus(simulated(0)[0]), bootstrap=20)


def test_anchors_set_the_direction():
    counts, truth = simulated(5)
    corpus = as_corpus(counts, party=np.where(truth > 0, "right", "left"))
    lowest = corpus.names[truth.argmin()]
    forward = sn.scale(corpus, low="party=left", high="party=right")
    assert np.corrcoef(column(forward), truth)[0, 1] > 0.95
    assert list(forward.parties()) == ["left", "right"]
    np.testing.assert_array_equal(column(sn.scale(corpus, low=lowest.upper())), column(forward))
    backward = sn.scale(corpus, high=lowest)
    np.testing.assert_array_equal(column(backward), -column(forward))
    np.testing.assert_array_equal(backward.words["weight"][::-1], -forward.words["weight"])


def test_anchors_that_lie_together_are_noted():
    counts, _ = simulated(5)
    twins = as_corpus(sparse.vstack([counts[[0]], counts], format="csr"))
    result = sn.scale(twins, low="t000000", high="t000001")
    assert "t000000 and t000001, do not clearly differ (p = 1)" in " ".join(result.findings)


def test_new_texts_land_on_a_saved_scale(tmp_path):
    counts, truth = simulated(6, 140, length=800)
    old = sn.scale(as_corpus(counts[:40]), high=f"t{truth[:40].argmax():06}")
    write_scale(old, tmp_path / "scale.json")
    placed = sn.scale(as_corpus(counts), saved=tmp_path / "scale.json")
    np.testing.assert_array_equal(column(placed)[:40], column(old))
    truth = (truth[40:] - truth[:40].mean()) / truth[:40].std(ddof=1)
    assert np.polyfit(truth, column(placed)[40:], 1)[0] == pytest.approx(1, abs=0.06)
    assert np.mean(abs(column(placed)[40:] - truth) < 1.96 * column(placed, "se")[40:]) > 0.88
    alone = sn.scale(as_corpus(counts[[77]]), saved=old)
    assert column(alone)[0] == pytest.approx(column(placed)[77], abs=1e-9)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "has format 2"),
        ({"format": "other"}, "not a saved scale"),
        ({"weights": [1.0]}, "not a saved scale"),
        ({"stretch": None}, "not a saved scale"),
        ({"counting": {"ngram": 0}}, "not a saved scale"),
    ],
)
def test_a_damaged_or_newer_scale_is_refused(tmp_path, change, message):
    corpus = as_corpus(simulated(0, 5)[0])
    fields = json.loads(sn.scale(corpus).saved.to_json())
    (tmp_path / "scale.json").write_text(json.dumps(fields | change))
    with pytest.raises(sn.InputError, match=message):
        sn.scale(corpus, saved=tmp_path / "scale.json")


def test_a_fit_that_does_not_converge_says_so(monkeypatch):
    monkeypatch.setattr(wordfish, "MOST_PASSES", 2)
    result = sn.scale(as_corpus(simulated(0)[0]))
    assert not result.converged
    assert "did not converge in 2 passes" in result.notes[0]


def test_two_scales_that_fit_equally_well_are_noted():
    one, other = np.tile([40.0, 10.0], 2), np.repeat([40.0, 10.0], 2)
    counts = np.tile(np.column_stack([one, 50 - one, other, 50 - other]), 10)
    assert "different scale" in sn.scale(as_corpus(counts)).notes[0]


def test_texts_that_do_not_differ_are_noted():
    result = sn.scale(as_corpus(simulated(0, spread=0, length=200)[0]))
    [finding] = result.findings
    assert finding.startswith("No scale was found")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("estimator", ["default", "quanteda"])
@given(cells=small_tables, dispersion=st.sampled_from(["poisson", "quasipoisson"]))
def test_any_table_gives_numbers_or_a_reason(estimator, cells, dispersion):
    try:
        result = sn.scale(as_corpus(cells), estimator=estimator, dispersion=dispersion)
    except sn.InputError:
        return
    assert len(column(result)) + len(result.omitted) == len(cells)
    assert column(result).std(ddof=1) == pytest.approx(1, abs=1e-3)
    for frame in (result.positions, result.words):
        assert np.isfinite(frame.select_dtypes("number")).all(axis=None)
