"""A result as a notebook shows it."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from typing import Any

from stylonet._core.commands import for_python
from stylonet._core.frames import Frame

_MOST_ROWS, _MOST_COLUMNS = 10, 12


def result_html(findings: Iterable[str], notes: Iterable[str], table: Frame, drawn: Any) -> str:
    """Findings, notes, the ends of a table, and a figure if there is one."""
    parts = [f"<p>{escape(for_python(line))}</p>" for line in findings]
    parts += [f"<p><small><b>Note:</b> {escape(for_python(line))}</small></p>" for line in notes]
    parts.append(
        table.to_html(max_rows=_MOST_ROWS, max_cols=_MOST_COLUMNS, show_dimensions=True, na_rep="")
    )
    if drawn is not None:
        png = b64encode(drawn._repr_png_()).decode()
        parts.append(
            f'<img alt="The main figure" style="max-width: 100%" src="data:image/png;base64,{png}">'
        )
    # Jupyter would take the text between two dollar signs for mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
