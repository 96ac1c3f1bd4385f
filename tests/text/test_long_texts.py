"""A very long text is read in pieces, which changes no result and bounds the memory."""

import random
import tracemalloc
import unicodedata

import numpy as np
import pytest

import stylonet as sn
from stylonet.text import pieces, quotations, reading, sentences, tokenizer
from stylonet.text.quotations import Concordance
from stylonet.text.tokenizer import Tokenizer

SPELLED = """the of and love war money house Mr. U.S. don't well-known “so” ΟΔΟΣ cafe\u0301 żółć
    经济。 3.14 night. why? Death! ... a@b.org church, mother; \U0001f600"""
WORDS = SPELLED.split()
TERMS = ["love", "war", "money", "house", "the night", "mother"]


def prose(seed, n_words, spaces=(" ",)):
    rng = random.Random(seed)
    weights = [rng.random() + 0.2 for _ in WORDS]
    return "".join(word + rng.choice(spaces) for word in rng.choices(WORDS, weights, k=n_words))


@pytest.fixture(params=[(" ",), (" ",) * 30 + ("\n", "\n", "\n \n")], ids=["one line", "many"])
def texts(request):
    return {f"{'ABC'[at % 3]}_{at}": prose(at, 1500, request.param) for at in range(6)}


def in_small_pieces(monkeypatch):
    monkeypatch.setattr(reading, "LONG", 1000)
    monkeypatch.setattr(reading, "_BATCH_BYTES", 1000)
    monkeypatch.setattr(pieces, "_PIECE", 200)
    monkeypatch.setattr(tokenizer, "_BLOCK", 70)
    monkeypatch.setattr("stylonet.text.phrases._BLOCK", 90)
    monkeypatch.setattr(sentences, "_WINDOW", 333)
    monkeypatch.setattr(quotations, "_BLOCK", 101)


def table(**options):
    return lambda texts: sn.frequency_table(texts, **options).to_frame().to_csv()


def word_map(unit):
    def analyse(texts):
        found = sn.cooccur(
            texts, vocabulary=TERMS, unit=unit, length=7 if unit in UNITS[:2] else None
        )
        return found.sentences("love", "the night").to_csv()

    return analyse


def quoted(**options):
    def analyse(texts):
        network = sn.consensus_network(texts, **options)
        return sn.link_evidence(network, *network.names[1:3], quotes=True).quoted

    return analyse


def attributed(**options):
    return lambda texts: sn.attribute(texts, {"Q": prose(9, 900)}, **options).to_frame().to_csv()


UNITS = ("span", "block", "sentence", "paragraph", "text")
ANALYSES = {
    "words": table(tokenizer="English.all"),
    "trigrams": table(ngram=3, sample_size=400, sample_overlap=50),
    "characters": table(features="chars", ngram=4, sample_size=300, random_samples=2),
    **{unit: word_map(unit) for unit in UNITS},
    "quotes": quoted(),
    "quotes of samples": quoted(sample_size=500),
    "attribute": attributed(),
    "attribute by pairs": attributed(ngram=2),
    "associate": lambda texts: sn.associate(texts, keywords="love").activations.to_csv(),
    "phrases": lambda texts: (
        sn.similarity(texts, by="author", ngram=2, permutations=99).to_frame().to_csv()
    ),
    "inspect": lambda texts: (
        sn.inspect_corpus(texts | {"X": texts["A_0"][900:]}).to_frame().to_csv()
    ),
}


@pytest.mark.parametrize("name", ANALYSES)
def test_pieces_change_no_result(name, texts, monkeypatch):
    whole = ANALYSES[name](texts)
    in_small_pieces(monkeypatch)
    assert whole and ANALYSES[name](texts) == whole


@pytest.mark.parametrize("seed", range(5))
def test_pieces_change_no_sentence_or_quotation(seed, monkeypatch):
    text = prose(seed, 2000)
    whole = Tokenizer().locate(text)
    bounds, uses = sentences.sentence_bounds(whole), Concordance(whole).quotations("café", most=50)
    in_small_pieces(monkeypatch)
    cut = Tokenizer().locate(pieces.LongText([text]))
    assert len(cut.text.cuts) > 20 and cut.words() == whole.words()
    assert np.array_equal(sentences.sentence_bounds(cut), bounds)
    assert Concordance(cut).quotations("café", most=50) == uses


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f"{'plain words ' * 7000}{text}{' plain words' * 7000}".encode(),
        lambda text: f"<html><body><p>{text}</p></body></html>".encode(),
        lambda text: f"Title *** START OF THE PROJECT GUTENBERG EBOOK X ***\n{text}".encode(),
    ],
)
def test_a_long_file_reads_as_a_short_one_does(saved, tmp_path, monkeypatch):
    (tmp_path / "A_1.txt").write_bytes(saved(prose(0, 40_000)))
    [text] = sn.read_corpus(tmp_path).texts
    whole = text.read()
    in_small_pieces(monkeypatch)
    opened = reading.Opened.of(text)
    assert isinstance(opened.text, pieces.LongText)
    assert opened.text[:] == unicodedata.normalize("NFC", whole.text)
    assert (opened.encoding, opened.removed) == (whole.encoding, whole.removed)


def peak_of(analyse, texts):
    analyse({name: text[:3000] for name, text in texts.items()})  # imports and compiles
    tracemalloc.start()
    try:
        analyse(texts)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_one_long_line_is_counted_in_a_few_times_its_size():
    line = "It was the best of days, and they went home. " * 200_000
    assert peak_of(sn.frequency_table, {"A": line, "B": line[:5000]}) < 3 * len(line)


@pytest.mark.parametrize(
    "analyse",
    [
        lambda texts: (
            sn.associate(texts, compare=True, keywords="love,war", shuffles=19).activations
        ),
        lambda texts: sn.contrast(texts, segment_size=100, min_works=1, min_share=0),
    ],
)
def test_one_long_word_does_not_widen_the_others(analyse):
    rare = [f"w{a}{b}" for a in "abcdefghijklmnopqrst" for b in "abcdefghijklmnopqrst"]
    text = f"{prose(0, 900)} {' '.join(rare)} {'ab' * 100_000} {prose(1, 200)}"
    assert peak_of(analyse, {"A_1": text, "B_1": prose(2, 900)}) < 60e6
