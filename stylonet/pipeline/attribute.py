"""``stylonet attribute``"""

from stylonet._core.errors import counted
from stylonet.authorship.attribution import Verdict, attribute
from stylonet.authorship.settings import AttributionSettings
from stylonet.cli.job import Job
from stylonet.output.tables import write_table
from stylonet.pipeline.verdicts import confidence_in_words, listed, questioned, trials_in_words


def run(job: Job, settings: AttributionSettings) -> list[str]:
    """Attribute each questioned text."""
    result = attribute(job.corpus("known"), questioned(job, "unknown"), settings=settings)
    job.note(result.notes)
    write_table(job.folder / "attributions.csv", result.verdict_table())
    write_table(job.folder / "candidates.csv", result.candidate_table())
    write_table(job.folder / "evidence.csv", result.evidence_table())
    verdicts = result.verdicts
    if job.figures:
        from stylonet.authorship.plots.verdicts import plot_attribution, plot_evidence
        from stylonet.output.plot.style import save_figure

        job.note(save_figure(plot_attribution(result), job.folder / "attributions"))
        if len(verdicts) == 1:
            job.note(save_figure(plot_evidence(verdicts[0]), job.folder / "evidence"))
    return [
        f"{counted(len(verdicts), 'text')}, {len(verdicts[0].candidates):,} candidates, "
        f"{result.method}: {sum(each.accepted for each in verdicts):,} accepted.",
        *listed([_in_words(each) for each in verdicts], "attributions.csv"),
        *trials_in_words([each.calibration for each in verdicts]),
    ]


def _in_words(verdict: Verdict) -> str:
    best = f"{verdict.candidates[0]} ({confidence_in_words(verdict.confidences[0])})"
    return f"{verdict.name}: {'' if verdict.accepted else 'none accepted; nearest is '}{best}."
