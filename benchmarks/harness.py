"""What the benchmarks share: corpora, and timing of whole processes."""

import os
import subprocess
import sys
import tempfile
import threading
import time
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
SHARED = CHECKOUT.parent / "shared"
SCRATCH = Path(tempfile.gettempdir()) / "stylonet-benchmarks"
SIZES = ("small", "usual", "large")


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    cpu_seconds: float
    stopped: bool = False

    def __str__(self):
        return f"{'over ' * self.stopped}{self.seconds:.2f} s, {self.megabytes:,.0f} MB"

    def lead_over(self, baseline):
        return f"{'over ' * baseline.stopped}{baseline.seconds / self.seconds:.1f}x"


def quickest(timings):
    return min(timings, key=lambda timing: timing.seconds)


def corpus_folder(name):
    """One of the shared corpora, unpacked."""
    if not (SCRATCH / name).exists():
        with zipfile.ZipFile(SHARED / "corpora" / f"{name}.zip") as archive:
            archive.extractall(SCRATCH)
    return SCRATCH / name


def time_python(*arguments, repeats=3, patience=None, checkout=CHECKOUT):
    """The quickest of `repeats` runs of ``python ARGUMENTS``, start to exit.

    It imports the stylonet in `checkout`. A run is stopped after `patience` seconds.
    """
    # An installed package has its bytecode, so let a checkout have it too.
    environment = {key: os.environ[key] for key in os.environ.keys() - {"PYTHONDONTWRITEBYTECODE"}}
    environment["PYTHONPATH"] = str(checkout)
    timings = []
    for _ in range(repeats):
        start = time.perf_counter()
        command = [sys.executable, *map(str, arguments)]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment)
        alarm = threading.Timer(patience or threading.TIMEOUT_MAX, process.kill)
        alarm.daemon = True
        alarm.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        alarm.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        stopped = patience is not None and seconds >= patience
        if process.returncode and not stopped:
            raise SystemExit(f"{arguments} failed")
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
        timings.append(Timing(seconds, megabytes, usage.ru_utime + usage.ru_stime, stopped))
    return quickest(timings)


def time_command(*arguments, **options):
    """`time_python` for ``stylonet ARGUMENTS``, with results thrown away."""
    with tempfile.TemporaryDirectory() as output:
        # Without -P, the stylonet in the current folder would come before the checkout's.
        return time_python("-P", "-m", "stylonet", *arguments, "-o", output, "--force", **options)


@dataclass(frozen=True)
class Case:
    """One command in the table of all commands. `size` is "small", "usual" or "large" (10 x usual).

    Each function is a module-level one, since `call` and `baseline` are timed in a new process,
    imports included; so import heavy packages inside them, not at the top of the module.
    """

    name: str
    arguments: Callable[[str], list]  # size -> command line; makes its input under SCRATCH, once
    call: Callable[[str], object]  # size -> the same analysis through the Python API
    baseline: Callable[[str], object] | None  # size -> the same work, done with the usual libraries
    sizes: tuple[str, ...] = SIZES
    flags: tuple[str, ...] = ("--no-figures",)
