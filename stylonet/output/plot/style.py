"""The look that all figures share, and the one way that they are made and saved."""

import functools
import io
import logging
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.rcsetup import cycler
from numpy.typing import NDArray
from PIL import Image

from stylonet._core.errors import InputError, some
from stylonet.output.palette import COLORS

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

INK, MUTED, FAINT = "#1a1a1a", "#666666", "#d9d9d9"
DPI = 200

# Journals ask for Arial or its like. DejaVu Sans comes with matplotlib, and has more letters.
_LATIN_FONTS = ("Arial", "Liberation Sans")
_OTHER_FONTS = (
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic"),
    *("Hiragino Sans", "WenQuanYi Zen Hei", "Droid Sans Fallback", "Noto Sans Devanagari"),
    *("Noto Sans Bengali", "Noto Sans Tamil", "Noto Sans Thai", "Noto Sans Ethiopic"),
    *("Nirmala UI", "Leelawadee UI", "Arial Unicode MS", "FreeSerif"),
)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LATIN = re.compile("[ -\u017f–…‘’]*")
_LONE_FONT = re.compile("(?<=font-family: )('[^']*')(?=[;\"])")
_MISSING_GLYPH = re.compile(r"Glyph (\d+) ")


@functools.cache
def _settings() -> dict[Any, Any]:
    installed = set(fontManager.get_font_names())
    latin = [name for name in _LATIN_FONTS if name in installed][:1]
    others = [name for name in _OTHER_FONTS if name in installed]
    return (
        {
            "font.family": [*latin, "DejaVu Sans", *others, "sans-serif"],
            "font.sans-serif": ["Arial", "Helvetica", "DejaVu Sans"],
            "font.size": 9,
            "text.parse_math": False,
            "text.usetex": False,
            "text.color": INK,
            "text.hinting": "none",  # so that a label is as wide at any resolution, and in SVG
            "axes.prop_cycle": cycler(color=COLORS[:8]),
            "axes.formatter.use_mathtext": False,
            "axes.facecolor": "white",
            "axes.edgecolor": MUTED,
            "axes.labelcolor": INK,
            "axes.linewidth": 0.6,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.titlesize": 10,
            "axes.titlelocation": "left",
            "grid.color": FAINT,
            "grid.linewidth": 0.5,
            "lines.linewidth": 1.2,
            "legend.frameon": False,
            "legend.fontsize": 8,
            "figure.facecolor": "white",
            "savefig.bbox": None,
            "svg.fonttype": "none",  # text stays text, which an editor can correct
            "svg.hashsalt": "stylonet",
        }
        | {
            f"{axis}tick.{key}": value
            for axis in "xy"
            for key, value in (("color", MUTED), ("labelcolor", INK), ("labelsize", 8))
        }
    )


def styled(draw: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Run a drawing function in our style, in which ``$...$`` is plain text."""

    @functools.wraps(draw)
    def call(*args: Arguments.args, **options: Arguments.kwargs) -> Result:
        with _style():  # a missing letter is reported once, when the figure is saved
            return draw(*args, **options)

    return call


@contextmanager
def _style() -> Iterator[set[str]]:
    """Our settings. Yields a set that, at the end, holds the letters that no font had."""
    missing: set[str] = set()
    with (
        mpl.rc_context(_settings()),
        warnings.catch_warnings(record=True) as caught,
        ExitStack() as cleanup,
    ):
        warnings.filterwarnings("always", _MISSING_GLYPH.pattern)
        # Many fonts for other scripts have one weight only, of which each label would warn.
        log = logging.getLogger("matplotlib.font_manager")
        cleanup.callback(log.setLevel, log.level)
        log.setLevel(logging.ERROR)
        yield missing
    for warning in caught:
        if glyph := _MISSING_GLYPH.match(str(warning.message)):
            missing.add(chr(int(glyph[1])))
        else:
            warnings.warn(warning.message, stacklevel=3)


class _Shown:
    """Jupyter shows such a figure or axes, with no call to pyplot."""

    figure: Any

    @styled
    def _repr_png_(self) -> bytes:
        png = io.BytesIO()
        self.figure.savefig(png, format="png", dpi=110)
        return png.getvalue()


class _ShownAxes(_Shown, Axes):
    pass


class _ShownFigure(_Shown, Figure):
    def add_subplot(self, *args: Any, **options: Any) -> Any:
        if not options.keys() & {"projection", "polar"}:
            options.setdefault("axes_class", _ShownAxes)
        return super().add_subplot(*args, **options)


def new_figure(width: float = 7.0, height: float = 5.0, *, fitted: bool = True) -> Figure:
    """A figure of this size in inches. If `fitted`, its axes make room for titles and legends."""
    figure = _ShownFigure((width, height), dpi=DPI)
    figure.set_layout_engine("constrained" if fitted else "none")
    FigureCanvasAgg(figure)
    return figure


def new_axes(width: float = 7.0, height: float = 5.0, ax: Axes | None = None) -> Axes:
    """The caller's `ax`, or else the axes of a new, fitted figure."""
    return new_figure(width, height).add_subplot() if ax is None else ax


def new_panels(
    width: float, height: float, ax: Axes | None, rows: int, columns: int, **options: Any
) -> tuple[Figure, NDArray[np.object_]]:
    """A figure, and (rows, columns) axes that fill it or take the place of the caller's `ax`.

    The options are ``sharex`` and ``sharey``, and those of a `GridSpec`.
    """
    sharing = {key: options.pop(key) for key in ("sharex", "sharey") if key in options}
    if ax is None:
        figure = new_figure(width, height)
        grid: Any = figure.add_gridspec(rows, columns, **options)
    elif place := ax.get_subplotspec():
        figure, grid = ax.figure.figure, place.subgridspec(rows, columns, **options)
        ax.remove()
    else:
        raise InputError(
            "This figure has several panels, so `ax` must be one of a figure's subplots."
        )
    return figure, grid.subplots(squeeze=False, **sharing)


def font_families(texts: Iterable[str]) -> list[str]:
    """The current fonts that `texts` need. Each one adds to the time that every label takes."""
    families = mpl.rcParams["font.family"]
    return families[:1] if all(map(_LATIN.fullmatch, texts)) else families


def plain(text: object, most: int = 40) -> str:
    """A name on one line. A long one loses its middle, since names often differ at the end."""
    line = _UNPRINTABLE.sub("\ufffd", re.sub(r"\s", " ", str(text)))
    tail = most // 3
    return line if len(line) <= most else f"{line[: most - tail - 1]}…{line[-tail:]}"


def save_figure(drawn: Axes | Figure, stem: str | PathLike[str]) -> tuple[str, ...]:
    """Write ``stem.png`` and ``stem.svg``, the same bytes each time. Returns notes for the user."""
    figure = drawn.get_figure(root=True)
    assert figure is not None
    canvas = figure.canvas
    svg = io.StringIO()
    with _style() as missing, ThreadPoolExecutor(1) as pool:
        agg = canvas if isinstance(canvas, FigureCanvasAgg) else FigureCanvasAgg(figure)
        agg.draw()
        figure.set_canvas(canvas)
        figure.set_layout_engine(None)  # both files get the layout that was just worked out
        pixels = Image.fromarray(np.asarray(agg.buffer_rgba())).convert("RGB")
        # Compression leaves the GIL to the SVG.
        png = pool.submit(pixels.save, f"{stem}.png", dpi=(figure.dpi,) * 2, compress_level=2)
        figure.savefig(svg, format="svg", dpi="figure", metadata={"Date": None})
        png.result()
    markup = _LONE_FONT.sub(r"\1, Arial, Helvetica, sans-serif", svg.getvalue())
    Path(f"{stem}.svg").write_bytes(_UNPRINTABLE.sub("\ufffd", markup).encode())
    if not missing:
        return ()
    return (
        f"No installed font has {some(sorted(missing))}, so {Path(stem).name}.png shows boxes; the "
        f"SVG keeps the letters. Install a Noto font for them, and empty {mpl.get_cachedir()}.",
    )
