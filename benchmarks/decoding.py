"""How many texts in real encodings, damaged and not, are read rightly, refused or misread.

python benchmarks/decoding.py en=english100 pl=polish100 ru=russian [--half 0] [--seed 0]

Each argument is a language and a folder of UTF-8 texts. Settings are chosen on half 0 of each
folder's files, and reported on half 1. A text is misread if one character is wrong, apart from
the damage itself.
"""

import argparse
import random
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from stylonet._core.errors import InputError
from stylonet.corpus.decoding import decode

WESTERN = "cp1252 cp1252 iso-8859-1 mac-roman"
CENTRAL = "cp1250 iso-8859-2"
CODE_PAGES = {
    **dict.fromkeys(("en", "de", "es", "fr", "it", "la", "pt", "sv"), WESTERN),
    **dict.fromkeys(("pl", "cs", "hu"), CENTRAL),
    "ru": "cp1251 koi8-r cp866 iso-8859-5",
    "el": "cp1253 iso-8859-7",
    "tr": "cp1254",
    "lt": "cp1257",
    "he": "cp1255",
    "ar": "cp1256",
    "ja": "cp932 euc-jp",
    "zh": "gbk",
    "ko": "cp949",
}
LENGTHS = (200, 600, 1_100, 2_000, 5_000, 20_000, 100_000, 2_000_000)
SHORT = 1_000


class Sample(NamedTuple):
    language: str
    kind: str  # an encoding, or what befell UTF-8
    data: bytes
    before: str  # the text up to the damage, or all of it
    after: str | None = None  # the text past the damage

    def is_read_as(self, text: str) -> bool:
        if self.after is None:
            return text == self.before
        return text.startswith(self.before) and text.endswith(self.after)


def damaged(language: str, text: str, rng: random.Random) -> Sample:
    at = rng.choice([letter.start() for letter in re.finditer(r"[^\x00-\x7f]", text)])
    kind = rng.choice(("stray byte", "stray byte", "cut short", "pasted line"))
    if kind == "cut short":
        return Sample(language, kind, text[: at + 1].encode()[:-1], text[:at], "")
    stray = bytes([rng.choice((0x92, rng.randrange(0x80, 0x100)))])
    if kind == "pasted line":
        stray = "\n“Café’s shut,” she said – twice.\n".encode("cp1252")
    at = rng.randrange(len(text))
    before, after = text[:at], text[at:]
    return Sample(language, kind, before.encode() + stray + after.encode(), before, after)


def samples(folders: dict[str, list[Path]], half: int, count: int, seed: int) -> Iterator[Sample]:
    """Passages that are not all ASCII, since no reader could get those wrong."""
    rng = random.Random(seed)
    # The languages of most corpora come most often.
    languages = [each for each in folders for _ in range(6 if each in ("en", "pl") else 1)]
    while count:
        language = rng.choice(languages)
        whole = rng.choice(folders[language][half::2]).read_text("utf-8-sig", "ignore")
        length = rng.choice(LENGTHS)
        start = rng.randrange(max(1, len(whole) - length))
        text = unicodedata.normalize("NFC", whole[start : start + length])
        if language == "en" and rng.random() < 0.05:  # most are ASCII otherwise, and are skipped
            # As a word processor types it.
            text = text.replace("'", "’").replace("--", "—").replace(' "', " “").replace('"', "”")
        kinds = ("utf-8", "utf-8-sig", "utf-16", *["damaged"] * 4, *["code page"] * 8)
        if (kind := rng.choice(kinds)) == "code page":
            kind = rng.choice(CODE_PAGES[language].split())
            text = text.encode(kind, "ignore").decode(kind)
        if text.isascii() or re.search("[\x80-\x9f]", text):
            continue
        count -= 1
        if kind == "damaged":
            yield damaged(language, text, rng)
        else:
            yield Sample(language, kind, text.encode(kind), text)


def outcome(sample: Sample) -> str:
    try:
        return "right" if sample.is_read_as(decode(sample.data).text) else "misread"
    except InputError:
        return "refused"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", metavar="LANGUAGE=FOLDER")
    parser.add_argument("--half", type=int, choices=(0, 1), default=1)
    parser.add_argument("--texts", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=2)
    given = parser.parse_args()
    pairs = (each.split("=", 1) for each in given.folders)
    folders = {language: sorted(Path(folder).rglob("*.txt")) for language, folder in pairs}
    tally: Counter[tuple[str, str, str]] = Counter()
    for sample in samples(folders, given.half, given.texts, given.seed):
        long = len(sample.before) + len(sample.after or "") > SHORT
        size, result = "long" if long else "short", outcome(sample)
        state = "all undamaged" if sample.after is None else "all damaged"
        tally.update([(size, sample.kind, result), (size, state, result)])
        if long and result == "misread":
            pairs = zip(sample.before.split(), decode(sample.data).text.split(), strict=False)
            wrong = [f"{word} as {read}" for word, read in pairs if word != read]
            print("misread:", sample.language, sample.kind, wrong[:3])
    results = ("right", "refused", "misread")
    print(" " * 20, *(f"{each:>8}" for each in results))
    for size, kind in sorted({key[:2] for key in tally}):
        print(f"{size:6}{kind:14}", *(f"{tally[size, kind, each]:8}" for each in results))


if __name__ == "__main__":
    main()
