import re

import networkx as nx
import numpy as np
import pytest

import stylonet as sn
from benchmarks.association_reference import (
    NOISE,
    TOPICS,
    plain_learn,
    plain_settle,
    planted_messages,
    write_mailbox,
)
from stylonet.association import reading

KEYWORDS = TOPICS[0][:4]
NOTES = {
    "a": "The harbour needs a pilot. Every ship pays the pilot.\n\nThe harvest was late",
    "b": "Wheat and barley make the harvest. Mr. Miller buys wheat! The ship left the harbour.",
}


@pytest.fixture(scope="module")
def mailbox(tmp_path_factory):
    return write_mailbox(tmp_path_factory.mktemp("mail") / "list.mbox", planted_messages(200, 0))


@pytest.mark.parametrize("variant", ["message", "sentence"])
def test_a_keywords_own_topic_ranks_first(mailbox, variant):
    network = sn.associate(mailbox, variant=variant)
    for topic in TOPICS:
        for keyword in topic[:5]:
            assert set(network.query(keyword).activations.word[:10]) <= set(topic)
    assert not {"wrote", "reading", "floor", "example", "thread", "the"} & set(network.words)


def test_the_whole_analysis_equals_a_plain_one():
    texts = list(planted_messages(25, 1))
    result = sn.associate(texts, keywords=KEYWORDS[:2], keep_stop_words=True, vocabulary_size=60)
    unit = {word: at for at, word in enumerate(result.words)}
    messages = [
        [[unit[w] for w in re.findall(r"\w+", s.lower()) if w in unit] for s in text.split(". ")]
        for text in texts
    ]
    weights = plain_learn(messages, len(unit), 0.25)
    levels = plain_settle(weights, np.isin(result.words, KEYWORDS[:2]), 100)
    table = result.activations
    np.testing.assert_allclose(table.activation, [levels[unit[w]] for w in table.word], atol=1e-9)
    assert table.activation.is_monotonic_decreasing
    assert list(table["count"]) == [
        re.findall(r"\w+", " ".join(texts).lower()).count(word) for word in table.word
    ]
    alone = result.query(KEYWORDS[0]).activations.set_index("word").activation
    assert list(table[f"with_{KEYWORDS[0]}"]) == list(alone[table.word])


def test_batches_and_threads_do_not_change_the_weights(mailbox, monkeypatch):
    whole = sn.associate(mailbox, compare=True, shuffles=3)
    monkeypatch.setattr("stylonet.text.reading._BATCH_BYTES", 900)
    monkeypatch.setenv("NUMBA_NUM_THREADS", "1")
    parts = sn.associate(mailbox, compare=True, shuffles=3)
    np.testing.assert_array_equal(whole.weights, parts.weights)
    np.testing.assert_array_equal(whole.comparison.shuffled_gains, parts.comparison.shuffled_gains)


def test_sentences_end_at_marks_blank_lines_and_messages_but_not_at_titles():
    assert sn.associate(NOTES | {"c": "", "d": "... ?"}).n_sentences == 6


def test_context_links_neighbouring_sentences_but_not_messages():
    texts = ["Anchor rope. Wheat barley.", "Violin cello.", "Marble chisel."] * 5

    def weight(a, b, **options):
        result = sn.associate(texts, **options)
        return result.weights[result.words.index(a), result.words.index(b)]

    assert weight("anchor", "wheat") > 0 > weight("anchor", "wheat", variant="sentence")
    assert weight("wheat", "violin") < 0


def test_ties_are_alphabetical():
    result = sn.associate(["Anchor rope mast keel.", "Wheat barley."] * 9, keywords="Anchor")
    assert list(result.activations.word) == ["keel", "mast", "rope", "barley", "wheat"]
    assert list(result.activations.associated) == [True] * 3 + [False] * 2


def test_a_keyword_gets_a_unit_though_rare_or_a_stop_word():
    result = sn.associate(NOTES, keywords="barley,The", vocabulary_size=3)
    assert result.keywords == ("barley", "the")
    assert len(result.words) == 5
    assert any("Too rare" in note and "barley (1 time)" in note for note in result.notes)


def test_stop_words_follow_the_language_unless_chosen():
    texts = ["Statek jest w porcie, ale nie ma pilota.", "Pszenica jest na polu i nie rośnie."]
    result = sn.associate(texts)
    assert "jest" not in result.words
    assert "Polish" in result.notes[0] and "lists for 'pl'" in result.methods()
    assert "jest" in sn.associate(texts, keep_stop_words=True).words
    assert {"jest", "statek"} & set(sn.associate(texts, stop_words=["Statek"]).words) == {"jest"}


def test_a_query_that_wakes_most_words_is_flagged():
    texts = ["Anchor rope mast keel sail deck.", "Wheat."] * 9
    assert any("switch on 5 of the 6" in n for n in sn.associate(texts, keywords="anchor").notes)


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (NOTES, {"keywords": "ship,harbor"}, "harbor does not occur.*Did you mean harbour"),
        (NOTES, {"keywords": "?!"}, "no letter or digit"),
        (["It is what it is.", "And so it was."], {}, "no words to associate"),
        (["", "!"], {}, "no words to associate"),
        (["Anchor rope."] * 3, {}, "nothing to associate"),
        (NOTES, {"vocabulary_size": 10**6}, "`vocabulary_size` must be"),
        (NOTES, {"context_decay": 2}, "`context_decay` must be"),
        (NOTES, {"keep_stop_words": True, "stop_list": "en"}, "contradicts"),
    ],
)
def test_bad_input_names_the_cause(texts, options, message):
    with pytest.raises(sn.InputError, match=message):
        sn.associate(texts, **options)


def test_a_later_query_names_an_unknown_keyword():
    with pytest.raises(sn.InputError, match=r"harbor is not among.*Did you mean harbour"):
        sn.associate(NOTES).query("harbor")


def test_the_measures_follow_their_definitions():
    texts = list(planted_messages(40, 2))
    options = {"keywords": KEYWORDS, "top": 35}
    comparison = sn.associate(texts, compare=True, shuffles=4, **options).comparison
    for variant in ("sentence", "message"):
        result = sn.associate(texts, variant=variant, **options)
        words = np.array(result.words)
        rows = {
            key: dict(zip(words, plain_settle(result.weights, words == key, 100), strict=True))
            for key in KEYWORDS
        }
        others = sorted(set(words) - set(KEYWORDS))
        top = {
            w for a in rows.values() for w in sorted(others, key=lambda w: -round(a[w], 10))[:35]
        }
        expected = [
            np.mean([a[key] - np.mean([a[w] for w in others]) for key, a in rows.items()]),
            np.mean([a[other] for key, a in rows.items() for other in KEYWORDS if other != key]),
            len(top & set(NOISE)),
        ]
        assert expected[2] > 0
        np.testing.assert_allclose(getattr(comparison, variant), expected, atol=1e-8)
    assert comparison.gains[2] == comparison.sentence[2] - comparison.message[2]


def test_the_control_finds_keywords_that_meet_only_across_sentences():
    texts = list(planted_messages(69, 0))
    texts[::6] = [f"Anchor. Harbour. {text}" for text in texts[::6]]
    result = sn.associate(texts, keywords="anchor,harbour", compare=True, shuffles=39)
    assert result.comparison.gains[1] > 0
    assert result.comparison.p_values[1] == 1 / 40


def test_the_control_seldom_finds_context_where_there_is_none():
    options = {"keywords": KEYWORDS, "compare": True, "shuffles": 19}
    corpora = (list(planted_messages(30, seed, context=False)) for seed in range(30))
    p_values = np.array([sn.associate(texts, **options).comparison.p_values for texts in corpora])
    assert (p_values <= 0.05).sum(axis=0).max() <= 5  # 1.5 are expected
    assert 0.35 < p_values[:, :2].mean() < 0.7


def test_noise_is_digits_pieces_of_addresses_and_words_off_the_list():
    texts = ["Ship 12 sails, see http://quay.example.org/tides. Write to clerk@example.org. Ship!"]
    options = {"compare": True, "keep_stop_words": True}

    def noise(**more):
        found = reading.read_sentences(
            sn.read_corpus(texts), reading.AssociationSettings(**options, **more)
        )
        return set(np.array(found.words)[found.noise])

    assert noise() == {"12", "http", "quay", "example", "org", "tides", "clerk"}
    assert noise(dictionary=["Ship", "see", "write", "to"]) == noise() | {"sails"}


def test_the_command_writes_tables_network_and_figures(cli, mailbox, read_csv, tmp_path):
    keywords = ",".join(KEYWORDS[:2])
    done = cli(
        "associate", mailbox, "--keywords", keywords, "--compare", "--shuffles", 5, "-o", "a"
    )
    assert done.status == 0, done.err
    rows = read_csv(tmp_path / "a" / "activations.csv")
    assert list(rows[0])[:2] == ["word", "activation"]
    assert rows[0]["word"] in TOPICS[0]
    assert rows[0]["word"] in done.out
    assert [row["measure"] for row in read_csv(tmp_path / "a" / "comparison.csv")] == [
        "separation",
        "cohesion",
        "noise",
    ]
    for figure in ("activations", "network", "comparison"):
        assert (tmp_path / "a" / f"{figure}.png").stat().st_size > 5000
    assert cli("rerun", "a", "-o", "b").status == 0
    for name in ("activations.csv", "comparison.csv", "network.gexf"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()


def test_the_exported_links_are_the_weights_and_communities_the_topics(mailbox):
    result = sn.associate(mailbox, keywords=KEYWORDS[0])
    graph = result.network.to_networkx()
    assert set(graph) == set(result.words)
    for a, b, weight in graph.edges(data="weight"):
        assert weight == pytest.approx(result.weights[result.words.index(a), result.words.index(b)])
    community = nx.get_node_attributes(graph, "community")
    found = [{community[word] for word in topic} for topic in TOPICS]
    assert sorted(map(sorted, found)) == [[0], [1], [2], [3]]


def test_an_unknown_keyword_stops_the_command_in_one_line(cli, mailbox, tmp_path):
    done = cli("associate", mailbox, "--keywords", "zeppelin", "-o", "a")
    assert done.status == 1
    assert "zeppelin" in done.err.splitlines()[-1]
    assert not (tmp_path / "a").exists()


def test_a_query_has_notes_and_methods_of_its_own():
    texts = ["Anchor rope mast.", "Wheat barley."] * 9 + ["The keel."]
    first = sn.associate(texts, keywords="keel", compare=True, shuffles=2)
    second = first.query("wheat")
    assert "Too rare" in first.notes[-1] and second.notes == first.notes[:-1]
    assert "'keel'" in first.methods() and "2 shuffles" in first.methods()
    assert "'wheat'" in second.methods() and "shuffles" not in second.methods()


def test_the_result_saves_draws_and_shows_itself(check_result, mailbox):
    options = "--keywords", ",".join(KEYWORDS), "--compare", "--shuffles", 3
    result = sn.associate(mailbox, keywords=KEYWORDS, compare=True, shuffles=3)
    check_result(result, ["associate", mailbox, *options], ["activations", "network", "comparison"])
    assert result.to_frame().equals(result.tables["activations"])
