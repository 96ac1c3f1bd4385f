"""Where lemmas, stems and tags come from: the file's own annotation, a dictionary, or a tagger."""

import threading
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import Any, Self

from stylonet._core.errors import InputError, some
from stylonet.corpus import Annotation, Content
from stylonet.corpus.wordlists import LANGUAGE_NAMES
from stylonet.text.pieces import LongText, Prose, pieces

_LOADING = threading.Lock()  # a dictionary or model is loaded once; spaCy is not thread-safe
_MOST_REMEMBERED = 2_000_000  # words whose lemmas are kept


class Annotated(str):
    """A running text in NFC that carries its annotation to the tokeniser."""

    annotation: Annotation

    @classmethod
    def of(cls, text: str, annotation: Annotation) -> Self:
        """`text`, which `annotation` describes."""
        if not unicodedata.is_normalized("NFC", text):
            cuts = sorted({0, *annotation.starts, *annotation.stops, len(text)})
            parts = [unicodedata.normalize("NFC", text[a:b]) for a, b in pairwise(cuts)]
            moved = dict(zip(cuts, accumulate(map(len, parts), initial=0), strict=True))
            text, annotation = "".join(parts), annotation.moved(moved.__getitem__)
        annotated = cls(text)
        annotated.annotation = annotation
        return annotated


def annotation_of(text: Prose) -> Annotation | None:
    """A text's own annotation, if it has any."""
    return text.annotation if isinstance(text, Annotated) else None


def prose_of(content: Content) -> str:
    """The text, with any annotation."""
    return Annotated.of(content.text, content.annotation) if content.annotation else content.text


def joined(texts: Sequence[Prose], between: str) -> str:
    """Texts as one, which is annotated if they all are."""
    if not all(map(annotation_of, texts)):
        return between.join(text[:] for text in texts)
    parts = [Content(text[:], annotation=annotation_of(text)) for text in texts]
    return prose_of(Content.joined(parts, between))


class MissingLayer(InputError):
    """A text lacks the lemmas or tags to be counted. Whoever knows its name adds that."""

    def __init__(self, layer: str) -> None:
        super().__init__(layer)
        self.layer = layer

    def of(self, origin: str) -> InputError:
        """The error for the user."""
        cure = {
            "lemmas": "Give the texts' --language, such as en, to look up all their words alike.",
            "tags": "Give tagged files, or name a spaCy model with --tagger.",
        }
        return InputError(f"{origin} has no {self.layer} of its own. {cure[self.layer]}")


def has_layer(annotation: Annotation | None, layer: str) -> bool:
    """Whether any token has a value in ``lemmas`` or ``tags``."""
    return annotation is not None and bool(getattr(annotation, layer).strip())


def lines_of(text: str, annotation: Annotation, layer: str) -> str:
    """A line for each token: its word, lemma or tag. A word without a lemma is its own."""
    places = zip(annotation.starts, annotation.stops, strict=True)
    if layer == "words":
        return "\n".join(text[start:stop].replace("\n", " ") for start, stop in places)
    if not has_layer(annotation, layer):
        raise MissingLayer(layer)
    lines: str = getattr(annotation, layer)
    if layer == "tags" or "\n\n" not in f"\n{lines}\n":
        return lines
    return "\n".join(
        lemma or text[start:stop].replace("\n", " ")
        for lemma, (start, stop) in zip(lines.split("\n"), places, strict=True)
    )


class _Remembered(dict[str, str]):
    def __init__(self, look_up: Callable[[str], str]) -> None:
        self._look_up = look_up

    def __missing__(self, word: str) -> str:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        found = self[word] = self._look_up(word)
        return found


def base_forms(words: Sequence[str], layer: str, language: str) -> list[str]:
    """Each word's lemma or stem, whatever its context. A capital at its start stays."""
    with _LOADING:
        return list(map(_dictionary(layer, language).__getitem__, words))


@cache
def _dictionary(layer: str, language: str) -> _Remembered:
    look_up = _lemmatiser(language) if layer == "lemmas" else _stemmer(language)

    def base_form(word: str) -> str:
        # stylo's tokenisers spell an apostrophe as ^.
        base = look_up(word.lower().replace("^", "'")).lower().replace("'", "^") or word
        base = base.replace(" ", "_")
        return base.capitalize() if word[0].isupper() else base

    return _Remembered(base_form)


def _lemmatiser(language: str) -> Callable[[str], str]:
    from simplemma.strategies import DefaultStrategy
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if language not in SUPPORTED_LANGUAGES:
        raise InputError(
            f"There are no lemmas for --language {language}. "
            f"Choose from {some(sorted(SUPPORTED_LANGUAGES), 100)}."
        )
    strategy = DefaultStrategy()
    return lambda word: strategy.get_lemma(word, language) or word


def _stemmer(language: str) -> Callable[[str], str]:
    import snowballstemmer  # it uses PyStemmer, the same in C, where that is installed

    code = language.lower()
    name = LANGUAGE_NAMES.get(code, code).lower()
    try:
        return snowballstemmer.stemmer(name).stemWord
    except (KeyError, UnicodeError):
        raise InputError(
            f"There are no stems for --language {language}. "
            f"Choose from {some(snowballstemmer.algorithms(), 100)}."
        ) from None


def tagged(text: Prose, model: str) -> Annotated:
    """The text with the lemmas and tags that a spaCy model gives it."""
    whole = unicodedata.normalize("NFC", text[:])
    starts, stops, lemmas, tags = [], [], [], []
    with _LOADING:
        for passage, first in _tagger(model).pipe(_passages(whole), as_tuples=True, batch_size=32):
            for token in passage:
                if not token.is_space:
                    starts.append(first + token.idx)
                    stops.append(first + token.idx + len(token))
                    lemmas.append(token.lemma_)
                    tags.append(token.pos_ or token.tag_)
    return Annotated.of(whole, Annotation.of(starts, stops, lemmas, tags))


def _passages(text: str) -> Iterator[tuple[str, int]]:
    """Each paragraph on one line, and where it starts. A model sees nothing beyond it."""
    first = 0
    for paragraph in text.replace("\r\n", " \n").replace("\n \n", "\n\n ").split("\n\n"):
        for piece in pieces(LongText([paragraph])) if len(paragraph) > 1 << 17 else [paragraph]:
            yield piece.replace("\n", " "), first
            first += len(piece)
        first += 2


@cache
def _tagger(model: str) -> Any:
    try:
        import spacy
    except ImportError:
        raise InputError('--tagger needs spaCy: pip install "stylonet[tagger]".') from None
    try:
        return spacy.load(model, exclude=["parser", "ner", "senter"])
    except (OSError, ValueError):
        raise InputError(
            f"--tagger {model} is no spaCy model that can be loaded. Install it "
            f"(python -m spacy download {model}), or give its folder."
        ) from None


def tagger_version(model: str) -> str:
    """The model's name and version, as it states them."""
    with _LOADING:
        meta = _tagger(model).meta
    return f"{meta['lang']}_{meta['name']} {meta['version']}"
