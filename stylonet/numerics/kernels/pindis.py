"""The searches of PINDIS: for shared axes (P1), and for vector weights (P3 and P4)."""

import numpy as np
from numpy.typing import NDArray

from stylonet._core.jit import kernel

Array = NDArray[np.float64]

# Every start gets a few steps, and the best few are followed to the end. The figures are not tuned;
# `benchmarks/cooccurrence.py planted` checks that they recover planted solutions.
_SCOUTING_STEPS = 4
_FINALISTS = 3
_MOST_STEPS = 300


@kernel()
def _copy(source: Array, target: Array) -> None:
    # Slice assignment would do, but takes seconds to compile.
    for row in range(source.shape[0]):
        for column in range(source.shape[1]):
            target[row, column] = source[row, column]


@kernel()
def _turn(rows: Array, a: int, b: int, cosine: float, sine: float) -> None:
    for column in range(min(rows.shape[1], 4)):  # the fifth column of a pose is not turned
        first, second = rows[a, column], rows[b, column]
        rows[a, column] = cosine * first + sine * second
        rows[b, column] = cosine * second - sine * first


@kernel()
def _take_least(values: Array) -> int:
    least = 0
    for at in range(len(values)):
        if values[at] < values[least]:
            least = at
    values[least] = np.inf
    return least


@kernel()
def _weigh_axes(cross: Array, gram: Array, axes: Array, weights: Array, work: Array) -> float:
    """Write each map's normalised weights on the rows of `axes`, and return the summed fit."""
    size, total = len(axes), 0.0
    for k in range(len(cross)):
        for b in range(size):
            length = 0.0
            for i in range(size):
                for j in range(size):
                    length += axes[b, i] * gram[i, j] * axes[b, j]
            scale = 1 / np.sqrt(length) if length > 1e-14 else 0.0
            for a in range(size):
                value = 0.0
                for i in range(size):
                    for j in range(size):
                        value += axes[a, i] * cross[k, i, j] * axes[b, j]
                work[a, b] = value * scale
        # Jacobi rotations of the map, each of which makes the diagonal's squares greatest.
        for _ in range(50):
            largest = 0.0
            for a in range(size):
                for b in range(a):
                    aa, ab, ba, bb = work[a, a], work[a, b], work[b, a], work[b, b]
                    along, across = aa * aa + bb * bb - ab * ab - ba * ba, 2 * (aa * ba - bb * ab)
                    angle = np.arctan2(across, along) / 2
                    _turn(work, a, b, np.cos(angle), np.sin(angle))
                    largest = max(largest, abs(angle))
            if largest < 1e-8 or size == 2:
                break
        for a in range(size):
            weights[k, a] = abs(work[a, a])
            total += work[a, a] ** 2
    return total


@kernel()
def search_axes(
    cross: Array, gram: Array, starts: Array, tolerance: float, axes: Array, weights: Array
) -> None:
    """P1: write the best shared `axes` (as rows), and the (n_maps, m) normalised `weights`.

    `cross` is X'Z for each map X, already turned to the reference Z, and `gram` is Z'Z. The most
    promising `starts` are turned in ever smaller steps, down to `tolerance` radians.
    """
    size = len(gram)
    work, current, losses = np.empty((size, size)), np.empty((size, size)), np.empty(len(starts))
    for start in range(len(starts)):
        losses[start] = -_weigh_axes(cross, gram, starts[start], weights, work)
    best = -1.0
    for _ in range(min(_FINALISTS, len(starts))):
        _copy(starts[_take_least(losses)], current)
        fit, step = _weigh_axes(cross, gram, current, weights, work), 0.2
        while step > tolerance:
            before = fit
            for a in range(size):
                for b in range(a):
                    for sine in (np.sin(step), -np.sin(step)):
                        _turn(current, a, b, np.cos(step), sine)
                        tried = _weigh_axes(cross, gram, current, weights, work)
                        if tried > fit + 1e-15 + tolerance**2:
                            fit = tried
                            break
                        _turn(current, a, b, np.cos(step), -sine)
            if fit == before:
                step /= 3
        if fit > best + 1e-12:
            best = fit
            _copy(current, axes)
    _weigh_axes(cross, gram, axes, weights, work)


@kernel(fastmath={"reassoc", "contract"})
def _linearise(points: Array, target: Array, pose: Array, rows: Array, normal: Array) -> float:
    """The misfit of a pose, once each point has its best weight; and its normal equations.

    Maps are (3, n_points). The lines of `rows` are the residuals, then their derivatives by three
    angles, three shifts and, if there is room, three moves of the origin. `normal` gets their
    inner products.
    """
    n_points = points.shape[1]
    for axis in range(rows.shape[1] // n_points):
        on0, on1, on2 = 1.0 * (axis == 0), 1.0 * (axis == 1), 1.0 * (axis == 2)
        for i in range(n_points):
            x0, x1, x2 = points[0, i], points[1, i], points[2, i]
            y0 = pose[0, 0] * x0 + pose[0, 1] * x1 + pose[0, 2] * x2 + pose[0, 3]
            y1 = pose[1, 0] * x0 + pose[1, 1] * x1 + pose[1, 2] * x2 + pose[1, 3]
            y2 = pose[2, 0] * x0 + pose[2, 1] * x1 + pose[2, 2] * x2 + pose[2, 3]
            p0 = target[0, i] - pose[0, 4]
            p1 = target[1, i] - pose[1, 4]
            p2 = target[2, i] - pose[2, 4]
            inverse = 1 / (p0 * p0 + p1 * p1 + p2 * p2 + 1e-24)
            weight = (y0 * p0 + y1 * p1 + y2 * p2) * inverse
            # This axis, less its part along p, which the weight takes care of.
            along = (on0 * p0 + on1 * p1 + on2 * p2) * inverse
            e0, e1, e2 = on0 - along * p0, on1 - along * p1, on2 - along * p2
            at = np.uintp(axis * n_points + i)
            rows[0, at] = y0 * e0 + y1 * e1 + y2 * e2
            rows[1, at] = y1 * e2 - y2 * e1
            rows[2, at] = y2 * e0 - y0 * e2
            rows[3, at] = y0 * e1 - y1 * e0
            rows[4, at], rows[5, at], rows[6, at] = e0, e1, e2
            if len(rows) > 7:
                rows[7, at], rows[8, at], rows[9, at] = weight * e0, weight * e1, weight * e2
    for a in range(len(rows)):
        for b in range(a + 1):
            total = 0.0
            for column in range(rows.shape[1]):
                total += rows[a, column] * rows[b, column]
            normal[a, b] = normal[b, a] = total
    return normal[0, 0]


@kernel()
def _step(normal: Array, damping: float, work: Array, pose: Array) -> None:
    """Move `pose` by one damped Gauss-Newton step."""
    size = len(normal)
    _copy(normal, work)
    for a in range(1, size):
        work[a, a] += damping * (work[a, a] + 1e-3)
    for a in range(1, size):  # Gauss-Jordan; column 0 is the right-hand side
        for b in range(1, size):
            if b != a and work[b, a] != 0:
                factor = work[b, a] / work[a, a]
                for column in range(size):
                    work[b, column] -= factor * work[a, column]
    for a in range(3):
        angle = -work[1 + a, 0] / work[1 + a, 1 + a]
        _turn(pose, (a + 1) % 3, (a + 2) % 3, np.cos(angle), -np.sin(angle))
    for a in range(4, size):
        pose[(a - 4) % 3, 3 + (a - 4) // 3] -= work[a, 0] / work[a, a]


@kernel()
def _descend(
    points: Array, target: Array, pose: Array, rows: Array, steps: int, tolerance: float
) -> float:
    """Improve `pose` by Levenberg and Marquardt's method, and return its misfit."""
    shape = len(rows), len(rows)
    normal, following, tried = np.empty(shape), np.empty(shape), np.empty((3, 5))
    misfit, damping = _linearise(points, target, pose, rows, normal), 1e-2
    for _ in range(steps):
        _copy(pose, tried)
        _step(normal, damping, following, tried)
        gain = misfit - _linearise(points, target, tried, rows, following)
        if gain > 0:
            _copy(tried, pose)
            normal, following = following, normal
            misfit, damping = normal[0, 0], max(damping / 5, 1e-12)
            if gain < tolerance * misfit or misfit < 1e-24:
                break
        elif damping > 1e6:
            break
        else:
            damping *= 10
    return misfit


@kernel()
def search_poses(
    maps: Array,
    target: Array,
    starts: Array,
    rows: Array,
    tolerance: float,
    poses: Array,
    misfits: Array,
) -> None:
    """P3 or P4: write each map's best pose and its misfit, trying each of its `starts`.

    A pose is (3, 5): a rotation, a shift, and the origin in `target`. `rows` is scratch space of
    n_dimensions * n_points columns: 7 lines hold the origin still, and 10 free it.
    """
    scouted = np.empty(starts.shape[1])
    for k in range(len(maps)):
        misfits[k] = np.inf
        for start in range(len(scouted)):
            steps = np.intp(_SCOUTING_STEPS)
            scouted[start] = _descend(maps[k], target, starts[k, start], rows, steps, tolerance)
        scouted[0] = -1  # the solution so far stays unless another start beats it
        for _ in range(min(_FINALISTS + 1, len(scouted))):
            pose = starts[k, _take_least(scouted)]
            misfit = _descend(maps[k], target, pose, rows, np.intp(_MOST_STEPS), tolerance)
            if misfit < misfits[k] - 1e-12:
                misfits[k] = misfit
                _copy(pose, poses[k])
