"""Sets up the process for one short run. A library may not do these things; a command may."""

import gc
import io
import signal
import sys
import warnings

INTERRUPTED = "Interrupted. Earlier results are as they were.", 130  # the message and exit status

_is_own = False  # the process runs one command, and no caller's code


def do_without(package: str) -> None:
    """In the command's own process, mark as absent a package that libraries load unasked."""
    if _is_own:
        sys.modules.setdefault(package, None)  # type: ignore[arg-type]


class _Interrupts:
    """Handles Ctrl-C, which a library that is loading may print, disguise or swallow."""

    happened = False

    def __call__(self, *_: object) -> None:
        self.happened = True
        sys.excepthook = lambda *_: None
        sys.unraisablehook = self._again
        raise KeyboardInterrupt

    def _again(self, swallowed: "sys.UnraisableHookArgs") -> None:
        from threading import Timer

        if swallowed.exc_type is KeyboardInterrupt:
            Timer(0.05, signal.raise_signal, [signal.SIGTERM]).start()


def main() -> None:
    """The ``stylonet`` command."""
    global _is_own
    _is_own, interrupts = True, _Interrupts()
    try:
        signal.signal(signal.SIGTERM, interrupts)  # so that it cleans up too
        if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
            signal.signal(signal.SIGINT, interrupts)
        # Imports make many objects and no garbage; sweeping them over and over is a tenth of a run.
        gc.set_threshold(500_000)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
        do_without("mpl_toolkits.mplot3d")
        warnings.filterwarnings("ignore", "Unable to import Axes3D")
        from stylonet.cli.app import execute

        status = execute(sys.argv[1:])
    except BaseException:
        if not interrupts.happened:
            raise
        message, status = INTERRUPTED
        print(f"Error: {message}", file=sys.stderr)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)  # nothing is left to clean up
    gc.freeze()  # spares the last sweep, on exit
    sys.exit(status)
