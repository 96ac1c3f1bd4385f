"""Subtitles: WebVTT and SubRip (SRT)."""

import io
import re
from itertools import pairwise

from webvtt import WebVTT
from webvtt.errors import MalformedCaptionError, MalformedFileError

from stylonet._core.errors import InputError
from stylonet.corpus.decoding import decode
from stylonet.corpus.formats.parts import Sieve
from stylonet.corpus.model import Content

_RUBY = re.compile(r"<rt\b[^<>]*>[^<]*")
_STYLING = re.compile(r"\{\\[^{}]*\}")  # SubStation's codes, which converters leave in SRT
_SOUND = re.compile(r"\[[^\[\]]*\]|^[- ]*\([^()]*\)|\([^()a-z]*[A-Z]{3}[^()a-z]*\)", re.MULTILINE)
_TURN = re.compile(r"^ *>>+", re.MULTILINE)
_LABEL = re.compile(
    r"^[- ]*([^\W\d][\w.'’-]{0,30}(?: [\w.'’#-]{1,30}){0,3}) ?:(?!\S)", re.MULTILINE
)


def extract(data: bytes, keep: tuple[str, ...], stated: str | None = None) -> Content:
    """What is said, once, without times, sounds and speakers' names."""
    source, sieve = decode(data, stated), Sieve(keep)
    cues = _unrolled(_cues(source.text), sieve)
    texts = [_TURN.sub("", "\n".join(lines)) for lines in cues if lines]
    # A meeting's transcript names a speaker in every cue. Films name a few, in capitals.
    always_named = sum(bool(_LABEL.match(text)) for text in texts) > max(2, len(texts) / 2)
    in_capitals = sum(map(str.isupper, texts)) > len(texts) / 2

    def label(found: re.Match[str]) -> str:
        named = found.start() == 0 if always_named else found[1].isupper() and not in_capitals
        return "" if named and sieve.removes("speaker labels") else found[0]

    def sound(found: re.Match[str]) -> str:
        return " " if sieve.removes("stage directions") else found[0]

    spoken = (_LABEL.sub(label, _SOUND.sub(sound, text)) for text in texts)
    # A cue's end is no sentence's end, and a hyphen there breaks off speech, not a word.
    return sieve.content(" ".join(" ".join(spoken).split()), source.encoding)


def _cues(text: str) -> list[list[str]]:
    """The lines of each cue."""
    kind = "vtt" if text.lstrip().startswith("WEBVTT") else "srt"
    stream = io.StringIO(text.lstrip() if kind == "vtt" else text, newline=None)
    try:
        parsed = WebVTT.from_buffer(stream, format=kind)
    except (MalformedFileError, MalformedCaptionError):
        raise InputError(
            "it is neither WebVTT nor SRT. Mend its first cue, or name it .txt if it is plain text."
        ) from None
    for skipped in parsed.parse_issues:
        if any(map(str.isalpha, "".join(skipped.lines))) and "without text" not in skipped.message:
            raise InputError(f"its cue at line {skipped.line:,} is damaged. Mend its times.")
    for caption in parsed.captions:
        if "<rt" in caption.raw_text:
            caption.raw_text = _RUBY.sub("", caption.raw_text)
    shown = (_STYLING.sub("", caption.text).split("\n") for caption in parsed.captions)
    return [lines for cue in shown if (lines := list(filter(None, map(str.strip, cue))))]


def _unrolled(cues: list[list[str]], sieve: Sieve) -> list[list[str]]:
    """Live and automatic captions roll upwards, so that most cues repeat lines of the last."""
    repeats = [0, *(_overlap(last, cue) for last, cue in pairwise(cues))]
    carried = [0 < n < len(cue) for n, cue in zip(repeats, cues, strict=False)]
    if not any(carried) or sum(map(bool, repeats)) <= (len(cues) - 1) / 2:
        return cues
    sieve.removes("the repeated lines of rolling captions")
    return [cue[n:] for n, cue in zip(repeats, cues, strict=True)]


def _overlap(last: list[str], cue: list[str]) -> int:
    most = min(len(last), len(cue), 4)  # as many lines as ever roll
    return next((n for n in range(most, 0, -1) if last[-n:] == cue[:n]), 0)
