"""How long work reports its progress. Silent until a front end listens."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


class Listener:
    """Receives progress; this one ignores it."""

    def update(self, task: str, done: int, total: int) -> None:
        """`done` of the `total` steps of `task` are finished."""

    def say(self, message: str) -> None:
        """Something that explains a wait."""


# Not a context variable: worker threads must reach the same listener.
_listeners = [Listener()]


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send progress to `listener` within the block."""
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


def say(message: str) -> None:
    """Explain a wait."""
    _listeners[-1].say(message)


def update(task: str, done: int, total: int) -> None:
    """Report that `done` of `total` steps are finished."""
    _listeners[-1].update(task, done, total)


def track(steps: Iterable[T], task: str, total: int) -> Iterator[T]:
    """Yield `steps`, reporting each as it is finished."""
    update(task, 0, total)
    for done, step in enumerate(steps, 1):
        yield step
        update(task, done, total)
