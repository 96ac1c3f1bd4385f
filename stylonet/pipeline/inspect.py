"""``stylonet inspect``"""

from collections import Counter
from collections.abc import Iterable
from statistics import median_low

from stylonet._core.errors import counted, some
from stylonet.cli.job import Job
from stylonet.corpus.wordlists import LANGUAGE_NAMES
from stylonet.inspection.report import Inspection, inspect_corpus
from stylonet.inspection.settings import InspectionSettings
from stylonet.output.tables import write_table

_ADVICE = {
    "no words": ("No words", "Remove them."),
    "short": ("Short, under {short:,} words", "Their links are unsure: try --pool-by."),
    "duplicate": ("Duplicates", "Keep one of each."),
    "near duplicate": ("Near duplicates", "They will link by shared text, not by style."),
    "other language": ("In another language", "Study each language apart."),
    "garbled letters": ("Garbled letters, from a wrong encoding", "Get a clean copy."),
    "leftover markup": ("HTML or XML tags counted as words", "Save them as .html or .xml."),
    "Gutenberg notice": ("Project Gutenberg is still named", "Look for a notice in them."),
}


def run(job: Job, settings: InspectionSettings) -> list[str]:
    """Write a row for each text, and sum up what would distort a study."""
    found = inspect_corpus(job.corpus(), settings=settings)
    write_table(job.folder / "texts.csv", found.columns())
    if job.figures and None not in found.words:
        from stylonet.inspection.plots import plot_lengths
        from stylonet.output.plot.style import save_figure

        job.note(save_figure(plot_lengths(found), job.folder / "lengths"))
    warnings = [_warning(found, kind) for kind in found.warnings]
    return [*_overview(found), *(warnings or ["Found nothing that would distort a study."])]


def _tally(values: Iterable[str]) -> str:
    return some(f"{value} ({n:,})" for value, n in Counter(values).most_common() if value)


def _overview(found: Inspection) -> list[str]:
    works = Counter(found.metadata["author"])
    size = f"{counted(len(found.names), 'text')} by {counted(len(works), 'author')}"
    if words := [count for count in found.words if count is not None]:
        size += (
            f", {counted(sum(words), 'word')}: from {min(words):,} to {max(words):,} each, "
            f"median {median_low(words):,}"
        )
    gaps = {key: values.count(None) for key, values in found.metadata.items()}
    facts = {
        "Formats": _tally(each for each in found.formats if each != "string"),
        "Encodings": _tally(found.encodings),
        "Languages": _tally(LANGUAGE_NAMES.get(code, code) for code in found.languages),
        "Metadata": some((f"{key} ({n:,} missing)" if n else key for key, n in gaps.items()), 12),
        "Authors with one text": some(author for author, n in works.items() if n == 1),
    }
    return [f"{size}.", *(f"{kind}: {listed}." for kind, listed in facts.items() if listed)]


def _warning(found: Inspection, kind: str) -> str:
    names = list(found.warnings[kind])
    if kind == "duplicate":
        names = [f"{name} = {found.overlaps[name].other}" for name in names]
    elif kind == "near duplicate":
        names = ["{0} ({2:.0%} in {1})".format(name, *found.overlaps[name]) for name in names]
    elif kind == "other language":
        codes = dict(zip(found.names, found.languages, strict=True))
        names = [f"{name} ({LANGUAGE_NAMES.get(codes[name], 'unknown')})" for name in names]
    heading, advice = _ADVICE[kind]
    return f"{heading.format(short=found.short)}: {some(names)}. {advice}"
