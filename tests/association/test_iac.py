import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.association_reference import plain_learn, plain_settle
from stylonet.association import iac


def as_sentences(messages, n_units):
    flat = [sentence for message in messages for sentence in message]
    return iac.Sentences(
        np.array([unit for sentence in flat for unit in sentence], np.int32),
        np.cumsum([0, *map(len, flat)]),
        np.array([at == 0 for message in messages for at in range(len(message))]),
        n_units,
    )


def zipf_messages(seed, n_units, n_messages, longest):
    rng = np.random.default_rng(seed)
    shares = 1 / np.arange(1, n_units + 1)
    return [
        [
            rng.choice(n_units, rng.integers(longest), p=shares / shares.sum()).tolist()
            for _ in range(rng.integers(1, 8))
        ]
        for _ in range(n_messages)
    ]


@pytest.mark.parametrize("cycles", [10, 100])
@pytest.mark.parametrize(
    ("case", "on"),
    [("ken", [("name", "Ken")]), ("sharks_20s", [("gang", "Sharks"), ("age", "20s")])],
)
def test_the_update_reproduces_jets_and_sharks(shared, read_csv, case, on, cycles):
    folder = shared / "reference" / "words"
    expected = read_csv(folder / "jets_sharks_activations.csv")
    units = [(row["pool"], row["unit"]) for row in expected]
    pools = np.array([pool for pool, _ in units])
    weights = np.eye(len(units)) - (pools[:, None] == pools)
    for member in read_csv(folder / "jets_sharks_members.csv"):
        instance = next(
            at
            for at, (pool, unit) in enumerate(units)
            if pool == "instance" and unit.strip("_") == member["name"]
        )
        values = [units.index(pair) for pair in member.items()]
        weights[instance, values] = weights[values, instance] = 1
    levels = iac.settle(weights, [unit in on for unit in units], cycles)
    reference = [float(row[f"{case}_{cycles}"]) for row in expected]
    np.testing.assert_allclose(levels, reference, rtol=0, atol=1e-6)


def test_a_lone_unit_settles_where_input_and_decay_balance():
    assert iac.settle([[0]], [1])[0] == pytest.approx(0.78)


def test_weights_lead_from_row_to_column():
    forwards, backwards = (iac.settle([[0, 1], [0, 0]], on) for on in ([1, 0], [0, 1]))
    assert forwards[1] > 0
    assert backwards[0] == pytest.approx(iac.REST)


@given(st.integers(0, 10**6), st.integers(1, 30), st.sampled_from([0.1, 1, 30]))
def test_the_update_equals_the_formula_even_where_it_clips(seed, n_units, spread):
    rng = np.random.default_rng(seed)
    weights, inputs = spread * rng.normal(size=(n_units, n_units)), rng.random(n_units)
    np.testing.assert_allclose(
        iac.settle(weights, inputs, 6), plain_settle(weights, inputs, 6), atol=1e-8
    )


@given(
    st.lists(
        st.lists(st.lists(st.integers(0, 11), max_size=14), min_size=1, max_size=5),
        min_size=1,
        max_size=6,
    ),
    st.sampled_from([12, 40]),
    st.sampled_from([0, 0.1, 0.25, 0.7, 1]),
)
def test_learning_equals_the_rule_as_written(messages, n_units, fading):
    learned = iac.learn(as_sentences(messages, n_units), fading)
    np.testing.assert_allclose(learned, plain_learn(messages, n_units, fading), atol=1e-9)


@pytest.mark.parametrize("fading", [0, 0.25, 1])
@pytest.mark.parametrize(("n_units", "longest"), [(30, 6), (150, 12), (150, 200)])
def test_learning_equals_the_rule_on_longer_text(monkeypatch, n_units, longest, fading):
    monkeypatch.setattr(iac, "_STRIDE", 37)
    messages = zipf_messages(n_units, n_units, 120, longest)
    learned = iac.learn(as_sentences(messages, n_units), fading)
    np.testing.assert_allclose(learned, plain_learn(messages, n_units, fading), atol=1e-10)
    np.testing.assert_array_equal(learned, learned.T)
    assert np.maximum(learned, 0).sum(axis=1).max() == pytest.approx(3)


def test_full_decay_is_the_sentence_variant():
    messages = zipf_messages(0, 50, 40, 10)
    alone = [[sentence] for message in messages for sentence in message]
    np.testing.assert_array_equal(
        iac.learn(as_sentences(messages, 50), 1), iac.learn(as_sentences(alone, 50), 0.25)
    )


def test_an_order_deals_sentences_to_messages_of_the_same_lengths():
    messages = zipf_messages(1, 40, 30, 10)
    flat = [sentence for message in messages for sentence in message]
    order = np.random.default_rng(0).permutation(len(flat))
    dealt = iter(order)
    shuffled = [[flat[next(dealt)] for _ in message] for message in messages]
    np.testing.assert_allclose(
        iac.learn(as_sentences(messages, 40), 0.25, order),
        plain_learn(shuffled, 40, 0.25),
        atol=1e-10,
    )


def test_rounding_is_not_scaled_up_into_weights():
    assert not iac.learn(as_sentences([[list(range(7))] * 50], 7), 0.25).any()
