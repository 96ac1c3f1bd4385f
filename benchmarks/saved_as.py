"""Saves texts in each format that stylonet reads, wrapped in what a reader must leave out.

Every word that is not the author's holds INTRUDER, so that it can be looked for in the counts.
"""

import csv
import io
import json
import re
import textwrap
import zipfile
from html import escape

INTRUDER = "zzq"


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def _paragraphs(text):
    return [line for line in text.splitlines() if line.strip()]


def _tagged(text, block, inline, after=""):
    """Paragraphs with nothing between them, each with an inline element within a word."""
    within = rf"\1<{inline}>\2</{inline}>"
    marked = (re.sub(r"( [a-z])([a-z])", within, escape(p), count=1) for p in _paragraphs(text))
    return "".join(f"<{block}>{paragraph}{after}</{block}>" for paragraph in marked)


def gutenberg(text):
    return (
        "The Project Gutenberg eBook of zzqtitle\n\n"
        "*** START OF THE PROJECT GUTENBERG EBOOK ZZQTITLE ***\n\nProduced by zzqproducer\n\n"
        f"{text}\n\n*** END OF THE PROJECT GUTENBERG EBOOK ZZQTITLE ***\n\nzzqlicence\n"
    ).encode()


def markdown(text):
    plain = (re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", line.strip()) for line in _paragraphs(text))
    body = re.sub(r" (the) ", r" [*\1*](https://zzqlink.example) ", "\n\n".join(plain), count=5)
    return f"---\ntitle: zzqtitle\n---\n\n{body}[^1]\n\n[^1]: zzqnote\n".encode()


def _tei(body):
    return (
        '<?xml version="1.0" encoding="UTF-8"?><TEI xmlns="http://www.tei-c.org/ns/1.0">'
        "<teiHeader><fileDesc><titleStmt><title>zzqtitle</title></titleStmt></fileDesc></teiHeader>"
        f"<text><front><p>zzqfront</p></front><body><div><head>zzqhead</head>{body}</div></body>"
        "<back><p>zzqback</p></back></text></TEI>"
    ).encode()


def novel(text):
    return _tei(_tagged(text, "p", "hi", "<pb/>") + "<p><note>zzqnote</note><!-- zzq --></p>")


def play(text):
    lines = ("\n".join(textwrap.wrap(p, 50, break_long_words=False)) for p in _paragraphs(text))
    speech = '<sp who="#a"><speaker>zzqspeaker</speaker>{}<stage>zzqstage</stage></sp>'
    return _tei("".join(speech.format(_tagged(each, "l", "emph")) for each in lines))


def xml(text):
    return f"<doc><title>zzqtitle</title><text>{_tagged(text, 'para', 'i')}</text></doc>".encode()


def html(text, footer="<footer>zzqfooter</footer>"):
    return (
        '<html xmlns="http://www.w3.org/1999/xhtml"><head><title>zzqtitle</title>'
        "<style>p {zzq: 1}</style></head><body><nav>zzqmenu</nav><script>zzqscript()</script>"
        f"{_tagged(text, 'p', 'b')}{footer}</body></html>"
    ).encode()


def docx(text):
    from docx import Document

    document, stream = Document(), io.BytesIO()
    document.sections[0].header.paragraphs[0].text = "zzqheader"
    for paragraph in _paragraphs(text):
        document.add_paragraph(paragraph[:2]).add_run(paragraph[2:]).bold = True
    document.save(stream)
    return stream.getvalue()


def odt(text):
    note = "<t:note><t:note-body><t:p>zzqnote</t:p></t:note-body></t:note>"
    namespace = "urn:oasis:names:tc:opendocument:xmlns:text:1.0"
    body = _tagged(text, "t:p", "t:span", note)
    return zipped({"content.xml": f'<document xmlns:t="{namespace}">{body}</document>'})


def rtf(text):
    def escaped(paragraph):
        return re.sub(r"[^ -\[\]-z]", lambda each: f"\\u{ord(each[0])}?", paragraph)

    body = "".join(
        rf"{{\b {escaped(each[:2])}}}{escaped(each[2:])}{{\footnote zzqnote}}\par "
        for each in _paragraphs(text)
    )
    return rf"{{\rtf1\ansi{{\fonttbl{{\f0 zzqfont;}}}}{{\header zzqhead}}{body}}}".encode()


def epub(text):
    paragraphs = _paragraphs(text)
    half = len(paragraphs) // 2
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="OPS/b.opf"/></container>',
            "OPS/b.opf": '<package><manifest><item id="n" href="nav.xhtml" properties="nav"/>'
            '<item id="b" href="a.xhtml"/><item id="a" href="z%201.xhtml"/></manifest><spine>'
            '<itemref idref="n"/><itemref idref="a"/><itemref idref="b"/></spine></package>',
            "OPS/nav.xhtml": "<p>zzqcontents</p>",
            "OPS/a.xhtml": html("\n".join(paragraphs[half:]), ""),
            "OPS/z 1.xhtml": html("\n".join(paragraphs[:half]), ""),
        }
    )


def pdf_of_pages(pages):
    from pypdf import PdfWriter
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def named(**entries):
        return DictionaryObject(
            {
                NameObject(f"/{key}"): NameObject(f"/{value}") if isinstance(value, str) else value
                for key, value in entries.items()
            }
        )

    font = named(Type="Font", Subtype="Type1", BaseFont="Helvetica", Encoding="WinAnsiEncoding")
    writer, stream = PdfWriter(), io.BytesIO()
    for lines in pages:
        shown = "".join(f"<{line.encode('cp1252', 'replace').hex()}> Tj T* " for line in lines)
        content = DecodedStreamObject()
        content.set_data(f"BT /F 10 Tf 14 TL 50 800 Td {shown}ET".encode())
        page = writer.add_blank_page(595, 842)
        page.update(named(Resources=named(Font=named(F=font))))
        page.replace_contents(content)
    writer.write(stream)
    return stream.getvalue()


def pdf(text):
    lines = textwrap.wrap(text, 90)
    starts = range(0, len(lines), 40)
    return pdf_of_pages([["zzqhead", *lines[at : at + 40], str(at // 40 + 1)] for at in starts])


FILES = {
    "plain": (".txt", str.encode),
    "gutenberg": (".txt", gutenberg),
    "markdown": (".md", markdown),
    "novel": (".xml", novel),
    "play": (".xml", play),
    "xml": (".xml", xml),
    "html": (".html", html),
    "docx": (".docx", docx),
    "odt": (".odt", odt),
    "rtf": (".rtf", rtf),
    "epub": (".epub", epub),
    "pdf": (".pdf", pdf),
}
TABLES = ("csv", "tsv", "jsonl", "xlsx")


def save(texts, form, folder):
    """Save a mapping from names to texts in `folder`, and return the corpus's path."""
    folder.mkdir(parents=True, exist_ok=True)
    if form in FILES:
        suffix, write = FILES[form]
        for name, text in texts.items():
            (folder / f"{name}{suffix}").write_bytes(write(text))
        return folder
    path, rows = folder / f"texts.{form}", [("name", "text"), *texts.items()]
    if form == "zip":
        path.write_bytes(zipped({f"texts/{name}.txt": text for name, text in texts.items()}))
    elif form == "jsonl":
        path.write_text("".join(json.dumps({"name": n, "text": t}) + "\n" for n, t in rows[1:]))
    elif form == "xlsx":
        _workbook(rows, path)
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="," if form == "csv" else "\t").writerows(rows)
    return path


def _workbook(rows, path):
    from openpyxl import Workbook

    book = Workbook()
    for row in rows:
        book.active.append([""] * len(row))
        for cell, value in zip(book.active[book.active.max_row], row, strict=True):
            cell.value = "text"
            cell._value = value  # past openpyxl's check, which cuts a cell at Excel's limit
    book.save(path)
