"""What the terminal shows: progress while a run lasts, then its findings."""

import sys
import time
from threading import Lock
from typing import TYPE_CHECKING, Any

from stylonet._core.progress import Listener

if TYPE_CHECKING:
    from stylonet.cli.runner import Report

_PATIENCE = 0.5  # seconds that a task may take before it gets a bar


def one_line(message: object) -> str:
    """`message` with line breaks and terminal codes, as file names may hold, spelled out."""
    return "".join(c if c.isprintable() or c > "\x9f" else repr(c)[1:-1] for c in str(message))


class Terminal(Listener):
    """Progress bars on standard error, if that is a terminal."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._said: set[str] = set()
        self._started: dict[str, float] = {}
        self._bars: dict[str, Any] = {}
        self._display: Any = None
        self._interactive = sys.stderr.isatty()

    def say(self, message: str) -> None:
        with self._lock:
            if message not in self._said:
                self._said.add(message)
                print(message, file=sys.stderr, flush=True)

    def update(self, task: str, done: int, total: int) -> None:
        if not self._interactive:
            return
        with self._lock:
            waited = time.monotonic() - self._started.setdefault(task, time.monotonic())
            if done >= total:
                del self._started[task]
                if task in self._bars:
                    self._display.remove_task(self._bars.pop(task))
            elif task in self._bars:
                self._display.update(self._bars[task], completed=done, total=total)
            elif waited > _PATIENCE:
                self._bars[task] = self._shown().add_task(task, completed=done, total=total)

    def _shown(self) -> Any:
        if self._display is None:
            from rich.console import Console
            from rich.progress import Progress

            self._display = Progress(console=Console(stderr=True), transient=True)
            self._display.start()
        return self._display

    def close(self) -> None:
        """Take the bars away."""
        if self._display is not None:
            self._display.stop()


def show_report(report: "Report") -> None:
    """Print the notes, the findings and where the files are."""
    from stylonet.output.result import summary_lines

    for line in summary_lines(report.notes, report.findings):
        print(one_line(line))
    print(one_line(f"Results are in {report.folder}: {', '.join(report.files)}"))
