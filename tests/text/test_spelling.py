"""Editions' spellings are evened out where they would distort a study, and only there."""

import csv
import json
import random
import re
from dataclasses import replace

import numpy as np
import pytest

import stylonet as sn
from stylonet.corpus.formats.hyphens import mended
from stylonet.text import pieces, reading
from stylonet.text.spelling.finding import find_variants

OLD = [(r"(?<=[a-z])v", "u"), (r"(?<=[a-z]{2}[^aeiou\W])y\b", "ie"), (r"(?<=[a-z]{3}[kn])\b", "e")]


def old(text):
    for pattern, replacement in OLD:
        text = re.sub(pattern, replacement, text)
    return text


@pytest.fixture(scope="module")
def modern():
    """Sixteen addresses by four presidents."""
    corpus = sn.read_corpus(sn.demo_corpus(), where=["year>=1825", "year<=1848"])
    names = {"Adams", "Jackson", "Tyler", "Polk"}
    texts = {}
    for at, name in enumerate(corpus.names):
        author = next((each for each in names if each in name), None)
        if author and sum(each.startswith(author) for each in texts) < 4:
            texts[f"{author}_{at}"] = corpus.read(at)[:30_000].lower()
    assert len(texts) == 16
    return texts


def half(texts, edition):
    return {
        name: edition(text) if at % 2 else text for at, (name, text) in enumerate(texts.items())
    }


@pytest.fixture(scope="module")
def mixed(modern):
    return half(modern, old)


def joined(texts, **options):
    spelling = sn.count_words(texts, **options).corpus.spelling
    return spelling.words if spelling else {}


def counts(texts, **options):
    frame = sn.count_words(texts, **options).to_frame()
    return {name: row[row > 0].to_dict() for name, row in frame.iterrows()}


def within_authors(texts, **options):
    edges = sn.consensus_network(texts, **options).to_frame()
    same = edges.Source.str.split("_").str[0] == edges.Target.str.split("_").str[0]
    return edges.Weight[same].sum() / edges.Weight.sum()


def test_the_network_follows_authors_again(modern, mixed):
    clean = within_authors(modern)
    assert within_authors(mixed, spelling="keep") < clean - 0.2
    assert within_authors(mixed) > clean - 0.05


def test_joined_pairs_are_one_word(mixed):
    words = joined(mixed)
    right = [old(one) == old(other) for one, other in words.items()]
    assert len(right) > 200
    assert np.mean(right) > 0.98


def test_very_short_texts_show_their_variants_too(modern, mixed):
    def cut(texts):
        sentences = {name: text.split(". ") for name, text in texts.items()}
        return {
            f"{name}_{at}": each
            for name, own in sentences.items()
            for at, each in enumerate(own)
            if each
        }

    right = [old(one) == old(other) for one, other in joined(cut(mixed)).items()]
    assert len(right) > 100
    assert np.mean(right) > 0.95
    assert not joined(cut(modern))


def test_a_clean_corpus_is_left_alone(modern):
    assert sn.count_words(modern).corpus.spelling is None
    assert sn.count_words(sn.demo_corpus()).corpus.spelling is None


def test_an_authors_choices_stay_apart_though_they_go_with_the_edition(modern):
    def archaic(text):
        text = re.sub(r"\b(make|give|take|require|become|provide|appear)s\b", r"\1th", text)
        for new, earlier in {"has": "hath", "does": "doth", "you": "ye", "while": "whilst"}.items():
            text = re.sub(rf"\b{new}\b", earlier, text)
        return old(text)

    words = joined(half(modern, archaic))
    assert "have" in {*words, *words.values()}
    assert not {"hath", "doth", "ye", "whilst", "maketh", "requireth"} & {*words, *words.values()}


def test_split_words_and_ampersands(modern):
    def edition(text):
        return old(text).replace("without", "with out").replace(" and ", " & ")

    texts = half(modern, edition)
    words = joined(texts)
    assert (words["without"], words["&"]) == ("with out", "and")
    found, clean = counts(texts), counts(modern)
    assert all(abs(found[name]["and"] - clean[name]["and"]) <= 1 for name in texts)


def test_a_few_variants_are_reported_but_not_joined(modern):
    texts = half(modern, lambda text: re.sub(r"(?<=[a-z]{4}r)y\b", "ie", text))
    assert not joined(texts)
    found = find_variants([sn.read_corpus(texts)])
    at = next(at for at, pair in enumerate(found.pairs) if "country" in pair)
    uses = found.variant_uses[:, at] + found.word_uses[:, at]
    written = [len(re.findall(r"\bcountr(y|ie)\b", texts[name])) for name in sorted(texts)]
    assert uses.tolist() == written


def test_the_list_is_written_and_taken_back_edited(mixed, tmp_path):
    (corpus := tmp_path / "corpus").mkdir()
    for name, text in mixed.items():
        (corpus / f"{name}.txt").write_text(text, "utf-8")
    report = sn.run("features", corpus, output=tmp_path / "first", figures=False)
    assert any(note.startswith("Spelling: joined") for note in report.notes)
    assert "spelling.csv" in (tmp_path / "first" / "methods.txt").read_text("utf-8")
    with (tmp_path / "first" / "spelling.csv").open(encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    assert header == ["variant", "word", "count"]
    variant, _, count = rows[0]
    assert int(count) == len(re.findall(rf"\b{variant}\b", " ".join(mixed.values())))
    whole = sn.count_words(corpus, spelling=tmp_path / "first" / "spelling.csv")
    assert whole.to_frame().equals(sn.count_words(corpus).to_frame())

    edited = tmp_path / "edited.csv"
    edited.write_text("Variant;Word\nHaue;have\ncountrie;\n", "utf-16")
    sn.run("features", corpus, output=tmp_path / "second", spelling=edited, figures=False)
    again = sn.rerun(tmp_path / "second", output=tmp_path / "third")
    assert any("1 variant spelling from edited.csv" in note for note in again.notes)
    words = sn.count_words(corpus, spelling=edited).words
    assert "haue" not in words
    assert {"country", "countrie"} <= set(words)


@pytest.mark.parametrize(
    ("listed", "message"),
    [
        ({"a": "b", "b": "a"}, "go round"),
        ([("a", "b"), ("A", "c")], "both"),
        ({"my selfe": "myself"}, "one word"),
        (["a", "b"], "mapping"),
    ],
)
def test_a_bad_list_is_refused(listed, message):
    with pytest.raises(sn.InputError, match=message):
        sn.count_words({"one": "a b"}, spelling=listed)


def test_a_list_keeps_case_follows_chains_and_splits():
    listed = {"loue": "luve", "luve": "love", "myself": "my self"}
    found = counts(
        {"a": "Loue loue LOUE", "b": "myself", "c": "luve"}, spelling=listed, keep_case=True
    )
    assert found == {
        "a": {"Love": 1, "love": 1, "LOVE": 1},
        "b": {"my": 1, "self": 1},
        "c": {"love": 1},
    }


def test_saved_counts_know_the_spelling(tmp_path):
    texts = {"a": "we haue it", "b": "we have it"}
    options = [{"haue": "have"}, "keep", {"have": "haue"}]
    found = [
        set(sn.frequency_table(texts, spelling=each, cache=tmp_path).words) for each in options
    ]
    assert [each - {"we", "it"} for each in found] == [{"have"}, {"have", "haue"}, {"haue"}]


def test_with_saved_counts_no_markup_is_parsed_again(tmp_path):
    (folder := tmp_path / "corpus").mkdir()
    for name, words in {"a": "the government fell", "b": "the govern¬ment fell"}.items():
        (folder / f"{name}.html").write_text(f"<p>{words}</p>", "utf-8")
    corpus = sn.read_corpus(folder)
    first = sn.frequency_table(corpus, cache=tmp_path / "cache")
    unreadable = replace(corpus, texts=tuple(replace(text, extract=None) for text in corpus.texts))
    again = sn.frequency_table(unreadable, cache=tmp_path / "cache")
    assert first.words == again.words == ("fell", "government", "the")
    assert first.notes == again.notes


def test_a_stage_has_settled_it(mixed):
    with pytest.raises(sn.InputError, match="made already"):
        sn.consensus_network(sn.frequency_table(mixed, spelling="keep"), spelling="auto")


def test_lists_find_their_words():
    texts = {
        "a": "Vertue and loue of myself. Warre and peace. " * 9,
        "b": "Virtue and love. War. " * 9,
    }
    options = {
        "spelling": {"vertue": "virtue", "loue": "love", "warre": "war", "myself": "my self"}
    }
    assert "love" not in sn.frequency_table(texts, stop_words=["loue"], **options).words
    assert sn.frequency_table(texts, word_list=["loue", "and"], **options).words == ("love", "and")
    assert sn.frequency_table(texts, word_list=["myself"], **options).words == ("my", "self")
    assert sn.associate(texts, keywords="loue", **options).keywords == ("love",)
    found = sn.cooccur(texts, vocabulary=["vertu*", "loue", "war"], unit="sentence", **options)
    assert found.joint.set_index(["a", "b"]).loc["vertu*", "loue"]["joint"] == 18


@pytest.mark.parametrize("options", [{}, {"token_pattern": r"\w+(?:-\s\w+)?"}])
def test_quotations_keep_the_authors_spelling(options):
    texts = {"A_1": "myself I loue the gouern-\nment " * 9, "B_1": "I love the government so " * 9}
    listed = {"loue": "love", "myself": "my self", "gouernment": "government"}
    texts |= {"A_2": texts["A_1"] + "so", "B_2": texts["B_1"] + "gouernment " * 2}
    network = sn.consensus_network(texts, spelling=listed, **options)
    quoted = str(sn.link_evidence(network, "A_1", "A_2", quotes=True).quoted)
    assert "myself I loue the gouern- ment" in quoted


def test_a_questioned_text_is_spelled_with_the_known_ones(modern):
    known = {n: old(t) if n.startswith("Polk") else t for n, t in modern.items()}
    asked = {"Q": modern[name := max(n for n in modern if n.startswith("Polk"))]}
    del known[name]
    result = sn.attribute(known, asked, mfw=300)
    assert "Polk" in result.findings[1]
    assert result.corpora[0].spelling is result.corpora[1].spelling is not None


def test_new_texts_are_spelled_like_a_saved_scale(modern, mixed, tmp_path):
    sn.scale(mixed, min_texts=8).save(tmp_path / "scale", figures=False)
    saved, text = tmp_path / "scale" / "scale.json", next(iter(modern.values()))[:9000]

    def gap():
        placed = [sn.scale({"new": each}, saved=saved) for each in (text, old(text))]
        return abs(np.subtract(*(each.positions.scored_words[0] for each in placed)))

    alike, fields = gap(), json.loads(saved.read_text("utf-8"))
    del fields["spelling"]  # as 0.2.0 wrote it
    saved.write_text(json.dumps(fields), "utf-8")
    assert alike < 10 < gap()


@pytest.mark.parametrize(
    "gap", ["-\n", "- \r\n  ", "¬\n", "¬", "\xad\n", "‑\n", "⸗\n", "- ", "-\n\n[12]\n\n", "-\n\f"]
)
def test_broken_words_are_whole(gap):
    texts = {"a": "the government fell", "b": f"the govern{gap}ment fell"}
    found = counts(texts)
    assert found["a"] == found["b"]
    if gap != "¬":
        assert "ment" in counts(texts, spelling="keep")["b"]


def test_inspect_counts_a_broken_word_once():
    texts = {"a": "the government of the country", "b": "the govern-\nment of the coun-\ntry"}
    texts["c"] = texts["b"].replace("\n", "\r\n") + " and govern-\nment"
    assert sn.inspect_corpus(texts).words == (5, 5, 7)


def test_the_corpus_shows_which_hyphens_are_true():
    found = counts(
        {
            "a": "to-morrow we go without gold and silver, a government for all",
            "b": "to-\nmorrow with-\nout gold-\nand govern-\nment Anglo-\nSaxon unher-\nalded",
        }
    )
    expected = "to morrow without gold and government anglo saxon unheralded"
    assert set(found["b"]) == set(expected.split())


def test_one_text_shows_its_own_hyphens():
    text = "well-known, well-\nknown and conti-\nnued"
    assert mended(text) == "well-known, well-known and continued"


def test_no_piece_of_a_long_text_ends_in_a_broken_word(monkeypatch):
    rng = random.Random(0)
    words = ["govern-\nment", "coun- \n 12\ntry", "government", "country", "of"]
    texts = {"a": " ".join(rng.choices(words, k=2000))}
    monkeypatch.setattr(reading, "LONG", 1000)
    monkeypatch.setattr(pieces, "_PIECE", 50)
    assert set(counts(texts)["a"]) == {"government", "country", "of"}


@pytest.mark.parametrize(
    ("marked", "plain"),
    [("قَرَأَ الدَّرْسَ", "قرأ الدرس"), ("שָׁלוֹם רָב", "שלום רב"), ("Ilık Işık", "ılık ışık")],
)
def test_vowel_marks_and_turkish_capitals(marked, plain):
    found = counts({"a": marked, "b": plain})
    assert found["a"] == found["b"] == dict.fromkeys(plain.split(), 1)


def test_marks_that_all_texts_have_still_count():
    assert len(sn.count_words({"a": "كَتَبَ", "b": "كُتُبٌ"}).words) == 2


def test_accents_that_one_edition_adds_do_not_count(modern):
    few = dict(list(modern.items())[:4])
    assert counts(half(few, lambda text: text.replace("a", "ā"))) == counts(few)


def test_another_language_keeps_its_accents(modern):
    rng = random.Random(0)
    words = ["".join(rng.choices("bdéklmoà", k=5)) for _ in range(300)] + ["à"]
    texts = {"a": next(iter(modern.values())), "b": " ".join(rng.choices(words, k=3000))}
    assert sn.count_words(texts).corpus.spelling is None
