"""Marks the acts, scenes, chapters and speeches of a TEI text, for --split-by."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from stylonet.corpus.formats import outline
from stylonet.corpus.formats.markup import Element, local_name
from stylonet.corpus.formats.outline import Division
from stylonet.corpus.formats.tei_header import XML_ID, words_in

_DIVISIONS = ("{*}div", *(f"{{*}}div{depth}" for depth in range(8)))
_SPEECHES = ("{*}sp", "{*}u")
_UNITS = {  # the Guidelines leave a division's type to its editor
    name: unit
    for unit, names in (
        ("act", "acte akt acto atto actus aufzug jornada bedrijf"),
        ("scene", "scène scena escena szene auftritt toneel act_and_scene"),
        ("chapter", "chap chapitre kapitel capitolo capitulo capítulo hoofdstuk"),
    )
    for name in names.split()
}


def mark_divisions(root: Element, unit: str, without: Collection[str]) -> None:
    """Mark what is read, that is, all but the elements named in `without`."""
    left_out = [f"{{*}}{name}" for name in without]
    if unit in ("speaker", "speech"):
        found = list(_speeches(root, unit, left_out))
    else:
        # The scenes of a play within the play belong to the scene that holds them.
        divisions = _outside(root, _DIVISIONS, [*left_out, "{*}floatingText"])
        found = list(_divisions(divisions, unit))
        if not found and unit == "chapter" and next(root.iter("{*}sp"), None) is None:
            for each in divisions:
                depth = len(list(each.iterancestors(*_DIVISIONS))) + 1
                outline.put_first(each, outline.mark(outline.heading(depth, _heading(each))))
    for element, division in found:
        outline.put_first(element, outline.mark(division))
        if len(element):
            element[-1].tail = (element[-1].tail or "") + outline.END
        else:
            element.text += outline.END


def _outside(root: Element, tags: Collection[str], left_out: Collection[str]) -> list[Element]:
    hidden = {inner for outer in root.iter(*left_out) for inner in outer.iter(*tags)}
    return [each for each in root.iter(*tags) if each not in hidden]


def _heading(division: Element) -> str:
    return " ".join(map(words_in, division.iterchildren("{*}head")))


def _type(division: Element) -> str:
    written = division.get("type", "").lower()
    if written == "textpart":  # EpiDoc and Perseus
        written = division.get("subtype", "").lower()
    return _UNITS.get(written, written)


def _numbers(elements: list[Element]) -> dict[Element, str]:
    """The editor's numbers if they tell these apart; or else each one's position.

    Among numbered acts, one that is called "prologue" keeps that name.
    """
    written = [each.get("n", "").strip(" .").rpartition(".")[2] for each in elements]
    values = [outline.numeral(each) for each in written]
    known = [value for value in values if value is not None]
    if 2 * len(known) < len(values) or len(set(known)) < len(known):
        return {each: str(position) for position, each in enumerate(elements, 1)}
    return {
        each: name or "unnumbered" if value is None else str(value)
        for each, name, value in zip(elements, written, values, strict=True)
    }


def _divisions(divisions: list[Element], unit: str) -> Iterator[tuple[Element, Division]]:
    """Those of this unit, and the others that lie in none, such as a prologue."""
    types = {each: _type(each) for each in divisions}
    if unit not in types.values():
        return

    def enclosing(element: Element, kind: str) -> Element:
        return next((each for each in element.iterancestors() if types.get(each) == kind), None)

    series = defaultdict(list)
    for each, kind in types.items():
        series[kind, enclosing(each, "act") if kind == "scene" else None].append(each)
    numbers = {each: n for own in series.values() for each, n in _numbers(own).items()}
    for position, (each, kind) in enumerate(types.items()):
        if kind != unit and (not kind or enclosing(each, unit) is not None):
            continue
        columns = {"division": kind}
        if (act := each if kind == "act" else enclosing(each, "act")) is not None:
            columns["act"] = numbers[act]
        if kind == unit:
            columns[unit] = numbers[each]
        label = [*columns.values()][1:] + [kind] * (kind not in (unit, "act"))
        columns = {key: n for key, n in columns.items() if key == "division" or n.isdecimal()}
        yield each, Division(str(position), ".".join(label), columns | {"heading": _heading(each)})


def _speeches(root: Element, unit: str, left_out: list[str]) -> Iterator[tuple[Element, Division]]:
    """Words that several speak together have those several as their speaker."""
    cast = dict(_cast(root))
    names = Counter(name.casefold() for name, _ in cast.values())
    by_name = {name.casefold(): key for key, (name, _) in cast.items()}
    speeches = _outside(root, _SPEECHES, left_out)
    speeches = speeches or [
        each for each in _outside(root, ("{*}said", "{*}q"), left_out) if each.get("who")
    ]
    places: dict[Element, dict[str, str]] = {}
    if unit == "speech":
        divisions = _outside(root, _DIVISIONS, [*left_out, "{*}floatingText"])
        for kind in ("chapter", "act", "scene"):
            places |= {each: own.columns for each, own in _divisions(divisions, kind)}
    for number, speech in enumerate(speeches, 1):
        who = sorted({each.rpartition("#")[2] for each in speech.get("who", "").split()})
        if not who and (label := words_in(speech.find("{*}speaker")).strip(" .:,")):
            folded = label.casefold()
            who = [by_name[folded] if names[folded] == 1 else folded]
            cast.setdefault(who[0], (label, ""))
        people = [cast.get(each, (each, "")) for each in who]
        speaker, sexes = " & ".join(name for name, _ in people), {sex for _, sex in people}
        columns = {"division": unit, "speaker": speaker, "sex": "".join(sexes) * (len(sexes) == 1)}
        if unit == "speech":
            place = next((places[each] for each in speech.iterancestors() if each in places), {})
            columns |= {key: place[key] for key in ("chapter", "act", "scene") if key in place}
            yield speech, Division(str(number), str(number), columns | {"speech": str(number)})
        elif who:
            yield speech, Division(" ".join(who), speaker, columns)


def _cast(root: Element) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each character's identifier, name and sex."""
    for each in root.iter("{*}person", "{*}personGrp", "{*}role", "{*}castItem"):
        if key := each.get(XML_ID) or each.get("id"):
            name = next(each.iterchildren("{*}persName", "{*}name", "{*}role"), None)
            if name is None and local_name(each) in ("role", "castItem"):
                name = each
            sex = each.get("sex") or "".join(s.get("value", "") for s in each.findall("{*}sex")[:1])
            yield key, (words_in(name).strip(" .,") or key, sex.lower())
