"""The record of which files in a folder stylonet wrote."""

import json
import tomllib
from collections.abc import Mapping

from stylonet._core import recipe

FORMAT_VERSION = 1
FILE_NAME = ".stylonet.json"
STAGING_PREFIX = ".stylonet-"  # of what a run keeps beside its results while it lasts
METHODS_NAME = "methods.txt"
SIGNATURE = "The analysis was made with stylonet"  # in every methods paragraph


def to_json(digests: Mapping[str, str | None]) -> bytes:
    """The content of the file, from each result's name and SHA-256."""
    record = {"format": FORMAT_VERSION, "sha256": digests}
    return json.dumps(record, indent=1, sort_keys=True).encode() + b"\n"


def results_listed(name: str, content: bytes) -> dict[str, str | None]:
    """The results that a manifest or a recipe lists, itself among them, with any known SHA-256.

    Empty for any other content, such as a recipe that a person wrote.
    """
    try:
        if name == FILE_NAME:
            return {**json.loads(content)["sha256"], name: None}
        outputs = tomllib.loads(content.decode("utf-8-sig", "replace"))["outputs"]
        return dict.fromkeys([*outputs, name]) if outputs else {}
    except (ValueError, KeyError, TypeError):
        return {}


# Folders of release 0.2.0 have only the recipe, which lists names and no digests.
RECORDS = (FILE_NAME, recipe.FILE_NAME)
