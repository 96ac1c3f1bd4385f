"""A scale kept for later, and its file, scale.json."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from stylonet._core.errors import InputError
from stylonet.corpus import Corpus, read_text_file
from stylonet.scaling.model import Floats, scramble
from stylonet.scaling.settings import ScaleSettings
from stylonet.text.spelling.finding import keeps_spelling, spelled
from stylonet.text.spelling.model import AS_WRITTEN, Spelling

FILE_NAME = "scale.json"
FORMAT_VERSION = 1

_FORMAT = "stylonet scale"
_COUNTING = ("tokenizer", "token_pattern", "keep_case", "features", "language", "tagger", "ngram")


@dataclass(frozen=True, eq=False, repr=False)
class SavedScale:
    """All that is needed to place new texts."""

    method: str
    counting: Mapping[str, Any]  # the settings that turn a text into these words
    words: tuple[str, ...]
    weights: Floats
    effects: Floats = field(default_factory=lambda: np.empty(0))  # Wordfish only
    dispersions: Floats = field(default_factory=lambda: np.empty(0))
    robust: bool = False
    fitted: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # by fingerprint
    stretch: float = 1.0  # Wordscores only
    shift: float = 0.0
    spelling: Mapping[str, Any] | None = None  # as `Spelling.stored`; None for words as written
    source_spelling: bool = False  # whether TEI's orig was counted, rather than its reg

    @property
    def settings(self) -> ScaleSettings:
        """Those that count new texts as the scale's own were counted."""
        return ScaleSettings(**self.counting, spelling="keep" if self.spelling is None else "auto")

    def spelling_as(self, corpus: Corpus, settings: ScaleSettings) -> Self:
        """The same scale, with the spelling of the texts that it was fitted to."""
        if keeps_spelling(settings):
            return replace(self, source_spelling=True)
        return replace(self, spelling=(corpus.spelling or AS_WRITTEN).stored())

    def spells_as(self, corpus: Corpus) -> bool:
        """Whether the corpus has been given this scale's spelling."""
        return (corpus.spelling or AS_WRITTEN).stored() == (self.spelling or AS_WRITTEN.stored())

    def spelled(self, corpus: Corpus) -> Corpus:
        """New texts, spelled as the scale's words are."""
        if self.source_spelling:
            return spelled(corpus, self.settings)
        if self.spelling is None:
            return replace(corpus, spelling=None)
        return spelled(corpus, self.settings, Spelling.restored(self.spelling))

    def to_json(self) -> str:
        """The text of scale.json."""
        fields = {
            name: value.tolist() if isinstance(value, np.ndarray) else value
            for name, value in vars(self).items()
        }
        return json.dumps({"format": _FORMAT, "version": FORMAT_VERSION} | fields)

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read a scale.json."""
        text = read_text_file(path)
        try:
            fields = dict(json.loads(text))
            if fields.pop("format") != _FORMAT:
                raise ValueError
            if (version := int(fields.pop("version"))) == FORMAT_VERSION:
                return cls._checked(fields)
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError):
            raise InputError(
                f"{path} is not a saved scale. Give --saved the {FILE_NAME} of a Wordfish or "
                "Wordscores run, unedited."
            ) from None
        raise InputError(
            f"{path} has format {version}, and this stylonet reads {FORMAT_VERSION}. "
            "Upgrade stylonet."
        )

    @classmethod
    def _checked(cls, fields: dict[str, Any]) -> Self:
        words = tuple(map(str, fields["words"]))
        per_word = {"wordfish": len(words), "wordscores": 0}[fields["method"]]
        shapes = {
            "weights": (len(words),),
            "effects": (per_word,),
            "dispersions": (per_word,),
            "stretch": (),
            "shift": (),
        }
        for name, shape in shapes.items():
            fields[name] = np.array(fields[name], float)
            if fields[name].shape != shape or not np.isfinite(fields[name]).all():
                raise ValueError
        if (fields["dispersions"] <= 0).any():
            raise ValueError
        if fields.get("spelling") is not None:
            fields["spelling"] = Spelling.restored(fields["spelling"]).stored()
        counting = counting_of(ScaleSettings(**fields["counting"]))
        fitted = {key: (float(at), float(se)) for key, (at, se) in fields["fitted"].items()}
        fields.update(words=words, counting=counting, fitted=fitted)
        return cls(**fields)


def counting_of(settings: ScaleSettings) -> dict[str, Any]:
    return {name: getattr(settings, name) for name in _COUNTING}


def fingerprints(counts: Any, words: tuple[str, ...]) -> list[str]:
    """A hash of each row's words and counts, whatever the order of the columns."""
    keys = scramble(np.array([zlib.crc32(word.encode()) for word in words], np.uint64))
    return [f"{key:016x}" for key in (counts.astype(np.uint64) @ keys).tolist()]
