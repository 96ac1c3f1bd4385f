import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

import stylonet as sn
from benchmarks import scaling_plain
from benchmarks.scaling_simulation import as_corpus, recovery, simulate_debates
from stylonet.scaling import pooling, wordfish


def simulated(seed, **options):
    small = {"speakers": 30, "debates": 10, "size": 10, "words": 300}
    return simulate_debates(np.random.default_rng(seed), **small | options)


def fit(counts, debates, speakers, **options):
    corpus = as_corpus(counts, debate=debates, speaker=speakers)
    return sn.scale(corpus, method="wordshoal", **options)


def test_quanteda_estimator_equals_the_dense_updates():
    counts, debates, speakers, _ = simulated(0)
    expected = scaling_plain.wordshoal(
        counts.toarray(), debates, np.unique(speakers, return_inverse=True)[1]
    )
    found = fit(counts, debates, speakers, estimator="quanteda").positions["position"]
    np.testing.assert_allclose(found, expected, atol=1e-7)


@pytest.mark.parametrize("regime", [{}, {"off_topic": 0.3}, {"debates": 25, "size": 4}])
def test_default_recovers_the_truth_better_than_r_and_covers_it(regime):
    ours, theirs = [], []
    for seed in range(10):
        *data, truth = simulated(seed, **regime)
        ours.append(recovery(fit(*data), truth))
        theirs.append(recovery(fit(*data, estimator="quanteda"), truth))
    correlation, coverage = np.mean(ours, axis=0)
    assert correlation > np.mean(theirs, axis=0)[0]
    assert 0.9 <= coverage <= 0.98


def test_order_names_and_threads_change_nothing(monkeypatch):
    counts, debates, speakers, _ = simulated(1)
    first = fit(counts, debates, speakers).positions
    monkeypatch.setenv("NUMBA_NUM_THREADS", "1")
    rows = np.random.default_rng(0).permutation(len(debates))
    second = fit(counts[rows][:, ::-1], -debates[rows], 99 - speakers[rows]).positions
    for name in ("position", "se"):
        np.testing.assert_array_equal(first[name], second[name][::-1])


def test_loadings_single_out_the_debates_on_other_matters():
    counts, debates, speakers, _ = simulated(2, size=25, noise=0.2)
    shuffled = speakers.copy()
    shuffled[debates == 3] = np.random.default_rng(0).permutation(speakers[debates == 3])
    loadings = fit(counts, debates, shuffled).debates["loading"]
    assert loadings[3] < 0.4 < 0.7 < loadings.drop(3).min()


def test_anchors_turn_speakers_speeches_and_words_together():
    counts, debates, speakers, truth = simulated(3)
    marker = np.where(truth[speakers] > 0, 12.0, 1.0)[:, None] * counts.sum(axis=1)[:, None] // 200
    counts = sparse.hstack([sparse.csr_array(marker), counts], format="csr")
    side = np.where(truth[speakers] > 0, "right", "left")
    corpus = as_corpus(counts, debate=debates, speaker=speakers, party=side)
    for high, sign in (("right", 1), ("left", -1)):
        result = sn.scale(corpus, debate="debate", high=f"party={high}")
        assert list(result.parties())[-1] == high
        assert sign * result.words.set_index("word")["weight"]["w0"] > 0.3
        speeches = result.speeches
        agreement = np.corrcoef(speeches["position"], truth[speeches["speaker"].astype(int)])
        assert sign * agreement[0, 1] > 0.5


def test_a_speakers_turns_in_one_debate_count_as_one_speech():
    counts, debates, speakers, _ = simulated(4)
    halves = (counts / 2).floor()
    turns = sparse.vstack([halves, counts - halves], format="csr")
    whole = fit(counts, debates, speakers).positions
    split = fit(turns, np.tile(debates, 2), np.tile(speakers, 2)).positions
    assert whole.equals(split)


def test_thin_debates_are_left_out_and_named():
    counts, debates, speakers, _ = simulated(5)
    more = sparse.vstack([counts, counts[:3]], format="csr"), [*debates, 77, 88, 88]
    result = fit(*more, [*speakers, 500, speakers[0], speakers[1]])
    assert result.positions.equals(fit(counts, debates, speakers).positions)
    assert result.omitted == (
        ("debate", "77", "with fewer than 3 speakers"),
        ("debate", "88", "with fewer than 3 speakers"),
        *(("text", f"t{n:06}", "in a debate with fewer than 3 speakers") for n in (99, 100, 101)),
        ("speaker", "500", "with no speech in a scaled debate"),
    )
    as_r = fit(*more, [*speakers, 500, speakers[0], speakers[1]], estimator="quanteda")
    assert as_r.omitted[0] == ("debate", "77", "with one speech")
    assert 88 in set(as_r.debates["debate"])


def test_a_speaker_in_one_debate_is_placed_less_surely():
    result = fit(*simulated(6, speakers=50)[:3])
    errors = result.positions.groupby("debates")["se"].mean()
    assert errors[1] > 1.2 * errors[3]
    assert "spoke in one debate only" in result.notes[-1]


def test_debates_that_share_no_speaker_are_not_put_on_one_scale():
    first, second = simulated(7), simulated(8, debates=3, speakers=12)
    both = (
        sparse.vstack([first[0], second[0]], format="csr"),
        np.append(first[1], 100 + second[1]),
        np.append(first[2], 100 + second[2]),
    )
    result = fit(*both)
    assert result.positions.equals(fit(*first[:3]).positions)
    assert [name for kind, name, _ in result.omitted if kind == "debate"] == ["100", "101", "102"]
    notes = fit(*both, estimator="quanteda").notes
    assert any("No speaker links the debates 100, 101, 102" in note for note in notes)


def test_speakers_who_never_return_are_refused():
    counts, debates, _, _ = simulated(7, debates=3)
    with pytest.raises(sn.InputError, match="No speaker links two debates"):
        fit(counts, debates, np.arange(len(debates)))


def test_failures_to_converge_are_named(monkeypatch):
    data = simulated(9, debates=4)[:3]
    monkeypatch.setattr(pooling, "_MOST_R_HAT", 1.0)
    result = fit(*data)
    assert not result.converged
    assert any("sampler did not converge" in note for note in result.notes)
    monkeypatch.setattr(wordfish, "MOST_PASSES", 2)
    with pytest.raises(sn.InputError, match="4 debates in which Wordfish did not converge"):
        fit(*data)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("estimator", ["default", "quanteda"])
@settings(max_examples=40)
@given(seed=st.integers(0, 10**6))
def test_any_debates_give_numbers_or_a_reason(estimator, seed):
    random = np.random.default_rng(seed)
    n = random.integers(1, 20)
    counts = random.poisson(random.gamma(0.4, 4, (n, random.integers(1, 9)))).astype(float)
    speakers = random.integers(0, 8, n)
    try:
        result = fit(counts, random.integers(0, 3, n), speakers, estimator=estimator)
    except sn.InputError:
        return
    absent = [name for kind, name, _ in result.omitted if kind == "speaker"]
    assert sorted([*result.positions["name"], *absent]) == sorted(map(str, set(speakers)))
    for frame in (result.positions, result.words, result.debates, result.speeches):
        assert np.isfinite(frame.select_dtypes("number")).all(axis=None)
