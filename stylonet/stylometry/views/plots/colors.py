"""The colours of the texts in a tree or map."""

from collections.abc import Sequence

from stylonet.output.palette import Coloring, color_values
from stylonet.output.plot.texts import colors_and_groups, groups_texts
from stylonet.stylometry.views.result import View


def view_colors(view: View, color_by: str | None) -> tuple[Coloring, Sequence[str | None]]:
    """`colors_and_groups` for a tree or map: by default the authors, unless they tell nothing."""
    columns = {"work": view.names, **view.table.metadata}
    if color_by is None:
        telling = [key for key in ("author", "work") if groups_texts(columns[key])]
        if not telling:
            return color_values([0] * len(view.names), ""), [None] * len(view.names)
        color_by = telling[0]
    return colors_and_groups(columns, color_by)
