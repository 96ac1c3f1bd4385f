"""One offline HTML file, made of markup, styles, scripts and data."""

import hashlib
import json
from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

_ASSETS = Path(__file__).with_name("assets")
_ARRAY_TYPES = ("int8", "int16", "int32", "uint8", "uint16", "uint32", "float32", "float64")


@dataclass(frozen=True, repr=False)
class Page:
    """An interactive page. It shows itself in a notebook; `save` writes it to a file.

    Attributes
    ----------
    title
        What a browser calls it.
    html
        The whole page, with its scripts and data.

    Examples
    --------
    >>> page = sn.explore(sn.consensus_network(sn.demo_corpus()))
    >>> page.title
    'Consensus network of 249 texts'
    >>> page.save("addresses.html")
    """

    title: str
    html: str

    def __repr__(self) -> str:
        return f"<Page {self.title!r} of {len(self.html) / 1e6:.1f} MB>"

    def save(self, path: str | PathLike[str]) -> None:
        """Write the page, which needs no other file and no network."""
        Path(path).write_bytes(self.html.encode(errors="replace"))

    def _repr_html_(self) -> str:
        # The frame keeps the page and the notebook from each other's styles, keys and data.
        return (
            f'<iframe title="{escape(self.title)}" sandbox="allow-scripts allow-downloads" '
            'style="width: 100%; height: 680px; border: 1px solid #ccc" '
            f'srcdoc="{escape(self.html)}"></iframe>'
        )


def build_page(title: str, assets: Iterable[Path], data: Mapping[str, Any]) -> Page:
    """Join .html, .css and .js files, each kind in the order given.

    The scripts share one scope, with shell.js's `DATA` and `element`. In `data`, a NumPy array
    arrives as a flat typed array; other numbers must be finite.
    """
    parts: dict[str, list[str]] = {".html": [], ".css": [], ".js": []}
    for path in (_ASSETS / "shell.css", _ASSETS / "shell.js", *assets):
        parts[path.suffix].append(path.read_text(encoding="utf-8"))
    style, script = "\n".join(parts[".css"]), "\n".join(['"use strict";', *parts[".js"]])
    # Only these very styles and scripts may run, and nothing may be fetched.
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    as_json = json.dumps(
        data, default=_packed, ensure_ascii=False, allow_nan=False, separators=(",", ":")
    )
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<title>{escape(title)}</title><link rel="icon" href="data:,">',
        f"<style>{style}</style></head><body>",
        "<noscript><p>This page needs JavaScript. Open the file in a browser.</p></noscript>",
        *parts[".html"],
        '<script id="data" type="application/json">',
        as_json.replace("<", "\\u003c"),  # so that no text can close the element
        f"</script><script>{script}</script></body></html>\n",
    ]
    return Page(title, "\n".join(lines))


def narrowed(numbers: NDArray[np.integer]) -> NDArray[np.unsignedinteger]:
    """Numbers that are not negative, in the smallest type that holds them."""
    return numbers.astype(np.min_scalar_type(int(numbers.max(initial=0))))


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _packed(array: Any) -> dict[str, list[str]]:
    if not isinstance(array, np.ndarray) or array.dtype.name not in _ARRAY_TYPES:
        raise TypeError(f"A page cannot hold {type(array)} {getattr(array, 'dtype', '')}.")
    little_endian = array.astype(array.dtype.newbyteorder("<"), copy=False)
    return {"typedArray": [array.dtype.name, b64encode(little_endian.tobytes()).decode()]}
