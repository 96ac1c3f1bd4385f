"""--split-by: which parts a work has, and that they hold each of its words once."""

import io
import pickle
from collections import Counter

import pytest
from docx import Document
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.saved_as import zipped
from stylonet import InputError, count_words, read_corpus
from stylonet.corpus import Corpus, Text
from stylonet.corpus.formats import extractor
from stylonet.corpus.splitting import split
from stylonet.text.tokenizer import Tokenizer

HEADER = """<teiHeader><fileDesc><titleStmt><title>The Well</title><author>Roe</author></titleStmt>
</fileDesc><profileDesc><particDesc><listPerson>
<person xml:id="a" sex="FEMALE"><persName>Ann</persName></person>
<person xml:id="b" sex="MALE"><persName>Bob</persName></person></listPerson></particDesc>
<textClass><classCode scheme="wikidata">Q80930</classCode></textClass></profileDesc></teiHeader>
<standOff><listEvent><event type="print" when="1640"/>
<event type="written" notBefore="1609" notAfter="1611"/></listEvent></standOff>"""
PLAY = """<div type="prologue"><p>hark</p></div>
<div type="act" n="1"><head>First</head>
 <div type="scene" n="1"><sp who="#a"><speaker>A.</speaker><l>one</l></sp>
  <sp who="#b"><l>two</l><stage>exit</stage></sp></div>
 <div type="scene" n="3"><sp><speaker>ANN.</speaker><l>three</l></sp></div></div>
<div type="act" n="2"><div type="scene"><sp who="#b #a"><l>four</l></sp>
 <sp who="#b"><l>five</l><floatingText><body><div type="scene"><sp who="#a"><l>six</l></sp></div>
 </body></floatingText><l>seven</l></sp></div></div>"""


def tei(body, header=HEADER):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}<text><body>{body}</body></text></TEI>'
    )


def parts(path, unit, **options):
    corpus = read_corpus(path, split_by=unit, **options)
    return {
        name.partition("_")[2]: " ".join(corpus.read(at).split())
        for at, name in enumerate(corpus.names)
    }


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        ("act", {"1": "one two three", "2": "four five six seven", "prologue": "hark"}),
        (
            "scene",
            {"1.1": "one two", "1.3": "three", "2.1": "four five six seven", "prologue": "hark"},
        ),
        (
            "speaker",
            {"Ann": "one three six", "Bob": "two five seven", "Ann & Bob": "four", "other": "hark"},
        ),
        (
            "speech",
            dict(zip("123456", ["one", "two", "three", "four", "five seven", "six"], strict=True))
            | {"other": "hark"},
        ),
    ],
)
def test_a_play(unit, expected, saved):
    assert parts(saved("well.xml", tei(PLAY)), unit) == expected


def test_parts_carry_their_own_columns_and_the_works(put):
    folder = put({"well.xml": tei(PLAY), "metadata.csv": "name,company\nwell,Globe\n"})
    corpus = pickle.loads(pickle.dumps(read_corpus(folder, split_by="speech", where="speech=3")))
    assert {key: value for key, (value,) in corpus.metadata.items()} == {
        **{"author": "Roe", "title": "The Well", "year": 1611, "genre": "Tragedy"},
        **{"work": "well", "company": "Globe", "division": "speech", "speech": 3},
        **{"act": 1, "scene": 3, "speaker": "Ann", "sex": "female"},
    }
    assert corpus.read(0).split() == ["three"]


def test_a_table_may_describe_the_parts_and_a_speaker_may_be_the_author(put):
    folder = put({"well.xml": tei(PLAY), "metadata.csv": "name,rank\nwell_Ann,queen\n"})
    corpus = read_corpus(folder, split_by="speaker", author_column="speaker", where="rank=queen")
    assert corpus.column("author") == ("Ann",)


def test_a_text_without_such_parts_stays_whole_and_is_named(put):
    corpus = read_corpus(put({"well.xml": tei(PLAY), "Poe_Tale.txt": "A tale."}), split_by="act")
    assert corpus.column("work") == ("Poe_Tale", "well", "well", "well")
    assert corpus.read(0) == "A tale."
    assert "Left whole, as no act is marked in them: Poe_Tale." in corpus.notes


def test_a_file_is_read_once():
    loads = []

    def load():
        loads.append(1)
        return tei(PLAY).encode()

    corpus = split(Corpus(("a",), {}, (Text("a", "a", 1, load, *extractor("tei", ())),)), "speech")
    assert all(corpus.read(at) for at in range(7))
    assert len(loads) == 1


def test_frequencies_cannot_be_split(saved):
    with pytest.raises(InputError, match="needs the texts"):
        read_corpus(saved("a.csv", "name,the,of,and\na,1,2,3\nb,2,3,4\n"), split_by="act")


TAGS = [
    *(f"div type='{kind}'" for kind in ("act", "scene", "chapter", "song", "")),
    *("sp who='#a'", "sp who='#a #b'", "sp", "speaker", "head", "note", "floatingText", "l", "hi"),
]
TREES = st.recursive(
    st.text("ab ", max_size=4),
    lambda inner: st.tuples(st.sampled_from(TAGS), st.lists(inner, max_size=4)).map(
        lambda made: f"<{made[0]}>{''.join(made[1])}</{made[0].split()[0]}>"
    ),
    max_leaves=20,
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(TREES, max_size=4), st.sampled_from([(), ("headings", "notes", "speakers")]))
def test_no_word_is_lost_or_repeated(trees, keep):
    data = tei("word " + "".join(trees)).encode()
    whole = Corpus(("a",), {}, (Text("a", "a", 1, lambda: data, *extractor("tei", keep)),))
    for unit in ("act", "scene", "chapter", "speaker", "speech"):
        corpus = split(whole, unit)
        assert len(set(corpus.names)) == len(corpus)
        words = [word for at in range(len(corpus)) for word in corpus.read(at).split()]
        assert Counter(words) == Counter(whole.read(0).split())


BOOK = [(1, "Tides"), (0, "preface"), (2, "Ebb"), (0, "out"), (3, "Mud"), (2, "Flood"), (0, "in")]


def as_html(blocks):
    return "".join(f"<h{n}>{text}</h{n}>" if n else f"<p>{text}</p>" for n, text in blocks)


def as_docx(blocks):
    document, stream = Document(), io.BytesIO()
    for level, text in blocks:
        document.add_paragraph(text, f"Heading {level}" if level else None)
    document.save(stream)
    return stream.getvalue()


def as_odt(blocks):
    body = "".join(
        f"<t:h t:outline-level='{n}'>{text}</t:h>" if n else f"<t:p>{text}</t:p>"
        for n, text in blocks
    )
    namespace = "urn:oasis:names:tc:opendocument:xmlns:text:1.0"
    return zipped({"content.xml": f'<document xmlns:t="{namespace}">{body}</document>'})


def as_epub(*pages):
    items = "".join(f'<item id="p{n}" href="{n}.xhtml"/>' for n in range(len(pages)))
    spine = "".join(f'<itemref idref="p{n}"/>' for n in range(len(pages)))
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="b.opf"/></container>',
            "b.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{f"{n}.xhtml": as_html(page) for n, page in enumerate(pages)},
        }
    )


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.html", as_html),
        ("a.md", lambda blocks: "\n\n".join(f"{'#' * n} {text}" for n, text in blocks)),
        ("a.docx", as_docx),
        ("a.odt", as_odt),
        ("a.epub", lambda blocks: as_epub(blocks[:3], blocks[3:])),
    ],
)
def test_chapters_follow_the_headings(name, write, saved):
    path = saved(name, write(BOOK))
    assert parts(path, "chapter") == {"1": "Ebb out Mud", "2": "Flood in", "other": "Tides preface"}
    assert read_corpus(path, split_by="chapter").column("heading") == ("Ebb", "Flood", None)


def test_volumes_are_not_chapters(saved):
    blocks = [(1, "Book I"), (2, "Ebb"), (2, "Mud"), (1, "Book II"), (2, "Flood")]
    expected = {"1": "Ebb", "2": "Mud", "3": "Flood", "other": "Book I Book II"}
    assert parts(saved("a.html", as_html(blocks)), "chapter") == expected


def test_an_epub_without_headings_has_a_chapter_for_each_file(saved):
    book = as_epub([(0, "out")], [(0, "in")])
    assert parts(saved("a.epub", book), "chapter") == {"1": "out", "2": "in"}


def test_untyped_divisions_of_prose_are_chapters(saved):
    body = "<div><div><head>A</head><p>out</p><div><p>mud</p></div></div><div><p>in</p></div></div>"
    assert parts(saved("a.xml", tei(body)), "chapter") == {"1": "out mud", "2": "in"}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "titles",
    [
        ("CHAPTER I.", "CHAPTER II. The Flood"),
        ("Chapter 1", "  Chapter 2: Flood"),
        ("Chapter One", "Chapter the Last"),
        ("Erstes Kapitel.", "Zweites Kapitel."),
        ("Глава 1", "Глава 2"),
        ("I", "II."),
    ],
)
def test_chapters_of_plain_text(titles, newline, saved):
    prose = (
        "The tide went out and left the boats aground, as is told in\nChapter IV. It came in.\n" * 9
    )
    text = "\n\n".join(["Contents", *titles, prose, titles[0], prose, titles[1], prose])
    found = parts(saved("a.txt", text.replace("\n", newline)), "chapter")
    assert list(found) == ["1", "2", "other"]
    assert found["2"].split() == f"{titles[1]} {prose}".split()
    assert " ".join([found["other"], found["1"], found["2"]]).split() == text.split()


def test_a_table_of_speakers_is_not_taken_for_one_of_works(put):
    folder = put({"well.xml": tei(PLAY), "metadata.csv": "work,speaker,rank\nwell,Bob,fool\n"})
    assert read_corpus(folder, split_by="speaker", where="rank=fool").names == ("well_Bob",)


def test_the_editors_numbers_hold_beside_a_prologue(saved):
    body = "".join(f"<div type='act' n='{n}'>{n}a</div>" for n in ("prol.", "I", "IV"))
    corpus = read_corpus(saved("a.xml", tei(body)), split_by="act")
    assert (corpus.names, corpus.column("act")) == (("a_1", "a_4", "a_prol"), (1, 4, None))


@pytest.mark.parametrize(("written", "numbers"), [("IX XI", (9, 11)), ("I II I", (1, 2, 3))])
def test_chapters_keep_their_numbers_unless_those_start_again(written, numbers, saved):
    text = "".join(f"Chapter {n}\n\n{'The tide went out. ' * 30}\n\n" for n in written.split())
    assert read_corpus(saved("a.txt", text), split_by="chapter").column("chapter") == numbers


@pytest.mark.parametrize(
    "options", [{}, {"split_by": "act"}, {"split_by": "act", "pool_by": "act"}]
)
def test_spelling_keep_counts_the_sources_spelling(options, put):
    play = tei("<div type='act'><choice><orig>owle</orig><reg>owl</reg></choice></div>")
    corpus = read_corpus(put({"a.xml": play, "b.xml": play}), **options)
    assert tuple(count_words(corpus).words) == ("owl",)
    assert tuple(count_words(corpus, spelling="keep").words) == ("owle",)


@pytest.mark.parametrize("unit", ["scene", "speaker"])
def test_real_plays_lose_and_repeat_no_word(unit, corpus_folder):
    plays = read_corpus(sorted(corpus_folder("plays").iterdir())[::6])
    corpus, words = read_corpus(plays, split_by=unit), Tokenizer().words
    found = {name: Counter() for name in plays.names}
    for at, work in enumerate(corpus.column("work")):
        found[work].update(words(corpus.read(at)))
    assert len(corpus) > 5 * len(plays)
    assert list(found.values()) == [Counter(words(plays.read(at))) for at in range(len(plays))]
