"""What a comparison of groups found, in words."""

from collections import defaultdict
from math import isnan
from typing import TYPE_CHECKING

from stylonet._core.errors import some
from stylonet._core.settings import ALPHA
from stylonet.groups.comparison import Row

if TYPE_CHECKING:
    from stylonet.groups.result import Similarity

_MOST_LINES = 6
_NEAR_ONE = 0.95  # a convention, which chooses the wording only


def findings(result: "Similarity") -> list[str]:
    """What divides the language, the widest gap, and who leans where."""
    return _column_findings(result) + _gap_findings(result) + _lean_findings(result)


def _column_findings(result: "Similarity") -> list[str]:
    rows = [row for row in result.rows["columns"] if not result.comparison(row["column"]).too_few]
    lines = [
        f"The groups of {each.column} have too few {each.unit}s to tell a gap from chance: "
        f"{len(each.groups)} in {len(each.labels)} groups."
        for each in result.comparisons
        if each.too_few
    ]
    dividing = [row for row in rows if row["p_adjusted"] < ALPHA]
    if rows and len(result.comparisons) == 1:
        [row] = rows
        verdict = "talk differently" if dividing else "differ no more than chance allows"
        return [f"Taken together, the groups of {row['column']} {verdict} (p = {row['p']:.2g})."]

    def listed(heading: str, rows: list[Row]) -> list[str]:
        columns = some((f"{row['column']} (p = {row['p_adjusted']:.2g})" for row in rows), 8)
        return [f"{heading}: {columns}."] if rows else []

    return [
        *listed("What divides the language, most first", dividing),
        *listed("No more than chance allows", rows[len(dividing) :]),
        *lines,
    ]


def _gap_findings(result: "Similarity") -> list[str]:
    pair, settings, lines = result.widest_gap(), result.settings, []
    if result.differ(pair):
        size = f"corrected cosine {pair['corrected']:.3f}"
        if isnan(pair["corrected"]):
            size = f"cosine {pair['cosine']:.3f}, where chance gives {pair['chance']:.3f}"
        elif not isnan(pair["corrected_lower"]):
            size += f", from {pair['corrected_lower']:.3f} to {pair['corrected_upper']:.3f}"
        lines.append(
            f"The widest clear gap is between {pair['a']} and {pair['b']}: {size} "
            f"(adjusted p = {pair['p_adjusted']:.2g})."
        )
        for side in (pair["a"], pair["b"]):
            clear = [
                r for r in result.words_of(pair) if r["side"] == side and r["p_adjusted"] < ALPHA
            ]
            words = [row["word"] for row in clear if row["kind"] == "word"][:6]
            words += [row["word"] for row in clear if row["kind"] == "phrase"][:3]
            lines += [f"More in {side}: {', '.join(words)}."] if words else []
    elif result.rows["columns"][0]["p_adjusted"] < ALPHA:
        lines.append("No two groups differ clearly on their own.")
    plain = settings.weighting == "counts" and not (settings.stop_list or settings.stop_words)
    if plain and pair["cosine"] > _NEAR_ONE:
        lines.append(
            "Function words keep the cosines near 1. To compare subjects and frames, add "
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
    if parts := [f"to {side or 'no clear side'}{on(own)}" for side, own in by_side.items() if own]:
        sentences.append(f"Between {a} and {b}, {group} leans {'; '.join(parts)}.")
    if untested := [row for row in rows if isnan(row["p"])]:
        unit = result.comparison().unit
        sentences.append(f"There are too few {unit}s to tell where {group} leans{on(untested)}.")
    return " ".join(sentences)
