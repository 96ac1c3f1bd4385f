"""XInclude: one text from several files, none of them outside the corpus."""

import pickle

import pytest

from benchmarks.saved_as import zipped
from stylonet import InputError, read_corpus

NAMESPACES = 'xmlns="http://www.tei-c.org/ns/1.0" xmlns:xi="http://www.w3.org/2001/XInclude"'


def book(body, header=""):
    return (
        f"<TEI {NAMESPACES}><teiHeader>{header}</teiHeader><text><body>{body}</body></text></TEI>"
    )


def part(body):
    return f"<div {NAMESPACES} type='chapter'>{body}</div>"


def include(href, more="", inside=""):
    return f"<xi:include href='{href}' {more}>{inside}</xi:include>"


FILES = {
    "books/a.xml": book(
        f"<p>first</p>{include('../parts/one%20a.xml')}last", include("../parts/header.xml")
    ),
    "parts/header.xml": f"<titleStmt {NAMESPACES}><author>Roe</author></titleStmt>",
    "parts/one a.xml": part(f"<p>one</p>{include('two.xml')}"),
    "parts/two.xml": part("two " + include("three.txt", "parse='text'")),
    "parts/three.txt": "three",
}


@pytest.mark.parametrize("form", ["folder", "zip", "list"])
def test_included_files_are_one_text(form, put, saved):
    source = saved("c.zip", zipped(FILES)) if form == "zip" else put(FILES)
    corpus = pickle.loads(pickle.dumps(read_corpus([source] if form == "list" else source)))
    assert corpus.column("author") == ("Roe",)
    assert corpus.read(0).split() == ["first", "one", "two", "three", "last"]
    assert len(corpus.files) == (1 if form == "zip" else 5)


def test_a_file_given_alone_brings_its_parts_as_inputs(put):
    folder = put({"a.xml": book(include("one.xml")), "one.xml": part("one")})
    corpus = read_corpus(folder / "a.xml")
    assert corpus.files == (folder / "a.xml", folder / "one.xml")
    before = corpus.texts[0].load()
    put({"one.xml": part("two")})
    assert corpus.texts[0].load() != before  # which saved counts are found by


@pytest.mark.parametrize("pointer", ["b", "element(b)", "element(/1/2)"])
def test_a_pointer_takes_one_element(pointer, put):
    files = {
        "a.xml": book(include("all.xml", f"xpointer='{pointer}'")),
        "all.xml": part("<p>one</p><p xml:id='b'>two</p>tail"),
    }
    assert read_corpus(put(files)).read(0).split() == ["two"]


@pytest.mark.parametrize("form", ["folder", "list", "file"])
@pytest.mark.parametrize("href", ["../beyond/b.xml", "%2E%2E/beyond/b.xml", "absolute", "address"])
def test_nothing_outside_the_corpus_is_read(href, form, put):
    beyond = put({"b.xml": part("private")}, "beyond") / "b.xml"
    href = {"absolute": beyond, "address": beyond.as_uri()}.get(href, href)
    folder = put({"a.xml": book(include(href))})
    with pytest.raises(InputError, match=r"a\.xml: it includes .* outside the corpus"):
        read_corpus({"folder": folder, "list": [folder], "file": folder / "a.xml"}[form])


def test_a_link_does_not_lead_out_of_the_corpus(put):
    beyond = put({"b.xml": part("private")}, "beyond")
    folder = put({"a.xml": book(include("link/b.xml"))})
    try:
        (folder / "link").symlink_to(beyond, target_is_directory=True)
    except OSError:
        pytest.skip("no links here")
    with pytest.raises(InputError, match="outside the corpus"):
        read_corpus(folder)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, r"a\.xml: it includes b\.xml, which is missing"),
        ({"b.xml": "<div><p></div>"}, r"its part b\.xml: it is not well-formed"),
        ({"b.xml": part(include("a.xml"))}, "includes itself"),
        (
            {"b.xml": part(include("0.xml")), "9.xml": part("word")}
            | {f"{n}.xml": part(include(f"{n + 1}.xml") * 9) for n in range(9)},
            "swell",
        ),
    ],
)
def test_a_faulty_part_is_named(files, message, put):
    with pytest.raises(InputError, match=message):
        read_corpus(put({"a.xml": book(include("b.xml")), **files}) / "a.xml")


def test_a_fallback_and_a_header_do_without_their_files(put):
    body = include("gone.xml", inside="<xi:fallback><p>instead</p></xi:fallback>")
    body += include("b.xml", inside=f"<xi:fallback>no {include('never.xml')}</xi:fallback>")
    corpus = read_corpus(put({"a.xml": book(body, include("terms.xml")), "b.xml": part("b")}))
    assert corpus.read(0).split() == ["instead", "b"]
    assert "not in the corpus: gone.xml, terms.xml." in " ".join(corpus.notes)


@pytest.mark.parametrize("given", ["", "all.xml"])
def test_the_works_of_a_teicorpus_stay_apart(given, put):
    listed = f"<teiCorpus {NAMESPACES}><teiHeader/>{include('a.xml')}{include('b.xml')}</teiCorpus>"
    files = {"all.xml": listed, "a.xml": book("one"), "b.xml": book(include("c.xml"))}
    corpus = read_corpus(put(files | {"c.xml": part("two")}) / given)
    assert corpus.names == ("a", "b")
    assert (corpus.read(1).split(), len(corpus.files)) == (["two"], 4)


def test_a_corpuss_own_header_is_no_text(put):
    files = {"corpus.xml": "<teiCorpus><teiHeader/></teiCorpus>", "tei/a.xml": book("one")}
    assert read_corpus(put(files)).names == ("a",)
