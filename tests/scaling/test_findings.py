"""What `scale` claims, and what it must not."""

import numpy as np
import pytest
from scipy import sparse, stats

import stylonet as sn
from benchmarks.scaling_simulation import as_corpus, simulate_counts, simulate_debates


def scale(truth, options=(), **columns):
    counts = simulate_counts(np.random.default_rng(1), truth, 300, 1500)
    return sn.scale(as_corpus(counts, **columns), **dict(options))


def said(result):
    return "\n".join(result.summary())


@pytest.mark.parametrize("estimator", ["default", "quanteda"])
@pytest.mark.parametrize("off_topic", [0, 1])
def test_wordshoal_ranks_only_on_a_common_scale(off_topic, estimator):
    counts, debates, speakers, truth = simulate_debates(
        np.random.default_rng(2), speakers=20, debates=8, size=12, words=200, off_topic=off_topic
    )
    columns = {"debate": debates, "speaker": speakers, "party": truth[speakers] > 0}
    result = sn.scale(as_corpus(counts, **columns), debate="debate", estimator=estimator)
    assert result.found != off_topic
    assert ("No common scale" in said(result)) == off_topic
    for claim in ("placed", "Words of", "Means by", "follows party"):
        assert (claim in said(result)) != off_topic
    assert ("No scale" in sn.plot_scale(result).get_title("left")) == off_topic
    assert "party" in result.positions and "debate" not in result.positions


@pytest.mark.parametrize("dates", [False, True])
def test_a_scale_of_time_is_not_taken_for_one_of_party(dates):
    years = np.repeat(np.arange(1950, 2010, 5), 2)
    party = np.where(years >= 1990, ["Left", "New"] * 12, ["Left", "Right"] * 12)
    party[years < 1965] = ["Left", "Old"] * 3
    times = [f"{year}-05-01" for year in years] if dates else years
    options = {"low": "party=Left", "high": "party=Right", "time": "when"}
    result = scale((years - 1977) / 17, options, party=party, when=times, position=years % 2)
    assert "The scale follows when (r = " in said(result)
    assert "party (" not in said(result)
    assert "party=Left and party=Right, do not clearly differ" in said(result)
    table = result.positions
    assert {"when", "party", "metadata_position"} <= set(table)
    row = result.tables["covariates"].iloc[0]
    assert row.r == pytest.approx(np.corrcoef(table.position, years)[0, 1], abs=1e-3)
    trends = result.tables["trends"]
    assert list(trends) == ["party", "time", "position", "lower", "upper"]
    left = table.query("party == 'Left'")
    np.testing.assert_allclose(trends.iloc[:12, 2:], left[["position", "lower", "upper"]])
    assert len(sn.plot_trends(result).lines) == 4


def test_party_means_have_students_intervals_over_speakers():
    speakers = np.repeat(np.arange(12), 2)
    truth = np.where(speakers < 6, -1, 1) + np.random.default_rng(1).normal(0, 0.5, 12)[speakers]
    party = np.where(speakers < 6, "L", "R")
    result = scale(truth, {"low": "party=L", "high": "party=R"}, party=party, speaker=speakers)
    means = result.positions.groupby("speaker").position.mean().to_numpy()
    row = result.tables["parties"].iloc[0]
    expected = stats.ttest_1samp(means[:6], 0).confidence_interval()
    assert (row.party, row.members, row.units) == ("L", 12, 6)
    assert (row.lower, row.upper) == pytest.approx(tuple(expected))
    exact = stats.mannwhitneyu(means[:6], means[6:], method="exact").pvalue
    assert result.p_values["anchors"] == pytest.approx(exact, abs=0.003)
    assert "party=L and party=R, differ" in said(result)


def test_two_speakers_are_too_few_to_speak_for_their_parties():
    truth, speakers = np.repeat([-1, 1], 6), np.repeat(["Al", "Bo"], 6)
    columns = {"speaker": speakers, "party": truth}
    assert "too few speakers to tell whether it follows party" in said(scale(truth, **columns))
    assert "party (" in said(scale(truth, {"unit": "name"}, **columns))
    assert scale(truth, {"low": "speaker=Al"}, **columns).p_values["anchors"] < 0.01


def test_of_many_parties_the_large_ones_and_both_ends_are_named():
    party = [f"tiny{at}" for at in range(14)] + ["big"] * 5
    truth = np.append(np.linspace(-3, 0, 13), [3, 1, 1, 1, 1, 1])
    truth[0] = -5
    result = scale(truth / 2, {"high": "party=big"}, party=party)
    [line] = [line for line in result.findings if line.startswith("Means")]
    assert [name for name in dict.fromkeys(party) if f"{name} " in line] == [
        "tiny0",
        "tiny13",
        "big",
    ]
    assert len(result.tables["parties"]) == 15


def test_twin_texts_are_named():
    counts = simulate_counts(np.random.default_rng(0), np.linspace(-1, 1, 5), 100)
    assert "t000002 = t000005" in said(sn.scale(as_corpus(sparse.vstack([counts, counts[[2]]]))))


def test_references_stay_out_of_ranges_means_and_the_papers_stretch():
    columns = {"score": [-1, 0, 1, None, None, None], "party": list("LCR") * 2}
    truth = np.array([-1, 0, 1] * 2)
    result = scale(truth, {"reference": "score", "rescaling": "lbg"}, **columns)
    raw = scale(truth, {"reference": "score"}, **columns).positions.position[3:]
    scored = result.positions.position[3:]
    np.testing.assert_allclose(scored, (raw - raw.mean()) / raw.std() + raw.mean())
    np.testing.assert_allclose(result.tables["parties"].position, scored)
    assert "3 texts by 3 references: from t000003" in said(result)
    assert "t000000 (-1)" in [text.get_text() for text in sn.plot_scale(result).texts]
    with pytest.raises(sn.InputError, match="two or more that differ"):
        scale(truth[:4], {"reference": "score", "rescaling": "lbg"}, score=[-1, 0, 1, None])
