"""``stylonet verify``"""

import math

from stylonet._core.errors import counted
from stylonet.authorship.settings import VerificationSettings
from stylonet.authorship.verification import verify
from stylonet.cli.job import Job
from stylonet.output.tables import write_table
from stylonet.pipeline.verdicts import listed, questioned, trials_in_words


def run(job: Job, settings: VerificationSettings) -> list[str]:
    """Test the candidate on each questioned text."""
    result = verify(job.corpus("known"), questioned(job, "unknown"), settings=settings)
    job.note(result.notes)
    write_table(job.folder / "verification.csv", result.verdict_table())
    write_table(job.folder / "evidence.csv", result.evidence_table())
    verdicts = result.verdicts
    if job.figures:
        from stylonet.authorship.plots.verdicts import plot_evidence, plot_verification
        from stylonet.output.plot.style import save_figure

        job.note(save_figure(plot_verification(result), job.folder / "verification"))
        if len(verdicts) == 1:
            job.note(save_figure(plot_evidence(verdicts[0]), job.folder / "evidence"))
    lines = [
        f"{each.name}: {'accepted' if accepted else 'not accepted'}"
        + ("" if math.isnan(score) else f", score {score:.2f}")
        + ("." if each.candidates[0] == result.author else f"; {each.candidates[0]} is nearer.")
        for each, score, accepted in zip(verdicts, result.scores, result.accepted, strict=True)
    ]
    return [
        f"{result.author} is accepted for {sum(result.accepted):,} of "
        f"{counted(len(verdicts), 'text')} ({result.method}).",
        *listed(lines, "verification.csv"),
        *trials_in_words([each.calibration for each in verdicts]),
    ]
