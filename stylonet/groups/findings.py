"""What a comparison of groups found, in words."""

from collections import defaultdict
from math import isnan
from typing import TYPE_CHECKING

from stylonet._core.errors import some
from stylonet._core.settings import ALPHA
from stylonet.groups.comparison import CLEAR_Z, Row

if TYPE_CHECKING:
    from stylonet.groups.result import Similarity

_MOST_LINES = 6
# Two conventions, which choose the wording only.
_LEAST_UNITS = 3  # in a group, on average; an interval needs as many
_NEAR_ONE = 0.95


def findings(result: "Similarity") -> list[str]:
    """What divides the language, the widest gap, and who leans where."""
    return _column_findings(result) + _gap_findings(result) + _lean_findings(result)


def _column_findings(result: "Similarity") -> list[str]:
    rows = result.rows["columns"]
    dividing = [row for row in rows if row["p_adjusted"] < ALPHA]
    if len(rows) == 1:
        [row] = rows
        if not dividing and row["units"] < _LEAST_UNITS * row["groups"]:
            unit = result.comparison().unit
            return [
                f"The groups of {row['column']} have too few {unit}s to tell a gap from chance."
            ]
        verdict = "talk differently" if dividing else "differ no more than chance allows"
        return [f"Taken together, the groups of {row['column']} {verdict} (p = {row['p']:.2g})."]

    def listed(rows: list[Row]) -> str:
        return some((f"{row['column']} (p = {row['p_adjusted']:.2g})" for row in rows), 8)

    lines = [f"What divides the language, most first: {listed(dividing)}."] if dividing else []
    rest = rows[len(dividing) :]
    return lines + ([f"No more than chance allows: {listed(rest)}."] if rest else [])


def _gap_findings(result: "Similarity") -> list[str]:
    pair, settings = result.widest_gap(), result.settings
    lines = [
        f"Furthest below chance are {pair['a']} and {pair['b']}: cosine {pair['cosine']:.3f}, "
        f"where chance gives {pair['chance']:.3f} (adjusted p = {pair['p_adjusted']:.2g})."
    ]
    if pair["p_adjusted"] < ALPHA:
        for side in (pair["a"], pair["b"]):
            clear = [r for r in result.words_of(pair) if r["side"] == side and r["z"] >= CLEAR_Z]
            words = [row["word"] for row in clear if row["kind"] == "word"][:6]
            words += [row["word"] for row in clear if row["kind"] == "phrase"][:3]
            lines += [f"More in {side}: {', '.join(words)}."] if words else []
    plain = settings.weighting == "counts" and not (settings.stop_list or settings.stop_words)
    if plain and pair["cosine"] > _NEAR_ONE:
        lines.append(
            "Function words keep these cosines near 1. To compare subjects and frames, add "
            "--stop-list LANGUAGE or --weighting tfidf."
        )
    return lines


def _lean_findings(result: "Similarity") -> list[str]:
    leans = defaultdict(list)
    for row in result.rows.get("leanings", ()):
        if row["topic"] is not None or not result.settings.within:
            leans[row["group"], row["a"], row["b"]].append(row)
    clear_first = sorted(leans.values(), key=lambda rows: not any(row["leans_to"] for row in rows))
    lines = [_lean_finding(rows, result) for rows in clear_first[:_MOST_LINES]]
    if others := [rows[0]["group"] for rows in clear_first[_MOST_LINES:]]:
        lines.append(f"See leanings.csv for {some(others, 3)}.")
    return lines


def _lean_finding(rows: list[Row], result: "Similarity") -> str:
    """One group between two sides, over the topics."""
    group, a, b = (rows[0][key] for key in ("group", "a", "b"))

    def on(rows: list[Row]) -> str:
        return f" on {some(row['topic'] for row in rows)}" if result.settings.within else ""

    tested, sentences = [row for row in rows if not isnan(row["p"])], []
    by_side = {side: [row for row in tested if row["leans_to"] == side] for side in (a, b, None)}
    if parts := [f"to {side or 'neither side'}{on(own)}" for side, own in by_side.items() if own]:
        sentences.append(f"Between {a} and {b}, {group} leans {'; '.join(parts)}.")
    by_side = {side: [r for r in rows if isnan(r["p"]) and r["nearer"] == side] for side in (a, b)}
    if parts := [f"to {side}{on(own)}" for side, own in by_side.items() if own]:
        few = f"With too few {result.comparison().unit}s for a test"
        sentences.append(f"{few}, {group} is nearer {'; '.join(parts)}.")
    return " ".join(sentences) or f"{group} is as near to {a} as to {b}."
