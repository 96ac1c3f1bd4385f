"""What the XML formats share. They are written line by line, so no tree is held in memory."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from stylonet.output.gephi import free_titles

_WHITE_SPACE = {code: f"&#{code};" for code in b"\t\n\r"}  # or an attribute would lose them
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")  # in XML 1.0


def escaped(text: str) -> str:
    """`text` for an attribute or an element."""
    return html.escape(_FORBIDDEN.sub("\ufffd", text)).translate(_WHITE_SPACE)


@dataclass(frozen=True)
class Attribute:
    """A column, ready for XML."""

    title: str
    type: str  # boolean, int, long, double or string
    cells: list[str | None]


def attributes(columns: Mapping[str, Sequence[Any]]) -> list[Attribute]:
    """Typed, escaped columns, under names that Gephi and its readers do not reserve."""
    typed = []
    for title, values in zip(free_titles(columns), columns.values(), strict=True):
        present = {value for value in values if value is not None and value == value}
        kinds = set(map(type, values)) - {type(None)}
        if kinds == {bool}:
            kind, spelled = "boolean", {True: "true", False: "false"}
        elif kinds == {int} and (largest := max(map(abs, present))) < 2**63:
            kind, spelled = "int" if largest < 2**31 else "long", {v: str(v) for v in present}
        elif float in kinds and kinds <= {int, float}:
            kind, spelled = "double", {value: f"{value:.12g}" for value in present}
        else:
            kind, spelled = "string", {value: escaped(str(value)) for value in present}
        typed.append(Attribute(escaped(title), kind, [spelled.get(value) for value in values]))
    return typed


def joined_cells(columns: list[Attribute], templates: list[str], n_rows: int) -> list[str]:
    """Each row's cells, each set in its column's template at ``{}``; missing ones are left out."""
    filled = []
    for column, template in zip(columns, templates, strict=True):
        before, _, after = template.rpartition("{}")
        filled.append(["" if cell is None else before + cell + after for cell in column.cells])
    return list(map("".join, zip(*filled, strict=True))) if filled else [""] * n_rows


def write_xml(path: str | PathLike[str], lines: Iterable[str]) -> None:
    """Write a UTF-8 document."""
    with Path(path).open("w", encoding="utf-8", newline="\n") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
        file.writelines(f"{line}\n" for line in lines)
