"""TEI's alternative, hidden and generated content, its line ends, and its tagged words."""

import random

import pytest

from stylonet import InputError, read_corpus, scale
from stylonet.corpus.formats import AS_WRITTEN
from stylonet.corpus.formats.tei import extract
from stylonet.scaling.saved import SavedScale
from stylonet.text.tokenizer import Tokenizer


def tei(body, before="<teiHeader/>"):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{before}<text><body>{body}</body></text></TEI>'
    )


def text_of(body, *keep, **more):
    """The text, which must be the same in TEI that has no namespace, as older files have none."""
    file = tei(body, **more)
    text = extract(file.encode(), keep).text
    assert extract(file.replace(' xmlns="', ' n="').encode(), keep).text == text
    return text.strip()


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<app><rdgGrp><rdg>no</rdg></rdgGrp><rdgGrp><lem>owl</lem></rdgGrp></app>", "owl"),
        ("<app><wit>B</wit><rdg>owl</rdg><rdg>no</rdg></app>", "owl"),
        ("owl<app from='#a'><lem>owl</lem><rdg>no</rdg></app>", "owl"),
        ("owl <app loc='3'><rdg>no</rdg></app>", "owl"),
        ("<expan>ow<choice><am>'</am><ex>l</ex></choice></expan>", "owl"),
        ("<expan><abbr>o<am>9</am></abbr><ex>wl</ex></expan> <abbr>Mr</abbr>", "owl Mr"),
        ("<restore><del>owl</del></restore> <del>no</del>", "owl"),
        ("<sic corr='owl'>olw</sic>", "owl"),
        ("o<index><term>no</term></index>w<metamark>no</metamark>l<secl>no</secl>", "owl"),
        ("o<handShift/>w<mod>l</mod> <region>Kent</region>ish", "owl Kentish"),
        ("<ruby><rb>owl</rb><rt>no</rt></ruby>s", "owls"),
        ("owl<figure><p>no</p></figure><formula>no</formula><view>no</view>", "owl"),
        ("<ref>Ann</ref> and <ref>I</ref> l'<ref>eau</ref>", "Ann and I l'eau"),
        (
            "owl <ref>[a]</ref><ref>12</ref><ref rend='sup'>b</ref><ref type='noteAnchor'>c</ref>",
            "owl",
        ),
        ("<u>an o<shift/>wl</u><u><seg>it</seg><seg>is</seg></u>", "an owl it is"),
        ("<l xml:id='r'>tu whit</l><l copyOf='#r'/>", "tu whit tu whit"),
        ("<div type='edition'>bubo</div><div type='translation'>no</div>", "bubo"),
        ("<div type='translation'>owl</div><div type='commentary'>no</div>", "owl"),
        ("an<pb break='yes'/>owl", "an owl"),
    ],
)
def test_only_the_authors_words_count(body, text):
    assert " ".join(text_of(body).split()) == text


def test_other_xml_keeps_elements_that_tei_would_drop():
    assert extract(b"<d><view>an</view><set>o<u>w</u>l</set></d>", ()).text.split() == ["an", "owl"]


def test_a_transcription_by_pages_counts_only_if_there_is_no_text():
    pages = "<sourceDoc><zone><line>barn-</line><line>owl</line></zone></sourceDoc>"
    assert text_of("owl", before=pages) == "owl"
    assert text_of("", before=pages) == "barn-\nowl"


def test_a_glyph_is_written_as_the_header_maps_it():
    glyph = "<glyph xml:id='w'><mapping type='PUA'>&#xE000;</mapping><mapping>w</mapping></glyph>"
    header = f"<teiHeader><encodingDesc><charDecl>{glyph}</charDecl></encodingDesc></teiHeader>"
    assert text_of("o<g ref='#w'/>l", before=header) == "owl"


def test_copies_cannot_swell_without_limit():
    with pytest.raises(InputError, match="swell"):
        text_of(f"<p xml:id='a'>{'owl ' * 1000}</p>" + "<p copyOf='#a'/>" * 100)


@pytest.mark.parametrize(
    "body",
    [
        "<choice><orig>owle</orig><reg>owl</reg></choice>",
        "<choice><reg>owl</reg><orig>owle</orig></choice>",
        "<orig reg='owl'>owle</orig>",
        "<w norm='owl'>owle</w>",
        "<w reg='owl'>owle</w>",
        "<w orig='owle'>owl</w>",
    ],
)
def test_the_editors_regular_spelling_is_preferred(body):
    assert (text_of(body), text_of(body, AS_WRITTEN)) == ("owl", "owle")


@pytest.mark.parametrize(
    ("between", "left"),
    [
        ("‑ <lb break='no'/> ", ""),
        ("<pc>-</pc>\n<fw>no</fw><pb break='no'/><cb/><lb break='no'/>", ""),
        ("\xad\n<lb/>", ""),
        ("¬<lb/>\n<fw type='catch'>no</fw>\n<pb/>\n", ""),
        ("-<lb/>\n  ", "-\n"),
        ("-\n<note>no</note>\n<fw>no</fw>\n\n<pb/><cb/>", "-\n"),
        ("-\n</p><pb/><p>\n<lb/>", "-\n"),
        ("<hi>⸗</hi><lb/>", "⸗\n"),
        ("-", "-"),
        ("--<lb/>", "-- "),
    ],
)
def test_line_ends(between, left):
    assert text_of(f"<p>night{between}jar</p>") == f"night{left}jar"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<w join='right'>is</w><w>n't</w><w>it</w><pc>,</pc><w>An<m>n</m></w>", "isn't it, Ann"),
        ("<w>d</w><pc>'</pc><w>or</w><w>fin</w>", "d'or fin"),
        ("<w>gon</w><w>na</w> <w>be</w> <w>a</w> <w>day</w>", "gonna be a day"),
        ("<w>gon</w><w>na </w><w>be </w><mw><w>of </w><w>use</w></mw><c>.</c>", "gonna be of use."),
        ("<s><w>is</w>\n<w>n't</w>\n<pc>.</pc>\n</s>\n\n<s><w>No</w></s>", "isn't. No"),
        ("<rs><w>Ann</w> </rs>\n<w join='left'>e</w></p><p><w>b</w>", "Anne\n\nb"),
        ("<w>night-\n<lb break='no'/>jar</w> <w>o\n <lb/>wl</w>", "nightjar owl"),
        ("<w>night</w><pc>-</pc><lb break='no'/><w>jar</w> <w>a</w> <w>b</w>", "nightjar a b"),
        ("<w>a</w> <note><w>no</w></note> <choice><sic><w>no</w></sic><corr/></choice>b", "a b"),
    ],
)
def test_tagged_words_are_their_running_text(body, text):
    assert text_of(f"<p>{body}</p>") == text


def tokens_of(content):
    own = content.annotation
    forms = [content.text[start:stop] for start, stop in zip(own.starts, own.stops, strict=True)]
    return list(zip(forms, own.lemmas.split("\n"), own.tags.split("\n"), strict=True))


def test_the_parts_of_a_contraction_share_its_place():
    body = (
        "<w>al<w norm='a' lemma='a' msd='UPosTag=ADP'/><w lemma='el' msd='UPosTag=DET|Case=X'/></w>"
        " <w lemma='sol' msd='UPosTag=NOUN'>sol</w>"
    )
    expected = [("al", "a", "ADP"), ("al", "el", "DET"), ("sol", "sol", "NOUN")]
    assert tokens_of(extract(tei(body).encode(), ())) == expected


def test_a_few_marked_words_are_no_annotation():
    assert extract(tei("the old <w lemma='owl'>owls</w> slept").encode(), ()).annotation is None


@pytest.mark.parametrize("seed", range(5))
def test_each_token_keeps_its_layers_whole_and_in_parts(seed, saved):
    choose, body, planted = random.Random(seed).choice, "", {"a": [], "b": []}
    for speech in range(8):
        body += f"<sp who='#{'ab'[speech % 2]}'><speaker><w lemma='no'>no</w></speaker>"
        for _ in range(9):
            token = choose(["owl", "é𐌰", "n't", ","]), choose(["x", "y z", ""]), choose("NV")
            body += "<w lemma='{1}' pos='{2}'>{0}</w>".format(*token)
            body += choose(["", " ", "\n", "<lb/>", "<note><w>no</w></note>"])
            planted["ab"[speech % 2]].append(token)
        body += "<w lemma='end' pos='N'>end</w></sp>"
        planted["ab"[speech % 2]].append(("end", "end", "N"))
    path = saved("play.xml", tei(body))
    parts = [tokens_of(text.read()) for text in read_corpus(path, split_by="speaker").texts]
    assert parts == list(planted.values())
    assert sorted(tokens_of(read_corpus(path).texts[0].read())) == sorted(parts[0] + parts[1])


@pytest.mark.parametrize("name", ["ENG18411_Tupper.xml", "ENG18552_Kavanagh.xml"])
def test_eltec_level_2_has_the_words_of_level_1(name, corpus_folder):
    plain, tagged = (corpus_folder("annotated") / f"eltec-level{n}" / name for n in (1, 2))
    words = Tokenizer().words
    assert words(read_corpus(tagged).read(0)) == words(read_corpus(plain).read(0))


@pytest.mark.parametrize(("spelling", "word"), [("auto", "owl"), ("keep", "owle")])
def test_a_saved_scale_counts_the_spelling_that_it_was_fitted_to(spelling, word, put, tmp_path):
    owl = "<choice><orig>owle</orig><reg>owl</reg></choice> "
    texts = {f"{n}.xml": tei(owl * n + "bat " * (9 - n) + "the moth " * 9) for n in range(1, 9)}
    folder = put(texts)
    scale(folder, spelling=spelling).save(tmp_path / "first", figures=False)
    saved = SavedScale.read(tmp_path / "first" / "scale.json")
    assert word in saved.words
    assert word in saved.spelled(read_corpus(folder)).read(0).split()
