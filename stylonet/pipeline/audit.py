"""``stylonet audit``"""

from stylonet._core.errors import counted, some
from stylonet._core.settings import ALPHA
from stylonet.cli.job import Job
from stylonet.output.tables import write_table
from stylonet.pipeline.methods import write_methods
from stylonet.stylometry.audit.analysis import Audit, audit
from stylonet.stylometry.audit.stability import DEPENDS, FRAGILE, HOLDS
from stylonet.stylometry.settings import AuditSettings

_MOST_COLUMNS_SHOWN = 12


def run(job: Job, settings: AuditSettings) -> list[str]:
    """Audit the corpus's network."""
    result = audit(job.corpus(), settings=settings)
    job.note(result.notes)
    for name, columns in result.tables.items():
        write_table(job.folder / f"{name}.csv", columns)
    write_methods(result, job.folder, job.reading)
    if job.figures:
        from stylonet.output.plot.style import save_figure
        from stylonet.stylometry.audit.plots import plot_audit

        job.note(save_figure(plot_audit(result), job.folder / "audit"))
    return _stability_findings(result) + _confound_findings(result)


def _stability_findings(result: Audit) -> list[str]:
    links, groups = result.tables["stability"], result.tables["communities"]
    sweep, verdicts = result.sweep, links["verdict"]
    firm = sweep.graph.weights[sweep.kept.all(axis=0)].sum() / sweep.graph.weights.sum()
    kept, choice, value = min(zip(sweep.shared_weights, sweep.choices, sweep.values, strict=True))
    cores = [core for core in result.tables["cores"]["core"] if core is not None]
    return [
        f"Links: of {len(verdicts):,}, {verdicts.count(HOLDS):,} hold in all {len(sweep.choices)} "
        f"variants ({firm:.0%} of the weight), {verdicts.count(DEPENDS):,} depend on a choice, and "
        f"{verdicts.count(FRAGILE):,} are lost in most.",
        f"Communities: of {len(groups['verdict']):,}, {groups['verdict'].count(HOLDS):,} hold "
        f"throughout. Within them, {counted(len(set(cores)), 'core')} ({len(cores):,} of the "
        f"{len(sweep.communities):,} {result.table.unit}) never split.",
        f"The choice that matters most is {choice} = {value}: it keeps {kept:.0%} of the weight.",
    ]


def _confound_findings(result: Audit) -> list[str]:
    tested = [test for test in result.tests if test.p is not None]
    if len(tested) > _MOST_COLUMNS_SHOWN:
        tested.sort(key=lambda test: (not test.flagged, test.p_combined or 0))
    lines = [f"{test.column}: {test.finding}" for test in tested[:_MOST_COLUMNS_SHOWN]]
    if rest := tested[_MOST_COLUMNS_SHOWN:]:
        lines.append(f"See confounds.csv for {some(test.column for test in rest)}.")
    if untested := [test.column for test in result.tests if test.p is None]:
        lines.append(f"Not tested: {some(untested)}. See confounds.csv for why.")
    combined = {test.column: test.p_combined for test in tested if test.p_combined}
    if weak := [name for name, p in combined.items() if ALPHA / len(combined) <= p < ALPHA]:
        lines.append(f"With {len(combined)} tests, the finding for {some(weak)} could be luck.")
    return lines
