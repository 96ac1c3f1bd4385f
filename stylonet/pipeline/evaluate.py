"""``stylonet evaluate``"""

import math
from collections.abc import Iterator

import numpy as np

from stylonet._core.errors import counted
from stylonet.authorship.evaluation import Evaluation, evaluate
from stylonet.authorship.settings import EvaluationSettings
from stylonet.cli.job import Job
from stylonet.output.tables import write_matrix, write_table
from stylonet.pipeline.verdicts import percent


def run(job: Job, settings: EvaluationSettings) -> list[str]:
    """Cross-validate the methods on the corpus."""
    result = evaluate(job.corpus(), settings=settings)
    job.note(result.notes)
    write_table(job.folder / "evaluation.csv", result.accuracy_table())
    write_matrix(job.folder / "confusion.csv", result.authors, result.authors, result.confusions)
    write_table(job.folder / "calibration.csv", result.calibration_table())
    if job.figures:
        from stylonet.authorship.plots.evaluation import plot_confusion, plot_evaluation
        from stylonet.output.plot.style import save_figure

        job.note(save_figure(plot_evaluation(result), job.folder / "evaluation"))
        job.note(save_figure(plot_confusion(result), job.folder / "confusion"))
    return list(_findings(result))


def _findings(result: Evaluation) -> Iterator[str]:
    rows = [row for row in result.accuracies if row.length == result.confusion_length]
    first = rows[0]
    rates = "; ".join(f"{result.titles[row.method]} {row.accuracy:.1%}" for row in rows)
    yield (
        f"{len(result.authors):,} authors. Right on {counted(first.passages, 'passage')} of "
        f"{first.length:,} words from {counted(first.works, 'unseen work')}: {rates}."
    )
    if not math.isnan(first.outsiders_accepted + first.right_and_accepted):
        yield (
            f"With a third of the authors removed, {percent(first.outsiders_accepted)} of their "
            f"passages were accepted; {percent(first.right_and_accepted)} of the others' were "
            "right and accepted."
        )
    mistakes = result.confusions * ~np.eye(len(result.authors), dtype=bool)
    if mistakes.any():
        author, taken_for = divmod(int(mistakes.argmax()), len(mistakes))
        yield (
            f"The commonest mistake: {result.authors[author]} taken for "
            f"{result.authors[taken_for]}, in {counted(mistakes.max(), 'passage')}."
        )
