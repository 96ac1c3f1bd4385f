"""Which words of each format count, and what is refused."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfWriter

from benchmarks.saved_as import pdf_of_pages, zipped
from stylonet import InputError, read_corpus
from stylonet.corpus import limits
from stylonet.corpus.formats import tei as tei_reader
from stylonet.text.tokenizer import Tokenizer


def tei(body, header=""):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{header}</teiHeader>'
        f"<text><body>{body}</body></text></TEI>"
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("<l xml:id='1'>one</l><l xml:id='1'>two</l>", "one two"),
        ("<p>un<hi>break</hi>a<pb/>ble &amp; so</p>", "unbreakable so"),
        ("<p>one<note/> two<note>no</note> three<ref>a</ref></p>", "one two three"),
        ("<p>see <ref>that chapter</ref></p>", "see that chapter"),
        ("<p>one<lb/><hi>two</hi> bro-\n <lb break='no'/> ken</p>", "one two broken"),
        ("<sp><speaker n='1'>no</speaker><p>one<stage>no</stage>two</p></sp>", "one two"),
        ("<p>a <choice>\n<sic>teh</sic>\n<corr>the</corr>\n</choice>re</p>", "a there"),
        (
            "<p><app><rdg>no</rdg><lem>one</lem></app> <app><rdg>a</rdg><rdg>b</rdg></app></p>",
            "one a",
        ),
        ("<p>b<subst>\n<del>e</del>\n<add>a</add>\n</subst>d</p>", "bad"),
        ("<div type='titlepage'><p>no</p></div><p>one<!-- no --><?no no?></p>", "one"),
        ("<p><w>one</w><w>two</w><pc>.</pc></p><trailer>no</trailer>", "one two"),
        ("<floatingText><body><p>a letter</p></body></floatingText>", "a letter"),
        ("<p>caf&eacute;&mdash;<![CDATA[a<b]]></p>", "café a b"),
    ],
)
def test_tei(body, words, words_of):
    assert words_of("a.xml", tei(body)) == words


@given(
    st.lists(st.tuples(st.sampled_from(["hi", "l", "note", "stage"]), st.text("ab", min_size=1)))
)
def test_tei_keeps_exactly_the_authors_words(parts):
    body = "".join(f"<{tag}>{word}</{tag}>x" for tag, word in parts)
    shown = {"hi": "{}x", "l": " {} x", "note": "x", "stage": " x"}
    expected = "".join(shown[tag].format(word) for tag, word in parts)
    assert tei_reader.extract(tei(body).encode(), ()).text.split() == expected.split()


def test_kept_parts_count_and_change_the_format(words_of, saved):
    play = tei("<head>Act</head><sp><speaker>Ann</speaker><p>Go<note>sic</note></p></sp>")
    assert words_of("a.xml", play, keep_parts="speakers,notes") == "ann go sic"
    path = saved("a.xml", play)
    formats = {read_corpus(path, keep_parts=keep).texts[0].format for keep in (None, "notes")}
    assert len(formats) == 2


@pytest.mark.parametrize("declared", ["utf-8", "windows-1252", "utf-16"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_xml_is_read_in_the_encoding_that_it_has(declared, encoding, saved):
    header = "<fileDesc><titleStmt><author>Zoë Müller (1800-1870)</author></titleStmt></fileDesc>"
    line = "Über die Brücke kämen wir schön früh, wäre die Straße größer."
    xml = f'<?xml version="1.0" encoding="{declared}"?>' + tei(f"<p>{line}</p>", header)
    corpus = read_corpus(saved("a.xml", xml.encode(encoding)))
    assert (corpus.read(0).strip(), corpus.column("author")) == (line, ("Zoë Müller",))


def test_dracor_author(saved):
    header = (
        "<fileDesc><titleStmt><title type='sub'>B</title><title type='main'>A</title><author>"
        "<persName><forename>Ann</forename><surname>Roe</surname></persName><idno>Q1</idno>"
        "</author></titleStmt></fileDesc>"
    )
    corpus = read_corpus(saved("a.xml", tei("<p>x</p>", header)))
    assert corpus.metadata == {"author": ("Ann Roe",), "title": ("A",)}


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.html", "<p>one<br>two<p>th<i>re</i>e&nbsp;f&ouml;r<!-- no -->", "one two three för"),
        ("a.html", "<html><body><p>one</p></body></html><p>two", "one two"),
        ("a.html", "<html><head><title/><script src='a'/></head><body>one</body></html>", "one"),
        ("a.html", "<p>one<span class='pagenum'>no</span><a role='doc-noteref'>no</a>", "one"),
        ("a.html", "<header>no</header><article><header>one</header>two</article>", "one two"),
        ("a.html", "<html class='toc'><body class='toc'><form>one</form>", "one"),
        ("a.md", "# One\n\n    two _three_ ![no](no.png)\n\n```r\nno\n```\n", "one two three"),
        ("a.md", "---\n\nOne [two][n] <!-- no -->\n\n---\n\n[n]: http://no.example", "one two"),
        ("a.xml", "<doc><meta><x>no</x></meta><a1>one</a1><a1>t<i>w</i>o</a1></doc>", "one two"),
        ("a.txt", "<?xml version='1.0'?>" + tei("<p>one</p>", "no"), "one"),
        ("a.txt", "<!DOCTYPE html><p>one</p>", "one"),
        ("a.txt", "a <b> c +AGE- ~{ d", "a b c age d"),
    ],
)
def test_other_markup(name, content, words, words_of):
    assert words_of(name, content) == words


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("top", "bottom"),
    [
        (
            "no\n ***START OF THIS PROJECT GUTENBERG EBOOK A\nB***\n\nProduced by no\nno\n\n",
            "\nEnd of Project Gutenberg's no\n\n*** END OF THIS PROJECT GUTENBERG EBOOK NO ***\nno",
        ),
        ("Project Gutenberg no\n*END*THE SMALL PRINT! no*END*\n", "\nFin de Project Gutenberg no"),
        (
            "*** START OF THE PROJECT GUTENBERG EBOOK A ***\nCredit for e-text: no\n\n"
            "[Transcriber's Note: no]\n\n",
            "",
        ),
        ("", "\n*** END OF THE PROJECT GUTENBERG EBOOK NO ***\nno"),
    ],
)
def test_gutenberg(top, bottom, end, words_of):
    book = f"{top}One.\n\nProduced by chance.\n\nTwo.{bottom}".replace("\n", end)
    assert words_of("a.txt", book) == "one produced by chance two"
    assert "gutenberg" in words_of("a.txt", book, keep_parts="gutenberg")


def test_docx_counts_accepted_changes_once(words_of):
    body = (
        "<w:p><w:r><w:t>o</w:t></w:r>\n<w:ins><w:r><w:t>ne</w:t><w:tab/><w:t>two</w:t></w:r></w:ins>"
        "<w:del><w:r><w:delText>no</w:delText></w:r></w:del><w:instrText>no</w:instrText>"
        "<w:moveFrom><w:t>no</w:t></w:moveFrom><w:footnoteReference w:id='1'/></w:p>"
    )
    parts = {
        "_rels/.rels": "<Relationships/>",
        "word/document.xml": f'<w:document xmlns:w="urn:w">{body}</w:document>',
        "word/footnotes.xml": '<w:notes xmlns:w="urn:w"><w:footnote w:id="1"><w:p><w:t>note</w:t>'
        '</w:p></w:footnote><w:footnote w:id="2"><w:p><w:t>no</w:t></w:p></w:footnote></w:notes>',
    }
    assert words_of("a.docx", zipped(parts)) == "one two"
    assert words_of("a.docx", zipped(parts), keep_parts="notes") == "one two note"


def test_pdf_mends_words_at_line_ends(words_of):
    page = ["a well known exam-", "ple of a well-", "known thing"]
    assert words_of("a.pdf", pdf_of_pages([page])) == "a well known example of a well known thing"


@pytest.mark.parametrize(
    ("text", "encoding", "words"),
    [
        ("Ο λόγος του ανθρώπου είναι η αρχή της σοφίας", "cp1253", 9),
        ("Мы долго шли вдоль реки, пока не стало совсем темно", "cp1251", 10),
        ("Мы долго шли вдоль реки, пока не стало совсем темно", "koi8-r", 10),
        ("ذهب الولد إلى المدرسة في الصباح مع أخيه", "cp1256", 8),
        ("הילד הלך לבית הספר בבוקר עם אחיו הגדול", "cp1255", 8),
        ("הַיֶּלֶד הָלַךְ", "utf-16", 2),
        ("Մենք երկար քայլեցինք գետի ափով", "utf-16", 5),
        ("हम नदी के किनारे चलते रहे", "utf-8", 6),
        ("น้ำที่นี่", "utf-8", 4),
        ("我们沿着河边走了很久，直到天黑", "gb18030", 14),
    ],
)
def test_scripts(text, encoding, words, words_of):
    read = words_of(
        "a.txt",
        f"{text}.\n".encode(encoding) if "utf" in encoding else (f"{text}.\n" * 5).encode(encoding),
    ).split()
    assert read[:words] == Tokenizer().words(text)
    assert len(Tokenizer().words(text)) == words


def laughs():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return f'<!DOCTYPE TEI [<!ENTITY e0 "ha">{entities}]>' + tei("<p>&e10;</p>")


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", " \n", "no text"),
        ("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "binary"),
        ("a.rtf", r"{\rtf1 {a}", "cut short"),
        ("a.txt", "one two three".encode("utf-16")[:-1], "cut short|binary"),
        ("a.doc", "x", "cannot be read"),
        ("a.xml", tei("<p>one"), "line 1"),
        ("a.xml", tei("<note>one</note>"), "no text apart from"),
        ("a.xml", tei("<p>" * 3000 + "a" + "</p>" * 3000), "2,048 deep"),
        ("a.html", "<div>" * 3000 + "a", "2,048 deep"),
        ("a.xml", laughs(), "entities"),
        ("a.docx", "not a zip", "damaged"),
        ("a.epub", zipped({"a": "b"}), "damaged"),
        ("a.pdf", "%PDF-1.4 nothing", "damaged"),
        ("a.pdf", pdf_of_pages([[], []]), "OCR"),
        ("a.zip", zipped({"a.txt": "one"})[:-9], "damaged"),
        ("a.zip", zipped({"a.txt": "one " * 50}).replace(b"\xcb", b"\xcc", 1), "damaged"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_one_bad_file_is_named_in_one_line(name, content, says, put):
    folder = put({"b.txt": "one two", name: content})
    with pytest.raises(InputError, match=says) as refusal:
        corpus = read_corpus(folder)
        for index in range(len(corpus)):
            corpus.read(index)
    assert name in str(refusal.value) and "\n" not in str(refusal.value)


def test_nesting_up_to_the_limit_is_read(words_of):
    depth = limits.XML_DEPTH - 10
    assert words_of("a.xml", tei("<hi>" * depth + "a" + "</hi>" * depth)) == "a"
    assert words_of("a.html", "<font>" * depth + "a") == "a"


def test_entities_never_read_other_files(words_of, saved):
    secret = saved("secret.ent", "leaked").as_uri()
    definitions = saved("secret.dtd", '<!ENTITY e "leaked">').as_uri()
    for doctype in (
        f'<!DOCTYPE TEI [<!ENTITY e SYSTEM "{secret}">]>',
        f'<!DOCTYPE TEI SYSTEM "{definitions}">',
        f'<!DOCTYPE TEI [<!ENTITY % d SYSTEM "{definitions}">%d;]>',
    ):
        with pytest.raises(InputError, match="never read"):
            words_of("a.xml", doctype + tei("<p>&e;</p>"))
        header = "<fileDesc><titleStmt><author>A&e;</author></titleStmt></fileDesc>"
        with pytest.raises(InputError, match="never read"):
            words_of("a.xml", doctype + tei("<p>a</p>", header))
    assert words_of("a.xml", '<!DOCTYPE TEI [<!ENTITY e "own">]>' + tei("<p>&e;</p>")) == "own"
    assert words_of("a.xml", f'<!DOCTYPE TEI SYSTEM "{definitions}">' + tei("<p>a</p>")) == "a"


def test_oversized_input_is_refused_unread(saved):
    huge = saved("huge.txt", "one two")
    with huge.open("r+b") as file:
        file.truncate(limits.TEXT_BYTES + 1)
    with pytest.raises(InputError, match=r"huge\.txt.*limit is 1 GB"):
        read_corpus(huge.parent)
    huge.unlink()
    swollen = zipped({"a.txt": bytes(70 << 20)})
    for name in ("swollen.zip", "swollen.docx", "swollen.xlsx"):
        with pytest.raises(InputError, match=f"{name}.*500 times"):
            read_corpus(saved(name, swollen)).read(0)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("&Lstrok;&oacute;d&zacute; &rcaron;eka&excl;", "Łódź řeka!"),
        ("c&#156;ur &#x9A;est o&#146;er", "cœur šest o’er"),
        ("&amp;zdot; &LT;b&GT; &#60;i&#x3E; &#38;amp;", "&zdot; <b> <i> &amp;"),
        ("caf&eacute au R&D &unheard; a&ampb", "café au R&D &unheard; a&b"),
        ("<a title='&apos;>&QUOT;'>one</a>", "one"),
    ],
)
@pytest.mark.parametrize("as_on_windows", [False, True])
def test_html5_entities_under_any_libxml2(markup, text, as_on_windows, saved, monkeypatch):
    if as_on_windows:
        monkeypatch.setattr("stylonet.corpus.formats.web._BEFORE_HTML5", True)
    assert read_corpus(saved("a.html", f"<p>{markup}</p>")).read(0).strip() == text


@pytest.mark.parametrize("depth", [limits.XML_DEPTH + 10, 20_000])
def test_html_past_the_depth_limit_under_any_libxml2(depth, words_of):
    with pytest.raises(InputError, match="2,048 deep"):
        words_of("a.html", "<div>" * depth + "a")


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-128", "AES-256"])
def test_a_pdf_is_read_unless_it_needs_a_password_to_open(algorithm, words_of):
    def locked(password):
        plain = pdf_of_pages([["the clerk shut the ledger at noon"]])
        writer, stream = PdfWriter(clone_from=io.BytesIO(plain)), io.BytesIO()
        writer.encrypt(password, "the owner's", algorithm=algorithm)
        writer.write(stream)
        return stream.getvalue()

    assert words_of("a.pdf", locked("")) == "the clerk shut the ledger at noon"
    with pytest.raises(InputError, match="without a password"):
        words_of("a.pdf", locked("secret"))
