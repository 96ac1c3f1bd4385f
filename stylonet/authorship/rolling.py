"""Rolling attribution: who wrote which part of a text."""

import math

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, some
from stylonet._core.options import takes_options
from stylonet.authorship.calibrated import CalibratedModel
from stylonet.authorship.calibration import Calibration
from stylonet.authorship.discriminant import Floats
from stylonet.authorship.editions import capped
from stylonet.authorship.method import Method
from stylonet.authorship.model import Model, Scores
from stylonet.authorship.passages import Passages
from stylonet.authorship.problem import Problem
from stylonet.authorship.results.rolling import Rolling
from stylonet.authorship.results.wording import SAME_EDITION
from stylonet.authorship.settings import RollingSettings
from stylonet.authorship.threads import map_on_cores, one_blas_thread
from stylonet.corpus import Source, as_corpus
from stylonet.text.segments import Positions, spaced
from stylonet.text.spelling.finding import spelled_alike

_MOST_WINDOWS = 200_000
# Known works are rolled as controls. These two limits only save time.
_CONTROL_WORKS = 12  # from each fold
_CONTROL_WINDOWS = 1000  # of each such work
# In natural logs of odds, for windows that do not overlap. They are round numbers, which
# benchmarks/authorship_accuracy.py tests on unseen novels, whole and spliced.
_CHANGE_OF_AUTHOR = 6.0  # about 400 to 1
_CHANGE_OF_VERDICT = 3.0  # about 20 to 1
_MOST_LOG_ODDS = 6.0  # the most that one window can count


@takes_options(RollingSettings)
def rolling(known: Source, text: Source, *, settings: RollingSettings) -> Rolling:
    """Find who wrote which part of a text.

    The text is read in overlapping stretches of words, called windows. Each is judged as in
    `attribute`, but the verdict changes only on the evidence of several windows.

    Parameters
    ----------
    known
        Texts whose authors are known: a corpus, or anything that `read_corpus` opens.
    text
        One questioned text: its path, a corpus that holds only it, or ``{name: text}``.

    Returns
    -------
    Rolling
        A verdict for each window, and the `parts` that they add up to.

    Examples
    --------
    >>> known = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> result = sn.rolling(known, sn.read_corpus(known, where="year=1805"), window=1000)
    >>> result.to_frame().candidate[0]
    'Thomas Jefferson'
    """
    corpus, asked = as_corpus(known), as_corpus(text)
    if len(asked) > 1:
        raise InputError(f"rolling takes one text; got {some(asked.names, 3)}. Give just one.")
    corpus, asked = spelled_alike([corpus, asked], settings)
    problem = Problem.read(corpus, asked, settings)
    n_words = int(problem.questioned.lengths[0])
    if n_words // settings.stride > _MOST_WINDOWS:
        raise InputError(f"That would make over {_MOST_WINDOWS:,} windows. Raise --step.")
    if n_words < 2 * settings.window:
        problem.notes.append(
            f"{asked.names[0]} has {n_words:,} words, too few to show a change of author in "
            f"windows of {settings.window:,}. Lower --window."
        )
    method = Method.of(settings.classifier, settings, corpus)
    [(calibrated, whole)] = problem.calibrated_models(method)
    [length] = calibrated.trial_lengths(np.array([min(settings.window, n_words)])).tolist()
    calibration = calibrated.calibration(length)
    windows, _ = whole.windows(settings.window, settings.stride)
    with one_blas_thread():
        scores, candidates, accepted = _roll(calibrated.model, windows, calibration, settings)
    doubtful = calibrated.favoured_by_edition(windows, candidates, scores.leads)
    by_leader = calibrated.favoured_by_edition(windows, scores.best()[0], scores.leads)
    if doubtful.any():
        names = some(calibrated.known.candidates[at] for at in np.unique(candidates[doubtful]))
        problem.notes.append(
            f"{asked.names[0]} is spelled like the works of {names}, and unlike the runner-up's. "
            f"Those windows are not accepted{SAME_EDITION}."
        )
    controls = _false_collaborators(calibrated, calibration, settings)
    return Rolling(
        settings=settings,
        corpora=(corpus, asked),
        notes=tuple(problem.notes),
        name=asked.names[0],
        authors=calibrated.known.candidates,
        starts=windows.firsts,
        ends=windows.lasts,
        candidates=candidates,
        accepted=accepted & ~doubtful,
        leads=scores.leads,
        confidences=capped(calibration.confidences(scores), scores.leads, by_leader),
        calibration=calibration,
        n_controls=len(controls),
        n_false_collaborators=sum(controls),
        method=method.title,
        _design=calibrated.design,
    )


def _roll(
    model: Model, windows: Passages, calibration: Calibration, settings: RollingSettings
) -> tuple[Scores, Positions, NDArray[np.bool_]]:
    """Each window's scores, its candidate, and whether that is accepted."""
    scores = model.score_in_windows(windows, calibration.length or settings.window)
    if not (settings.smooth and calibration.length):
        best, of_best = scores.best()
        return scores, best, of_best > calibration.threshold
    share = settings.stride / settings.window  # overlapping windows repeat each other's evidence
    support = calibration.log_probabilities(scores).clip(-_MOST_LOG_ODDS)
    # Few trials give every window weak odds, so a change must then cost less.
    candidates = viterbi(share * support, min(_CHANGE_OF_AUTHOR, math.log(calibration.n_trials)))
    margins = (
        scores.acceptance_scores()[np.arange(len(windows)), candidates] - calibration.threshold
    )
    odds = share * (calibration.slope * margins).clip(-_MOST_LOG_ODDS, _MOST_LOG_ODDS)
    runs = np.split(odds, np.flatnonzero(np.diff(candidates)) + 1)
    return scores, candidates, np.concatenate([_accepted(run, len(runs) > 1) for run in runs])


def _accepted(odds: Floats, among_others: bool) -> NDArray[np.bool_]:
    """Which windows of one candidate's run are accepted."""
    accepted = viterbi(np.column_stack([np.zeros(len(odds)), odds]), _CHANGE_OF_VERDICT) == 1
    # A long text gives an outside chance many tries, so a second hand must pass clearly.
    return accepted & (odds[accepted].sum() > _CHANGE_OF_VERDICT * among_others)


def viterbi(support: Floats, cost: float) -> Positions:
    """The state at each step with the most (n_steps, n_states) `support`, less `cost` a change."""
    totals = np.zeros(support.shape[1])
    stays, leaders = np.zeros(support.shape, bool), np.zeros(len(support), np.int64)
    for step, row in enumerate(support):
        leaders[step] = totals.argmax()
        changed = totals[leaders[step]] - cost
        stays[step] = totals >= changed
        totals = np.maximum(totals, changed) + row
    path = np.full(len(support), totals.argmax())
    for step in range(len(support) - 1, 0, -1):
        path[step - 1] = path[step] if stays[step, path[step]] else leaders[step]
    return path


def _false_collaborators(
    calibrated: CalibratedModel, calibration: Calibration, settings: RollingSettings
) -> list[bool]:
    """For some held-out known works, whether any part is accepted as another author's."""
    jobs = []
    for model, held_out in calibrated.work_folds if calibration.length else ():
        long = np.flatnonzero(held_out.works.lengths >= 2 * settings.window)
        for at in long[spaced(len(long), _CONTROL_WORKS)]:
            windows, _ = held_out.works.take([at]).windows(settings.window, settings.stride)
            jobs.append((model, windows.take(slice(_CONTROL_WINDOWS)), held_out.authors[at]))

    def has_one(job: tuple[Model, Passages, int]) -> bool:
        model, windows, author = job
        _, candidates, accepted = _roll(model, windows, calibration, settings)
        return bool((accepted & (model.authors[candidates] != author)).any())

    return map_on_cores(has_one, jobs, task="Rolling known works")
