import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.stats import false_discovery_control
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.metrics.pairwise import cosine_similarity

import stylonet as sn
from stylonet._core.resampling import benjamini_hochberg
from stylonet.corpus import Corpus, WordTable
from stylonet.groups import permutations
from stylonet.groups.cosines import PooledGroups
from stylonet.groups.kernels import shuffled

QUICK = {"phrases": False, "quotes": False, "permutations": 99, "top": 1}
RATES = 1 / np.arange(3, 103) / (1 / np.arange(3, 103)).sum()


def counts_corpus(counts, **columns):
    names = tuple(f"{at:05}" for at in range(len(counts)))
    metadata = {"author": names} | {key: tuple(cells.tolist()) for key, cells in columns.items()}
    words = tuple(f"w{at}" for at in range(counts.shape[1]))
    return Corpus(names, metadata, table=WordTable(words, csr_array(counts), relative=False))


def answers(rng, n, length=15, rates=RATES):
    return rng.multinomial(1 + rng.geometric(1 / length, n), rng.dirichlet(rates * 100, n))


def first_pair(corpus, **options):
    return sn.similarity(corpus, by="group", **QUICK | options).rows["similarity"][0]


@pytest.mark.parametrize(
    "options", [{}, {"ngram": 2}, {"weighting": "tfidf"}, {"stop_words": ["aa"]}]
)
def test_the_cosine_equals_scikit_learns(debate, options):
    n = options.get("ngram", 1)
    counter = CountVectorizer(ngram_range=(n, n), stop_words=options.get("stop_words"))
    counts = counter.fit_transform(debate.text).toarray()
    if "weighting" in options:
        counts = counts * (TfidfTransformer(smooth_idf=False).fit(counts).idf_ - 1)
    expected = cosine_similarity(pd.DataFrame(counts).groupby(debate.party).sum())
    result = sn.similarity(debate, by="party", **QUICK | options)
    np.testing.assert_allclose(result.matrix(), expected, rtol=1e-12)
    np.testing.assert_allclose(result.pairs.cosine, expected[np.triu_indices(3, 1)], rtol=1e-12)


def test_the_cosine_of_real_speeches_equals_scikit_learns(shared):
    path = shared / "reference/scaling/irish30_speeches.csv"
    speeches = pd.read_csv(path).groupby("party_abbrev").text.agg(" ".join)
    speeches = speeches.str.replace("expert(s)", "experts")  # brackets do not part a word
    counts = CountVectorizer(token_pattern=r"[^\W\d_]+").fit_transform(speeches)
    result = sn.similarity(sn.read_corpus(path, name_column="document"), by="party_abbrev", **QUICK)
    np.testing.assert_allclose(result.matrix(), cosine_similarity(counts), rtol=1e-9)


@pytest.mark.parametrize("case", ["equal lengths", "shorter texts", "one word or two", "speakers"])
def test_random_and_very_unequal_groups_differ_one_time_in_twenty(case):
    rng, p = np.random.default_rng(0), []
    for seed in range(300):
        columns = {"group": np.arange(120) < 12}
        length = {"shorter texts": 5, "one word or two": 1.2}.get(case, 15)
        counts = np.vstack([answers(rng, 12, length), answers(rng, 108)])
        if case == "speakers":
            habits = rng.dirichlet(RATES * 200, 30) + 1e-9
            counts = np.vstack([answers(rng, 4, rates=rates) for rates in habits])
            columns["speaker"] = np.arange(120) // 4
        p.append(first_pair(counts_corpus(counts, **columns), seed=seed)["p"])
    assert 0.02 <= np.mean(np.array(p) <= 0.05) <= 0.085


def test_chance_is_about_the_mean_cosine_of_shuffled_groups():
    rng = np.random.default_rng(0)
    counts, group = answers(rng, 400), np.arange(400) < 80
    shuffles = (rng.permutation(group) for _ in range(300))
    gaps = [1 - cosine_similarity([counts[g].sum(0), counts[~g].sum(0)])[0, 1] for g in shuffles]
    found = first_pair(counts_corpus(counts, group=group), permutations=999)
    assert 1 - found["chance"] == pytest.approx(np.mean(gaps), rel=0.15)


def test_words_and_dot_products_give_the_same_tests(monkeypatch):
    counts, groups = answers(np.random.default_rng(0), 90, 200), np.repeat([0, 1, 2], [50, 10, 30])
    pooled, pairs = PooledGroups(csr_array(counts.astype(float)), groups), [(0, 1), (0, 2), (1, 2)]
    overall, gaps = permutations.permutation_tests(pooled, pairs, 99, 0)
    monkeypatch.setattr(permutations, "_FEW_UNITS", 0)
    again = permutations.permutation_tests(pooled, pairs, 99, 0)
    np.testing.assert_allclose([overall, *gaps], [again[0], *again[1]], rtol=1e-5)
    distances = 1 - cosine_similarity([counts[groups == at].sum(axis=0) for at in range(3)])
    np.testing.assert_allclose([gap.observed for gap in gaps], [distances[pair] for pair in pairs])
    assert overall.observed == pytest.approx(distances[np.ix_(groups, groups)].mean())


def test_every_order_is_as_likely_in_a_shuffle():
    orders = shuffled(np.arange(4, dtype=np.int8), np.random.default_rng(0).random((4, 24_000)))
    _, times = np.unique(orders, axis=1, return_counts=True)
    assert len(times) == 24 and times.min() > 880 and times.max() < 1120


@pytest.mark.parametrize("corrected", [False, True])
def test_leaving_a_unit_out_equals_starting_again_without_it(corrected):
    counts, groups = answers(np.random.default_rng(0), 15, 40).astype(float), np.arange(15) % 3
    found = PooledGroups(csr_array(counts), groups).cosines(corrected)
    for unit in range(15):
        rest = PooledGroups(csr_array(np.delete(counts, unit, 0)), np.delete(groups, unit))
        others = np.arange(3) != unit % 3
        np.testing.assert_allclose(
            found.left_out[unit % 3][unit // 3, others],
            rest.cosines(corrected).values[unit % 3, others],
        )


def test_the_intervals_cover_and_the_correction_removes_the_bias():
    rng = np.random.default_rng(0)
    other = RATES * rng.lognormal(0, 0.6, 100)
    other /= other.sum()
    truth, group = cosine_similarity([RATES, other])[0, 1], np.arange(130) < 30
    samples = (np.vstack([answers(rng, 30), answers(rng, 100, rates=other)]) for _ in range(200))
    pairs = pd.DataFrame([first_pair(counts_corpus(counts, group=group)) for counts in samples])
    usual = pairs.cosine.mean()
    assert usual < truth - 0.03
    assert pairs.corrected.mean() == pytest.approx(truth, abs=0.01)
    assert 0.9 <= ((pairs.corrected_lower < truth) & (truth < pairs.corrected_upper)).mean() < 1
    assert 0.9 <= ((pairs.lower < usual) & (usual < pairs.upper)).mean() < 1


@given(st.lists(st.floats(0, 1), min_size=1, max_size=20))
def test_the_adjustment_equals_scipys(p):
    *found, last = benjamini_hochberg([*p, np.nan])
    np.testing.assert_allclose(found, false_discovery_control(p), atol=1e-12)
    assert np.isnan(last)


@given(st.lists(st.lists(st.integers(0, 3), min_size=4, max_size=4), min_size=2, max_size=7))
def test_any_counts_give_shares_that_add_up_and_values_in_range(rows):
    counts = np.array(rows) + np.array([1, 0, 0, 0])
    result = sn.similarity(counts_corpus(counts, group=np.arange(len(rows)) % 2), by="group")
    [pair] = result.rows["similarity"]
    assert 0 < pair["p"] <= 1 and 0 <= pair["chance"] <= 1 and 0 < pair["cosine"] <= 1
    assert not pair["lower"] > pair["cosine"] and not pair["upper"] < pair["cosine"]
    assert sum(row["share"] for row in result.rows["words"]) == pytest.approx(
        float(pair["cosine"] < 1 - 1e-12)
    )
    assert np.isfinite(pair["corrected_lower"]) or "left empty" in " ".join(result.notes)


def test_a_planted_frame_is_found_with_its_words(debate):
    result = sn.similarity(debate, by="party", within="topic", sides="left,RIGHT")
    leans = result.leanings.set_index("topic").leans_to
    assert (leans["tax"], leans["borders"]) == ("Right", "Left") and pd.isna(leans["sport"])
    sides = result.topics.query("a == 'Left' and b == 'Right'").set_index("topic")
    assert sides.p["tax"] == sides.p["borders"] == 0.001 < 0.05 < sides.p["sport"]
    words = result.words.query("a == 'Left' and b == 'Right' and topic == 'tax'")
    tops = words.groupby(["kind", "side"]).first()
    assert tops.word.tolist() == ["estate tax", "death tax", "estate", "death"]
    assert (tops.z > 4).all()
    for row in tops.reset_index().itertuples():
        assert row.word in row.quotation
        assert debate.set_index("name").party[row.source] == row.side
    taken_up = result.leaning_words.query("topic == 'tax' and kind == 'word'")
    assert taken_up.loc[taken_up.share.idxmax(), ["word", "side"]].tolist() == ["death", "Right"]


def test_a_small_side_does_not_lose_by_its_noise():
    rng, nearer = np.random.default_rng(0), []
    group = np.repeat(["large", "small", "third"], [200, 15, 60])
    for _ in range(60):
        corpus = counts_corpus(answers(rng, 275), group=group)
        nearer += sn.similarity(corpus, by="group", sides="large,small", **QUICK).rows["leanings"]
    leans = pd.DataFrame(nearer)
    assert (leans.cosine_a > leans.cosine_b).all()
    assert 0.3 < (leans.nearer == "large").mean() < 0.7 and leans.leans_to.notna().mean() < 0.1


def test_columns_are_ranked_by_how_much_they_divide_the_language(talk):
    rng = np.random.default_rng(0)
    frame = talk(
        lambda row, rng: "liberty " * row.ideology + "kids" * (row.age > 50 and rng.random() < 0.5),
        noise=rng.choice(list("abcdefgh"), 600, p=[0.3, 0.3, 0.3] + [0.02] * 5),
        age=rng.integers(18, 80, 600),
        ideology=rng.integers(3, size=600),
    )
    result = sn.similarity(frame, by="noise,age,ideology")
    assert result.columns.column.tolist() == ["ideology", "age", "noise"]
    assert (result.columns.p_adjusted < 0.05).tolist() == [True, True, False]
    ages = result.comparison("AGE")
    assert ages.labels[0].startswith("18 to ") and len(ages.labels) == 4 and min(ages.n_texts) > 130
