"""TEI whose words are tagged with ``w`` and ``pc``: its running text, lemmas and tags."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, compress, count
from operator import methodcaller

from stylonet._core.errors import InputError
from stylonet.corpus.formats import outline
from stylonet.corpus.formats.markup import Element
from stylonet.corpus.formats.tei_flow import (
    JOIN,
    LINE,
    PAGE,
    PARAGRAPH,
    TOKEN,
    with_line_ends,
    without_hyphen,
)
from stylonet.corpus.model import Annotation

# No space stands before these, though a file with a token on each line may not say so.
_CLITICS = [each.replace("'", mark) for each in "n't 's 'll 'd 'm 're 've".split() for mark in "'’"]  # noqa: SIM905
_CLOSING = frozenset([*",.;:!?)]", *_CLITICS, *map(str.upper, _CLITICS)])
_UNTIDY = re.compile(rf"[\s{LINE}{PAGE}{JOIN}{PARAGRAPH}¬\xad]")
_BETWEEN_PARAGRAPHS = re.compile(rf" ?{PARAGRAPH}[ {PARAGRAPH}]*")
_UNIVERSAL_TAG = re.compile(r"UPosTag=(\w+)")
_LEAST_TAGGED = 0.9  # of a text's letters, or else its lemmas would be those of a few marked words


def outermost_tokens(root: Element, prefix: str) -> tuple[list[Element], dict[int, list[Element]]]:
    """The tokens, and by position the words inside any, which become plain phrases."""
    tags = prefix + "w", prefix + "pc"
    tokens, inner = list(root.iter(*tags)), {}
    for token in compress(tokens, map(len, tokens)):
        if token.tag in tags and (within := list(token.iterdescendants(*tags))):
            inner[token] = [each for each in within if each.tag == tags[0]]
            for each in within:
                each.tag = prefix + "m"
    if not inner:
        return tokens, {}
    tokens = [each for each in tokens if each.tag in tags]
    return tokens, {at: inner[token] for at, token in enumerate(tokens) if inner.get(token)}


def running_text(
    flat: str, tokens: list[Element], inner: dict[int, list[Element]], *, as_written: bool
) -> tuple[str, Annotation | None]:
    """From the flattened text, in which each of `tokens` stands between two of `TOKEN`."""
    pieces = flat.split(TOKEN)
    if len(pieces) != 2 * len(tokens) + 1:
        raise InputError("it holds U+FDD6, which is no character. Remove that.")
    gaps, forms = pieces[::2], pieces[1::2]  # gap t stands before token t
    given = _attributes(tokens)
    _tidy(gaps, forms)
    for attribute in ("orig",) if as_written else ("reg", "norm"):
        for at, form in _filled(given(attribute)):
            forms[at] = form
    tagged = _space(gaps, forms, given("join"))
    pieces[::2], pieces[1::2] = gaps, forms
    text = "".join(pieces)
    lemmas, tags = _layers(given)
    if not tagged or not (inner or any(lemmas) or any(tags)):
        return text, None
    ends = list(accumulate(map(len, pieces)))
    starts, stops = ends[:-1:2], ends[1::2]
    if inner:  # the parts of a contraction share its place
        rows: list[tuple[int, int, str, str]] = []
        for at, row in enumerate(zip(starts, stops, lemmas, tags, strict=True)):
            if at in inner and not any(row[2:]):
                rows += [(*row[:2], *own) for own in zip(*_layers(_attributes(inner[at])))]  # noqa: B905
            else:
                rows.append(row)
        starts, stops, lemmas, tags = map(list, zip(*rows, strict=True))
    return text, Annotation.of(starts, stops, lemmas, tags)


def _attributes(tokens: list[Element]) -> Callable[[str], list[str]]:
    """Gives each token's value of an attribute, or no values if none has it."""
    used = set().union(*map(methodcaller("keys"), tokens))
    return lambda name: [each.get(name, "") for each in tokens] if name in used else []


def _layers(given: Callable[[str], list[str]]) -> tuple[list[str], list[str]]:
    lemmas, tags = given("lemma") or given("hw"), given("pos") or given("c5")  # or the BNC's
    if not tags and (descriptions := given("msd") or given("ana")):
        tag = {each: (_UNIVERSAL_TAG.findall(each) or [each])[0] for each in set(descriptions)}
        tags = [tag[each].removeprefix("#") for each in descriptions]
    return lemmas or [""] * len(tags), tags or [""] * len(lemmas)


def _filled(values: Sequence[str]) -> Iterator[tuple[int, str]]:
    return compress(enumerate(values), values)


def _among(values: Sequence[str], wanted: frozenset[str] | set[str]) -> Iterator[int]:
    return compress(count(), map(wanted.__contains__, values)) if wanted else iter(())


def _tidy(gaps: list[str], forms: list[str]) -> None:
    """Move the spaces at a token's edges out of it, and mend a line end within it."""
    if not _UNTIDY.search("".join(forms)):
        return
    for at in _among(forms, set(filter(_UNTIDY.search, set(forms)))):
        written = forms[at].replace(PARAGRAPH, " ")
        # One word goes on after a line end, whatever spaces lay out the file.
        form = with_line_ends(re.sub(rf"\s*[{LINE}{PAGE}]\s*(?=\S)", PAGE, written))
        gaps[at] += " " * form[:1].isspace()
        gaps[at + 1] = " " * form[-1:].isspace() + gaps[at + 1]
        forms[at] = form.strip()


def _space(gaps: list[str], forms: list[str], joins: Sequence[str]) -> bool:
    """Make the gaps those of running text. Says whether the tokens hold nearly all the letters."""
    uses = Counter(gaps)
    for at in _among(gaps, {gap for gap in uses if JOIN in gap}):
        if at and not gaps[at].strip(f" \t\r\n{LINE}{PAGE}{JOIN}"):
            forms[at - 1] = without_hyphen(forms[at - 1])
    if uses[""] and uses[" "] < max(uses.values()):  # the file's spaces are not the text's
        for at in _among(gaps[:-1], {""}):
            ended = at and (forms[at - 1][-1:].isalnum() or forms[at - 1] in _CLOSING)
            gaps[at] = " " if ended and forms[at][:1].isalnum() else ""
    plain = {gap: _plain(gap) for gap in (*uses, " ")}
    gaps[:] = map(plain.__getitem__, gaps)
    joined = list(_among(forms, _CLOSING))
    for at, side in _filled(joins):
        joined += [at] * (side in ("left", "both")) + [at + 1] * (side in ("right", "both"))
    for at in joined:
        if gaps[at] in " \n":
            gaps[at] = ""
    outside = sum(n * sum(map(str.isalpha, outline.blanked(gap))) for gap, n in uses.items())
    return not outside or outside < (1 / _LEAST_TAGGED - 1) * sum(map(len, forms))


def _plain(gap: str) -> str:
    if gap.strip(f" \t\r\n{LINE}{PAGE}") == "" and LINE in gap:
        return "\n"  # a hyphen before it may have broken a word
    return _BETWEEN_PARAGRAPHS.sub("\n\n", re.sub(r"\s+", " ", with_line_ends(gap)))
