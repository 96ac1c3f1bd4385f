"""Options that figures share."""

from stylonet._core import kinds
from stylonet._core.options import Settings, option


class PictureSettings(Settings):
    """How the texts look in a figure."""

    color_by: str | None = option(
        None, kinds.COLUMN, "The column that colours the texts, such as author or year."
    )
    labels: str = option(
        "auto",
        kinds.choice("auto", "texts", "groups", "none"),
        "What the figure names. auto: the texts if they fit, or else their groups.",
    )
