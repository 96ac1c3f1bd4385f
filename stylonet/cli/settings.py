"""The command that converts stylo's settings."""

from stylonet._core.options import Command, Settings


class ConversionSettings(Settings):
    """Converting a stylo_config.txt has no options of its own."""


COMMANDS = (
    Command(
        "convert",
        "Turn the R package stylo's settings into recipes.",
        {"config": "A stylo_config.txt, or the folder that holds it and corpus/."},
        ConversionSettings,
    ),
)
