"""The command that converts stylo's settings."""

from stylonet._core.options import Command, Input, Settings


class ConversionSettings(Settings):
    """Converting a stylo_config.txt has no options of its own."""


COMMANDS = (
    Command(
        "convert",
        "Turn the R package stylo's settings into recipes.",
        {"config": Input("A stylo_config.txt, or the folder that holds it and corpus/.")},
        ConversionSettings,
        function="",
    ),
)
