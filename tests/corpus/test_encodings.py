"""Bytes become the right text, or the run stops and names the file."""

import random

import pytest

from stylonet import InputError, read_corpus
from stylonet.corpus.decoding import decode

LINES = {
    "en": (
        "“We can’t stay,” said the clerk — and he shut the ledger.",
        "Nobody at the café had seen her fiancé since the winter.",
        "It wasn’t the miller’s fault that the river rose so early.",
    ),
    "de": (
        "Über die Brücke kämen wir schön früh, wäre die Straße größer.",
        "Der Müller öffnete die Tür und grüßte seine Gäste.",
    ),
    "pl": (
        "Księga leży na półce, a gość śpi już w ciemnej izbie.",
        "Żaden z nich nie wiedział, skąd przyszła ta wiadomość.",
    ),
    "ru": (
        "Мы долго шли вдоль реки, пока не стало совсем темно.",
        "Никто из них не знал, откуда пришло это письмо.",
    ),
}
PLAIN = "The clerk shut the ledger and went home by the river.\n"


def prose(language, seed):
    rng = random.Random(seed)
    return "\n".join(rng.choices(LINES[language], k=rng.choice((25, 100, 600))))


@pytest.mark.parametrize(
    ("language", "encoding"),
    [
        *((language, each) for language in LINES for each in ("utf-8", "utf-8-sig", "utf-16")),
        ("en", "cp1252"),
        ("de", "latin1"),
        ("pl", "latin2"),
        ("pl", "cp1250"),
        ("ru", "cp1251"),
        ("ru", "koi8-r"),
    ],
)
def test_usual_encodings_need_no_option(language, encoding):
    for seed in range(4):
        text = prose(language, seed)
        assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize("language", LINES)
@pytest.mark.parametrize("seed", range(5))
def test_a_stray_byte_is_refused_with_its_place(language, seed, saved):
    rng = random.Random(seed)
    lines = prose(language, seed).encode().split(b"\n")
    at = rng.randrange(len(lines))
    lines[at] += bytes([rng.randrange(0x80, 0x100)]) + b" "
    with pytest.raises(InputError, match=rf"novel\.txt: .*`encoding`.* line {at + 1},"):
        read_corpus(saved("novel.txt", b"\n".join(lines))).read(0)


@pytest.mark.parametrize("language", LINES)
def test_a_file_cut_within_a_character_is_refused(language, saved):
    with pytest.raises(InputError, match=r"novel\.txt: .*cut short"):
        read_corpus(saved("novel.txt", (prose(language, 0) + "é").encode()[:-1])).read(0)


@pytest.mark.parametrize("start", ["", PLAIN * 1000], ids=["at once", "late"])
@pytest.mark.parametrize("text", [prose("en", 0), prose("de", 0), "A café, and a fiancé."], ids=len)
def test_mac_roman_is_read_only_when_stated(start, text, saved):
    path = saved("novel.txt", (whole := start + text + PLAIN * 30).encode("mac-roman"))
    with pytest.raises(InputError, match=r"novel\.txt: .*`encoding`.*mac-roman"):
        read_corpus(path).read(0)
    assert read_corpus(path, encoding="Mac Roman").read(0) == whole


@pytest.mark.parametrize(("language", "encoding"), [("pl", "cp1250"), ("ru", "cp1251")])
def test_a_late_foreign_quotation_is_not_read_as_western(language, encoding):
    with pytest.raises(InputError, match="`encoding`"):
        decode((PLAIN * 500 + " ".join(LINES[language])).encode(encoding))


def test_guillemets_raise_no_doubt():
    text = prose("pl", 0) + " »Żal mi go«."
    assert decode(text.encode("cp1250")).text == text


def test_apostrophes_or_a_table_of_names_raise_no_doubt():
    table = "name,author,year\n" + "".join(f"a_{n},Böll,19{n}\n" for n in range(50, 70))
    for text in (PLAIN * 30 + "It’s the miller’s.", PLAIN * 500 + "A café.", table):
        assert decode(text.encode("cp1252")).text == text


@pytest.mark.parametrize(
    ("name", "frame"),
    [
        ("a.txt", "{}"),
        ("a.md", "*{}*"),
        ("a.html", "<p>{}</p>"),
        ("a.txt", "<html><p>{}</p></html>"),
        ("a.xml", "<TEI><teiHeader/><text><body><p>{}</p></body></text></TEI>"),
        ("a.eml", "From: clerk@example.org\nSubject: Ledger\n\n{}"),
        ("a.eml", "From: clerk@example.org\nContent-Type: text/html\n\n<p>{}</p>"),
    ],
)
@pytest.mark.parametrize("actual", ["cp852", "utf-8", "utf-16"])
def test_the_stated_encoding_holds_for_all_but_unicode(name, frame, actual, words_of):
    data = frame.format("żółć i gęś").encode(actual)
    assert words_of(name, data, encoding="cp852") == "żółć i gęś"


def test_mail_in_doubt_is_named_and_its_headers_follow_the_option(put):
    head = "From: Zoë Müller <zoe@example.org>\nSubject: Ledger\n\n"
    folder = put(
        {"a.eml": (head + prose("de", 0)).encode("mac-roman"), "b.eml": head + "Plain words."}
    )
    assert all(each in read_corpus(folder).remarks[0] for each in ("a.eml", "--encoding"))
    assert read_corpus(folder, encoding="mac-roman").column("author") == ("Zoë Müller",) * 2


@pytest.mark.parametrize("name", ["klingon", "base64", "rot13", "idna", "undefined", "a\0"])
def test_a_name_that_is_no_encoding_of_text(name, saved):
    with pytest.raises(InputError, match="`encoding` must name an encoding of text"):
        read_corpus(saved("a.txt", "one two"), encoding=name)


def test_saved_counts_are_kept_apart_by_encoding(put, cli, tmp_path):
    folder = put({"A_1.txt": b"caf\x8e one two", "B_1.txt": b"caf\x8e two three"})
    for encoding, word in (("mac-roman", "café"), ("cp1252", "cafž")):
        out = tmp_path / encoding
        cli("features", folder, "--encoding", encoding, "--cache", tmp_path / "cache", "-o", out)
        assert word in "".join(table.read_text("utf-8") for table in out.glob("*.csv"))
