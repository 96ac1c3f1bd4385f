"""HTML, EPUB, DOCX and ODT give the words that a reader sees and the author wrote."""

import pytest

from benchmarks.saved_as import zipped
from stylonet import InputError, read_corpus


@pytest.mark.parametrize(
    "page",
    [
        "<p>o<label>ne</label> <acronym>tw</acronym>o",
        "<p><st1:place>on</st1:place>e<o:p></o:p></p><p>two",
        "<my-card>one</my-card><my-card>two</my-card>",
        "one <div hidden>no</div><p hidden='until-found'>two",
        "o<b style='color:red; DISPLAY : none'>no</b>ne <i style='visibility:hidden'>no</i>two",
        "<body style='display:none'>one <i style='display:none;display:inline'>two</i>",
        "<style>.a{display:none} .a.b{display:block}</style><p class=a>no<p class='a b'>one two",
        "<style>p{display:none!important}</style><p style='display:block'>no</p>one two",
        "<style>p{display:none}</style><p style='display:block'>one two",
        "<style>@media print{p{display:none}} p::after, p:hover{display:none}</style><p>one two",
        "<style>@media screen{#a>i{display:none}} ]{</style><p id=a>one <i>no</i>two",
        "<style>p ~ p{display:none}</style><p>one<p>two",
        "<style media=print>p{display:none}</style><p>one two",
        "one <video>no</video><noframes>no</noframes><datalist><option>no</datalist>two",
        "one<math><mi>x</mi><annotation>no</annotation></math>two",
        "<blockquote>one<footer>two</footer></blockquote><footer>no</footer>",
        "<div class=index>one two</div><div role=doc-index>no</div>",
        "<p>one<a class=sdfootnoteanc>no</a> two<p class=MsoFootnoteText>no",
    ],
)
def test_html(page, words_of):
    assert words_of("a.html", page) == "one two"


def test_a_style_sheet_that_cannot_be_followed_is_refused(words_of):
    with pytest.raises(InputError, match="too deeply"):
        words_of("a.html", f"<style>{':not(' * 2000}a{')' * 2000}{{display:none}}</style>one")


def test_what_is_hidden_is_named_and_can_be_kept(saved, words_of):
    page = "<p>one<span class=footnote>two</span></p><p hidden>three"
    corpus = read_corpus(saved("a.html", page))
    corpus.read(0)
    assert corpus.notes == ("Removed hidden text, notes from a.",)
    assert words_of("a.html", page, keep_parts="hidden,notes") == "one two three"


def epub(*chapters, guide="", landmarks=""):
    numbers = range(len(chapters))
    items = "".join(f'<item id="c{n}" href="text/c%20{n}.xhtml"/>' for n in numbers)
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="O/b.opf"/></container>',
            "O/b.opf": f'<package><item id="n" href="nav/n.xhtml" properties="nav"/>{items}'
            f"<spine>{spine}</spine><guide>{guide}</guide></package>",
            "O/nav/n.xhtml": f'<nav epub:type="landmarks">{landmarks}</nav>',
            "O/s.css": ".unseen { display: none }",
            **{f"O/text/c {n}.xhtml": chapter for n, chapter in enumerate(chapters)},
        }
    )


def landmark(kind, target):
    return f'<a epub:type="{kind}" href="../text/c%20{target}">no</a>'


@pytest.mark.parametrize(
    "book",
    [
        epub("no", "one two", landmarks=landmark("copyright-page", "0.xhtml")),
        epub("one two", "no", guide='<reference type="index" href="./text/c%201.xhtml"/>'),
        epub("<div id='t'>no</div>one two", landmarks=landmark("toc", "0.xhtml#t")),
        epub("one two", landmarks=landmark("cover", "0.xhtml") + landmark("bodymatter", "0.xhtml")),
        epub("<header><h1>one</h1></header><footer>two</footer>"),
        epub("<link rel='stylesheet' href='../s.css'/><p class='unseen'>no</p>one two"),
        epub("<link rel='stylesheet' href='missing.css'/>one", "two"),
        epub("<body epub:type='backmatter'>no</body>", "one two"),
        epub(
            "one <epub:switch><epub:case>no</epub:case><epub:default>two</epub:default>"
            "</epub:switch>"
        ),
    ],
    ids=lambda _: "",
)
def test_epub(book, words_of):
    assert words_of("a.epub", book) == "one two"


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def paragraph(*runs, properties=""):
    inner = "".join(each if each.startswith("<") else run(each) for each in runs)
    return f"<p><pPr>{properties}</pPr>{inner}</p>"


def field(step):
    if step.islower():
        return f"<r><fldChar w:fldCharType='{step}'/></r>"
    return f"{field('begin')}<r><instrText> {step} </instrText></r>"


def control(properties, content):
    return f"<sdt><sdtPr>{properties}</sdtPr><sdtContent>{content}</sdtContent></sdt>"


def box(text):
    content = f"<txbxContent>{paragraph(text)}</txbxContent>"
    return f"<r><Choice>{content}</Choice><Fallback>{content}</Fallback></r>"


def docx(body, chunk=("c.html", "")):
    def part(inner):
        return f"<root xmlns='urn:w' xmlns:w='urn:w' xmlns:r='urn:r'>{inner}</root>"

    return zipped(
        {
            "_rels/.rels": "<Relationships/>",
            "word/document.xml": part(body),
            "word/_rels/document.xml.rels": f"<all><one Id='c' Target='/{chunk[0]}'/></all>",
            "word/styles.xml": part(
                "<style w:styleId='secret'><rPr><vanish/></rPr></style>"
                "<style w:styleId='heir'><basedOn w:val='secret'/></style>"
            ),
            chunk[0]: chunk[1],
        }
    )


SECRET = "<pStyle w:val='heir'/>"
RESULT, END = field("separate"), field("end")


@pytest.mark.parametrize(
    "body",
    [
        paragraph("o", run("no", "<vanish/>"), run("ne two", "<vanish w:val='0'/>")),
        paragraph("one", properties="<rPr><vanish/></rPr>") + paragraph("two"),
        paragraph("one ", run("no", "<rStyle w:val='heir'/>"), "two"),
        paragraph(
            "no",
            run("one ", "<vanish w:val='false'/>"),
            run("two", "<rStyle w:val='secret'/>"),
            properties=SECRET,
        ),
        paragraph(f"<ruby><rt>{run('no')}</rt><rubyBase>{run('one')}</rubyBase></ruby>", " two"),
        paragraph("o", field(r"EQ \* jc2 \o\ad(\s\up 9(no),n)"), END, "e two"),
        paragraph("o", box("two"), "ne"),
        paragraph(box("one"), box("two"), f"<del>{box('no')}</del>"),
        paragraph("o", "<del><r><tab/><noBreakHyphen/></r></del><r><softHyphen/></r>", "ne two"),
        paragraph("o", properties="<rPr><del/></rPr>")
        + paragraph(properties="<rPr><del/></rPr>")
        + paragraph("ne two", properties="<tabs><tab/></tabs>"),
        paragraph("O", properties="<framePr w:dropCap='drop'/>") + paragraph("ne two"),
        control("<docPartGallery w:val='Table of Contents'/>", paragraph("no"))
        + paragraph("one two"),
        paragraph(control("<showingPlcHdr/>", run("no")), control("", run("one two"))),
        paragraph("one", field("TOC"), RESULT, "no", field("PAGEREF a"), RESULT, "no", END)
        + paragraph("no", END, "two"),
        paragraph(field("IF"), field("REF a"), RESULT, "no", END, RESULT, "one", END, " two"),
        paragraph("one two", field("ADDIN ZOTERO_BIBL {}"), RESULT, "no", END),
        paragraph(END, field("TOC"), RESULT, "one two"),
        paragraph("one two", f"<fldSimple w:instr='page'>{run('no')}</fldSimple>"),
    ],
    ids=lambda _: "",
)
def test_docx(body, words_of):
    assert words_of("a.docx", docx(body)) == "one two"


@pytest.mark.parametrize(
    "chunk",
    [("c.html", "<p>two<script>no</script>"), ("c.txt", "two"), ("c.docx", docx(paragraph("two")))],
    ids=lambda chunk: chunk[0],
)
def test_an_embedded_file_is_read_in_its_place(chunk, words_of):
    body = paragraph("one") + "<altChunk r:id='c'/>" + paragraph("three")
    assert words_of("a.docx", docx(body, chunk)) == "one two three"


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("<altChunk r:id='c'/>", "save it again"),
        ("<altChunk/>", "embedded"),
        ("<subDoc/>", "master"),
    ],
)
def test_text_that_lies_elsewhere_is_never_dropped_silently(body, says, words_of):
    with pytest.raises(InputError, match=says):
        words_of("a.docx", docx(paragraph("one") + body, ("c.mht", "two")))


def odt(body, **parts):
    spaces = {"": "text", ":t": "text", ":s": "style", ":o": "office", ":d": "drawing"}
    declared = " ".join(
        f"xmlns{prefix}='urn:oasis:names:tc:opendocument:xmlns:{name}:1.0'"
        for prefix, name in (spaces | {":svg": "svg-compatible"}).items()
    )
    styles = (
        "<s:style s:name='secret'><s:text-properties t:display='none'/></s:style>"
        "<s:style s:name='heir' s:parent-style-name='secret'/>"
    )
    content = f"<o:document {declared}>{styles}<o:body>{body}</o:body></o:document>"
    return zipped({"content.xml": content, **parts})


@pytest.mark.parametrize(
    "body",
    [
        "<p>o<o:annotation><p>no</p></o:annotation>ne t<o:annotation-end/>wo</p>",
        "<p>o<alphabetical-index-mark-start/>n<meta>e</meta><s/><title>tw</title>o</p>",
        "<p>o<d:frame><d:text-box><p>two</p></d:text-box><svg:desc>no</svg:desc></d:frame>ne</p>",
        "<p>one<d:frame><d:image><o:binary-data>no</o:binary-data></d:image></d:frame> two</p>",
        "<p><ruby><ruby-base>one</ruby-base><ruby-text>no</ruby-text></ruby> two</p>",
        "<table-of-content><index-body><p>no</p></index-body></table-of-content><p>one two</p>",
        "<section t:display='none'><p>no</p></section><section><h>one</h><p>two</p></section>",
        "<p t:style-name='secret'>no</p><p>o<span t:style-name='heir'>no</span>ne two</p>",
        "<p>no<hidden-paragraph t:is-hidden='true'/></p><p>one<hidden-paragraph/> two</p>",
        "<h><number>no</number>one</h><p><placeholder>no</placeholder>two</p>",
        "<tracked-changes><deletion><p>no</p></deletion></tracked-changes><p>o<change/>ne two</p>",
    ],
)
def test_odt(body, words_of):
    assert words_of("a.odt", odt(body)) == "one two"


def test_a_kept_note_follows_its_paragraph(words_of):
    note = "<note><note-citation>no</note-citation><note-body><p>three</p></note-body></note>"
    assert words_of("a.odt", odt(f"<p>one{note} two</p>"), keep_parts="notes") == "one two three"


def test_a_locked_odt_says_so(words_of):
    with pytest.raises(InputError, match="password"):
        words_of("a.odt", odt("", **{"META-INF/manifest.xml": "<m:encryption-data/>"}))
