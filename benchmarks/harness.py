"""What the benchmarks share: corpora, and timing of whole processes."""

import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
SCRATCH = Path(tempfile.gettempdir()) / "stylonet-benchmarks"


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def corpus_folder(name):
    """One of the shared corpora, unpacked."""
    if not (SCRATCH / name).exists():
        with zipfile.ZipFile(SHARED / "corpora" / f"{name}.zip") as archive:
            archive.extractall(SCRATCH)
    return SCRATCH / name


def time_python(*arguments, repeats=3):
    """The quickest of `repeats` runs of ``python ARGUMENTS``, start to exit."""
    timings = []
    for _ in range(repeats):
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit(f"{arguments} failed")
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
        timings.append(Timing(time.perf_counter() - start, megabytes))
    return min(timings, key=lambda timing: timing.seconds)


def time_command(*arguments, repeats=3):
    """`time_python` for ``stylonet ARGUMENTS``, with results thrown away."""
    with tempfile.TemporaryDirectory() as output:
        return time_python("-m", "stylonet", *arguments, "-o", output, "--force", repeats=repeats)


@dataclass(frozen=True)
class Case:
    """One command in the table of all commands. `size` is "small", "usual" or "large" (10 x usual).

    Each function is a module-level one, since `call` and `baseline` are timed in a new process,
    imports included; so import heavy packages inside them, not at the top of the module.
    """

    name: str
    arguments: Callable[[str], list]  # size -> command line; makes its input under SCRATCH, once
    call: Callable[[str], object]  # size -> the same analysis through the Python API
    baseline: Callable[
        [str], object
    ]  # size -> the same work, done plainly with the usual libraries
