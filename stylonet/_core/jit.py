"""The one way that kernels are compiled."""

from collections.abc import Callable
from typing import Any

from numba import extending, njit
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from stylonet._core import progress

intrinsic: Any = extending.intrinsic  # its own type keeps the context, which callers never pass


class _QuickCache(FunctionCache):
    """Numba's cache, but for loading the compiler and SciPy first: a third of a small run.

    Machine code needs only the runtime. This is no public interface, so Numba's version is capped.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            try:
                return self._load_overload(signature, context)
            except OSError:
                raise
            except Exception:  # unpickling a damaged file can raise anything
                self.flush()  # an empty index, so that the kernel is compiled and saved anew
                return None


def kernel(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """`numba.njit`, cached on disk and free of the GIL, so that `parallel_map` can thread it.

    Where the package's folder is read-only, Numba keeps the cache in the user's cache folder.
    A first run waits for the compiler, so write plain loops: slices, array expressions and each
    NumPy function are compiled too. Pass each argument as one type, or there will be two kernels.
    """
    options = _shared(options) | {"nogil": True, "no_cfunc_wrapper": True}

    def compile_later(function: Callable[..., Any]) -> Any:
        compiled = njit(**options)(function)
        try:
            compiled._cache = _QuickCache(function)
        except RuntimeError:
            _notice.message = (
                "Compiling the fast loops. No folder can keep them: set NUMBA_CACHE_DIR to one."
            )
        return compiled

    return compile_later


def inner(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """For a function that only kernels call: it compiles sooner, with no way in from Python."""
    return extending.register_jitable(**_shared(options))


def _shared(options: dict[str, Any]) -> dict[str, Any]:
    # A caller holds a copy of a function that it does not inline, and runs that copy only once it
    # comes from the cache. With fastmath the two may add in another order, so a first run would
    # differ from later ones in its last digits.
    return {"error_model": "numpy", "forceinline": "fastmath" in options} | options


class _CompileNotice(event.Listener):
    message = "Compiling the fast loops for this computer. This happens once."

    def on_start(self, started: event.Event) -> None:
        if started.data["dispatcher"].py_func.__module__.startswith("stylonet."):
            progress.say(self.message)

    def on_end(self, ended: event.Event) -> None:
        """Numba requires this method; the end needs no notice."""


_notice = _CompileNotice()
event.register("numba:compile", _notice)
