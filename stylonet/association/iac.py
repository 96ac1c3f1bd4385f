"""Learning and running an interactive activation and competition (IAC) network."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stylonet._core import progress
from stylonet.association import kernels as kernel

REST = kernel.REST
QUERY_CYCLES = 100  # our convention: the paper's number was not available
_STRIDE = 20_000  # sentences between reports of progress


class Sentences(NamedTuple):
    """Running text, reduced to the units of its words."""

    words: NDArray[np.int32]
    bounds: NDArray[np.int64]  # (n_sentences + 1,), positions in `words`
    opens: NDArray[np.bool_]  # (n_sentences,), whether each is the first of its message
    n_units: int


def settle(
    weights: ArrayLike, inputs: ArrayLike, cycles: int = QUERY_CYCLES
) -> NDArray[np.float64]:
    """Each unit's activation after `cycles` from rest, with `inputs` held on.

    ``weights[j, i]`` leads from unit j to unit i. In each cycle (McClelland and Rumelhart),

        net = 0.1 * max(a, 0) @ weights + 0.4 * inputs
        a += (1 - a if net > 0 else a + 0.2) * net - 0.1 * (a + 0.1), clipped to [-0.2, 1]
    """
    links, given = np.ascontiguousarray(weights, float), np.ascontiguousarray(inputs, float)
    if links.shape != 2 * given.shape or given.ndim != 1:
        raise ValueError(f"weights of shape {links.shape} do not fit inputs of {given.shape}")
    levels, peaks, net = np.empty((3, len(given)))
    kernel.settle(links, given, cycles, levels, peaks, net)
    return levels


def activations(weights: NDArray[np.float64], units: ArrayLike) -> NDArray[np.float64]:
    """What switching on `units` does, rounded so that words with the same history tie."""
    inputs = np.zeros(len(weights))
    inputs[np.asarray(units)] = 1
    return settle(weights, inputs).round(10)


def learn(
    sentences: Sentences,
    context_decay: float,
    order: NDArray[np.int64] | None = None,
    task: str = "",
) -> NDArray[np.float64]:
    """The symmetric (n_units, n_units) weights that the sentences leave.

    For each sentence the network runs 10 cycles with input 1 on its words. With p the positive
    activations and q = p - mean(p), H gains q q' off the diagonal, and the weights are H scaled
    so that no unit's positive weights add up to more than 3. Input then falls by `context_decay`,
    and to 0 at the end of a message. `order` deals the sentences out anew to the same messages.
    """
    words, bounds, opens, n_units = sentences
    order = np.arange(len(opens)) if order is None else order
    products = np.zeros((n_units, n_units))
    strongest = np.zeros((n_units, -(-n_units // kernel.BLOCK)))
    offsets, ceilings, inputs = np.zeros((3, n_units))
    starts = range(0, len(order), _STRIDE)
    for start in progress.track(starts, task, len(starts)) if task else starts:
        steps = order[start : start + _STRIDE], opens[start : start + _STRIDE]
        kernel.learn(
            words,
            bounds,
            *steps,
            float(context_decay),
            products,
            offsets,
            strongest,
            ceilings,
            inputs,
        )
    kernel.finish(products, offsets)
    return products
