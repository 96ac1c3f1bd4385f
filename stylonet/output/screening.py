"""The line in which every result names the texts that would distort it."""

from collections.abc import Iterator, Sequence

from stylonet._core.errors import some
from stylonet._core.options import Settings
from stylonet.corpus import Corpus
from stylonet.text.screening import screen

_MOST_NAMED = 3


def screening_notes(corpora: Sequence[Corpus], settings: Settings) -> Iterator[str]:
    """One note, unless the texts are sound."""
    found, options = screen(corpora) if corpora else [], settings.values()
    splits_letters = (
        options.get("tokenizer", "letters") not in ("whitespace", "CJK")
        and options.get("features") != "chars"
        and not (options.get("token_pattern") or options.get("tagger"))
    )
    kinds = {
        "duplicates": [" = ".join(pair) for each in found for pair in each.duplicates.items()],
        "very short": [name for each in found for name in each.very_short],
        "in another language": [name for each in found for name in each.foreign],
        "counted by characters, as the script has no spaces": [
            name for each in found for name in each.unspaced if splits_letters
        ],
    }
    if parts := [f"{kind} ({some(names, _MOST_NAMED)})" for kind, names in kinds.items() if names]:
        yield f"Some texts are {'; '.join(parts)}. See stylonet inspect."
