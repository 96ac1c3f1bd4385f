"""RTF and subtitles give what was written or said, once."""

import pytest

from stylonet import InputError


@pytest.mark.parametrize(
    "body",
    [
        r"o{\b n}e\par two",
        r"o{\v no}ne \v no\v0 two",
        r"one \deleted no \{ no\plain two",
        r"\b\v0 one\cell two\cell\row",
        r"{\header no}{\listtext no\tab}one{\*\annotation no}{\footnote no} two",
        r'{\field{\*\fldinst{HYPERLINK "http://no.example"}}{\fldrslt{\ul one}}} two',
        r"{\field{\*\fldinst {\b TOC \\o}}{\fldrslt {no}\par no}}one two",
        r"o{\shp{\*\shpinst{\sp{\sn no}{\sv no}}{\shptxt two}}{\shprslt no}}ne",
        r"one {\pict\bin4 }}no}two",
        r"{\upr{no}{\*\ud{one}}} two",
        r"o{\field{\*\fldinst{EQ \\* jc2 \\o\\ad(\\s\\up 9(}{no}),n)}{\fldrslt}}e two",
        r"o\-ne\~two",
    ],
)
def test_rtf(body, words_of):
    assert words_of("a.rtf", rf"{{\rtf1\ansi{{\fonttbl{{\f0 No;}}}}{body}}}") == "one two"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (rb"\ansi caf\'e9 \u955?\u972?", "café λό"),
        (rb"\ansi\ansicpg1251 \'e4\'e0 " + "нет".encode("cp1251"), "да нет"),
        (rb"\mac caf\'8e", "café"),
        (rb"\ansi{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset238 B;}}\f0\'e8 {\f1\'e8} \'e8", "è č è"),
        (rb"\ansi{\fonttbl{\f0 A;}{\f1\fcharset238 B;}}\f0\'e8 {\f1\'e8}", "è č"),
        (
            rb"\ansi\deff0{\fonttbl{\f0\fcharset238 A;}{\f1\fcharset0 B;}}\'e8 \f1\'e8 \plain\'e8",
            "č è č",
        ),
        (rb"\ansi\u-10176?\u-9216?", "\U00020000"),
    ],
)
def test_rtf_letters(source, words, words_of):
    assert words_of("a.rtf", rb"{\rtf1" + source + b"}") == words


def test_rtf_parts_can_be_kept(words_of):
    source = r"{\rtf1 one{\footnote three} {\v two}}"
    assert words_of("a.txt", source, keep_parts="notes,hidden") == "one two three"


def srt(*cues):
    return "".join(
        f"{n}\n00:00:0{n},000 --> 00:00:0{n + 1},000\n{cue}\n\n" for n, cue in enumerate(cues, 1)
    )


def vtt(*cues):
    top = "WEBVTT no\nKind: no\n\nSTYLE\n::cue { no: no }\n\nNOTE no\n\n"
    return top + "".join(
        f"no{n}\n00:0{n}.000 --> 00:0{n + 1}.000 align:start\n{cue}\n\n"
        for n, cue in enumerate(cues)
    )


@pytest.mark.parametrize(
    ("suffix", "written"), [("srt", srt), ("vtt", vtt), ("txt", vtt), ("txt", srt)]
)
@pytest.mark.parametrize(
    ("cues", "words"),
    [
        (("<i>o</i>ne", "{\\an8}two"), "one two"),
        (("No.", "No.", "No."), "no no no"),
        (("one", "one\ntwo", "two", "two\ntwo", "two\nthree"), "one two two three"),
        (("go\nnow", "now\nor never", "why", "wait", "so"), "go now now or never why wait so"),
        (("[door\nslams]", "- ANN: One.\n- (sighs) Two (or so)"), "one two or so"),
        (("Ann Roe: one", "Bo: two", "Bo: see: three"), "one two see three"),
        (("Listen: one", "two", "three"), "listen one two three"),
        (("LISTEN: ONE", "TWO"), "listen one two"),
    ],
)
def test_subtitles(cues, words, suffix, written, words_of):
    assert words_of(f"a.{suffix}", written(*cues)) == words


def test_webvtt_markup(words_of):
    cue = "<v No>one<00:00.500><c.no> two</c> &amp; <ruby>three<rt>no</rt></ruby>"
    assert words_of("a.vtt", vtt(cue).replace("\n", "\r\n").encode("utf-16")) == "one two three"


def test_sounds_and_speakers_can_be_kept(words_of):
    assert words_of("a.srt", srt("ANN: [sighs] Go"), keep_parts="stage,speakers") == "ann sighs go"


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("a.vtt", vtt("one", "two").replace("00:02.000", "soon"), "line 13"),
        ("a.srt", srt("one", "two").replace("00:00:03,000", "soon"), "line 5"),
        ("a.srt", "one two", "neither"),
        ("a.rtf", "one two", "not RTF"),
        ("a.rtf", r"{\rtf1\ansi \'81}", "decoded"),
    ],
)
def test_damage_is_named(name, content, says, words_of):
    with pytest.raises(InputError, match=says):
        words_of(name, content)
