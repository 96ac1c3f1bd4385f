"""ALTO and PAGE give the words of the printed page, once each."""

from textwrap import wrap
from xml.sax.saxutils import escape, quoteattr

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylonet import InputError, count_words, read_corpus
from stylonet.corpus.formats import tei


def alto(space, margins="", before=""):
    return (
        '<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Description>'
        "<MeasurementUnit>pixel</MeasurementUnit></Description>"
        f"{before}<Layout><Page>{margins}<PrintSpace>{space}</PrintSpace></Page></Layout></alto>"
    )


def strings(words):
    return "<SP/>".join(f"<String CONTENT={quoteattr(word)}/>" for word in words.split())


def block(*lines):
    return (
        "<TextBlock>" + "".join(f"<TextLine>{line}</TextLine>" for line in lines) + "</TextBlock>"
    )


def page(*parts):
    return (
        '<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2013-07-15">'
        f"<Metadata><Creator>a scanner</Creator></Metadata><Page>{''.join(parts)}</Page></PcGts>"
    )


def reading(text, attributes=""):
    return f"<TextEquiv {attributes}><Unicode>{escape(text)}</Unicode></TextEquiv>"


def region(*lines, attributes=""):
    """With its text at every level, as the tools write it."""
    inner = "".join(
        f"<TextLine>{''.join(f'<Word>{reading(word)}</Word>' for word in line.split())}"
        f"{reading(line)}</TextLine>"
        for line in lines
    )
    return f"<TextRegion {attributes}>{inner}{reading(' '.join(lines))}</TextRegion>"


@given(st.lists(st.text("abé<&'", min_size=1, max_size=8), min_size=1))
def test_each_word_counts_once(words):
    lines = wrap(" ".join(words), 20)
    for written in alto(block(*map(strings, lines))), page(region(*lines)):
        assert tei.extract(written.encode(), ()).text.split() == words


FIRST = "<String CONTENT='har' SUBS_TYPE='HypPart1' SUBS_CONTENT='harbour'/><HYP CONTENT='-'/>"
SECOND = "<String CONTENT='bour' SUBS_TYPE='HypPart2' SUBS_CONTENT='harbour'/>"


@pytest.mark.parametrize(
    "written",
    [
        alto(block(strings("the") + FIRST, SECOND + strings("wall"))),
        alto(block(strings("the har") + "<HYP CONTENT='¬'/>", strings("bour wall"))),
        alto(f"<ComposedBlock>{block(strings('the harbour wall'))}</ComposedBlock>"),
        alto(block(strings("the harbour wall")), f"<TopMargin>{block(strings('no'))}</TopMargin>"),
        page(region("the har¬", "bour wall")),
        page(
            region("no", attributes="custom='structure {type:header;}'"), region("the harbour wall")
        ),
        page(region("T", attributes="type='drop-capital'"), region("he harbour wall")),
        page(f"<TextRegion>{reading('the harbour wall')}</TextRegion>"),
        page(f"<TextRegion>{region('the harbour wall')}{reading('no')}</TextRegion>"),
        page(
            "<TextRegion><TextLine>",
            reading("no", "index='2'") + reading("the harbour wall", "index='1'"),
            "</TextLine></TextRegion>",
        ),
        page(
            "<ReadingOrder><OrderedGroup><RegionRefIndexed index='0' regionRef='b'/>",
            "<RegionRefIndexed index='1' regionRef='a'/></OrderedGroup></ReadingOrder>",
            region("wall", attributes="id='a'") + region("the harbour", attributes="id='b'"),
        ),
    ],
)
def test_a_scan_gives_the_running_text(written, words_of):
    assert words_of("a.xml", written) == "the harbour wall"


@pytest.mark.parametrize(
    "written",
    [
        alto(block(strings("the har") + "<HYP CONTENT='-'/>", strings("bour wall"))),
        alto(block(strings("the har-") + "<HYP CONTENT='-'/>", strings("bour wall"))),
        alto(block(strings("the har-")) + block(strings("bour wall"))),
        page(region("the har⸗"), region("no", attributes="type='catch-word'"), region("bour wall")),
    ],
    ids=lambda _: "",
)
def test_the_corpus_decides_what_a_hyphen_joins(written, put):
    folder = put({"a.xml": written, "b.txt": "the harbour wall"})
    counts = count_words(folder).to_frame()
    assert counts.to_dict("list") == {"the": [1, 1], "harbour": [1, 1], "wall": [1, 1]}


ZONES = ("RunningTitleZone", "MarginTextZone:note#2", "MainZone-P", "DropCapitalLine", "catch-word")
TAGS = "".join(f"<OtherTag ID='t{n}' LABEL='{zone}'/>" for n, zone in enumerate(ZONES))


def tagged(element, tags):
    return element.replace(">", f" TAGREFS='{tags}'>", 1)


@pytest.mark.parametrize(
    "space",
    [
        tagged(block(strings("no")), "t0") + tagged(block(strings("the harbour wall")), "t2"),
        block(strings("the harbour wall")) + tagged(block(strings("no")), "other t1"),
        tagged(f"<ComposedBlock>{block(strings('no'))}</ComposedBlock>", "t4")
        + block(strings("the harbour wall")),
        block(strings("T"), strings("he harbour wall")).replace("Line>", "Line TAGREFS='t3'>", 1),
        block(strings("the") + FIRST, "<String CONTENT='bour' SUBS_TYPE='HypPart2'/>")
        + block(strings("wall")),
        block(strings("the") + "<String CONTENT='har' SUBS_TYPE='HypPart1'/>", SECOND)
        + block(strings("wall")),
        block(
            "<String CONTENT='ye' SUBS_TYPE='Abbreviation' SUBS_CONTENT='the'>"
            "<ALTERNATIVE>no</ALTERNATIVE></String>" + strings("harbour wall")
        ),
    ],
    ids=lambda _: "",
)
def test_altos_tags_and_substitutes(space, words_of):
    assert words_of("a.xml", alto(space, before=f"<Tags>{TAGS}</Tags>")) == "the harbour wall"


def test_a_mended_word_keeps_its_punctuation():
    written = alto(block(FIRST, SECOND.replace("'bour'", "'bour,'") + strings("wall")))
    assert tei.extract(written.encode(), ()).text.split() == ["harbour,", "wall"]


@given(st.permutations("abcd"))
def test_reading_order_is_followed(order):
    members = [f"<RegionRefIndexed index='{order.index(n) * 5}' regionRef='{n}'/>" for n in "abcd"]
    last = "<UnorderedGroupIndexed index='99'><RegionRef regionRef='e'/></UnorderedGroupIndexed>"
    regions = "".join(region(n, attributes=f"id='{n}'") for n in "bcde")
    in_page = page(
        f"<ReadingOrder><OrderedGroup>{last}{''.join(members)}</OrderedGroup></ReadingOrder>",
        f"{regions}<TableRegion id='a'>{region('a').replace('TextRegion', 'TableCell')}"
        "</TableRegion>",
    )
    listed = "".join(f"<ElementRef REF='{n}'/>" for n in order)
    in_alto = alto(
        "".join(block(strings(n)).replace(">", f" ID='{n}'>", 1) for n in "eabcd"),
        before=f"<ReadingOrder><OrderedGroup>{listed}</OrderedGroup></ReadingOrder>",
    )
    for written in in_page, in_alto:
        assert tei.extract(written.encode(), ()).text.split() == [*order, "e"]


def test_notes_can_be_kept(words_of):
    written = page(region("one"), region("two", attributes="type='marginalia'"))
    assert words_of("a.xml", written) == "one"
    assert words_of("a.xml", written, keep_parts="notes") == "one two"


def test_the_pages_of_each_folder_make_a_text(put):
    files = {f"{book}/{n}.xml": page(region(f"{book} {n}")) for book in "ab" for n in "12"}
    folder = put(files | {"a/mets.xml": "<mets xmlns='http://www.loc.gov/METS/'>no</mets>"})
    corpus = read_corpus(folder, folder_names=True, pool_by="folder")
    assert [corpus.read(at).split() for at in (0, 1)] == [list("a1a2"), list("b1b2")]


@pytest.mark.parametrize(
    ("namespace", "message"),
    [
        ("http://www.loc.gov/METS/", "lists a scan's files"),
        ("http://schemas.microsoft.com/office/2006/xmlPackage", "Save it as .docx"),
        ("urn:oasis:names:tc:opendocument:xmlns:office:1.0", "Save it as .docx"),
    ],
)
def test_xml_whose_text_is_not_the_authors_is_refused(namespace, message, words_of):
    with pytest.raises(InputError, match=message):
        words_of("a.xml", f"<root xmlns='{namespace}'>a font's name</root>")
