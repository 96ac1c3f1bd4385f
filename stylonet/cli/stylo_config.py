"""Translates the R package stylo's stylo_config.txt. It is parsed, and never run."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from stylonet._core.commands import COMMANDS
from stylonet._core.errors import InputError, some
from stylonet.corpus.decoding import about, codec_named, read_text_file
from stylonet.corpus.listing import STYLO_TABLE
from stylonet.corpus.pronouns import PRONOUNS
from stylonet.corpus.wordlists import LANGUAGE_NAMES
from stylonet.numerics.settings import CLASSIC_DISTANCES
from stylonet.text.settings import TOKENIZERS

_ASSIGNMENT = re.compile(
    r"""\s*(?P<key>[A-Za-z][\w.]*)\s*(?:=|<-)\s*
    (?: ["'“”](?P<text>[^"'“”]*)["'“”] | (?P<bare>[\w.+-]*) ) \s*;?\s*(?:\#.*)?""",
    re.VERBOSE,
)
_DEFAULTS: dict[str, Any] = {
    "corpus.format": "plain",
    "corpus.lang": "English.all",
    "encoding": "UTF-8",
    "analyzed.features": "w",
    "ngram.size": 1,
    "preserve.case": False,
    "mfw.min": 100,
    "mfw.max": 100,
    "mfw.incr": 100,
    "mfw.list.cutoff": 5000,
    "start.at": 1,
    "culling.min": 0,
    "culling.max": 0,
    "culling.incr": 20,
    "delete.pronouns": False,
    "use.existing.freq.tables": False,
    "use.existing.wordlist": False,
    "use.custom.list.of.files": False,
    "analysis.type": "CA",
    "consensus.strength": 0.5,
    "distance.measure": "delta",
    "sampling": "no.sampling",
    "sample.size": 10_000,
    "number.of.samples": 1,
    # stylo does not save these, but people add them.
    "sample.overlap": 0,
    "linked.neighbors": 3,
    "edge.weights": "linear",
    "network.type": "undirected",
    "linkage": "ward.D",
}
_NO_BEARING = re.compile(
    r"display\.on\.screen|(write|plot|save)\..*|.*\.on\.graphs|label\.offset|"
    r"add\.to\.margins|dendrogram\..*|pca\.visual\.flavour|dump\.samples"
)
_TRUTH = {"true": True, "t": True, "false": False, "f": False}
_DISTANCES = {name: name for name in CLASSIC_DISTANCES} | {
    "wurzburg": "cosine-delta",
    "simple": "eder-simple",
    # The codes of stylo's early versions, which it still accepts.
    "CD": "delta",
    "AL": "argamon",
    "ED": "eder",
    "ES": "eder-simple",
    "MH": "manhattan",
    "CB": "canberra",
    "EU": "euclidean",
}
# What stylo counts in each kind of XML, and stylonet otherwise would not.
_XML_PARTS = {
    "xml": ("front", "back", "stage", "headings", "speakers"),
    "xml.drama": ("front", "back", "stage", "headings"),
    "xml.notitles": ("front", "back", "stage"),
}


@dataclass(frozen=True)
class Translation:
    """A configuration as stylonet's commands, each with its options."""

    corpus: Path
    commands: Mapping[str, Mapping[str, Any]]
    notes: tuple[str, ...]


def parse_config(text: str) -> tuple[dict[str, Any], list[str]]:
    """Each setting's value, with stylo's defaults filled in, and the keys that are unknown."""
    values, unknown = {}, []
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip() or line.lstrip().startswith(("#", "```")):
            continue
        if not (found := _ASSIGNMENT.fullmatch(line)):
            raise InputError(
                f"line {number} is not a plain `name = value`: {line.strip()[:60]}. "
                "R code is never run, so write its result there."
            )
        key, written = found["key"].lower(), (found["text"] or found["bare"] or "").strip()
        if key in _DEFAULTS:
            values[key] = _like_default(key, written)
        elif not _NO_BEARING.fullmatch(key):
            unknown.append(key)
    if not values:
        raise InputError("it holds none of stylo's settings. Give the file that stylo() wrote.")
    return _DEFAULTS | values, unknown


def _like_default(key: str, written: str) -> Any:
    default = _DEFAULTS[key]
    try:
        if isinstance(default, bool):
            return _TRUTH[written.lower()]
        if isinstance(default, str):
            return written
        number = float(written.removesuffix("L"))
        return round(number) if isinstance(default, int) else number
    except (KeyError, ValueError, OverflowError):
        kind = "TRUE or FALSE" if isinstance(default, bool) else "a number"
        raise InputError(f"{key} must be {kind}; got {written!r}.") from None


def _chosen(config: Mapping[str, Any], key: str, choices: Mapping[str, Any]) -> Any:
    written = config[key].lower().removeprefix("dist.")
    for choice, meaning in choices.items():
        if choice.lower() == written:
            return meaning
    raise InputError(f"{key} must be one of {', '.join(choices)}; got {config[key]!r}.")


def _series(first: int, last: int, step: int) -> range:
    return range(first, max(first, last) + 1, max(step, 1))


def translate_config(path: Path) -> Translation:
    """Read a stylo_config.txt. The texts are taken to lie beside it, where stylo has them."""
    text = read_text_file(path)
    with about(path):
        config, unknown = parse_config(text)
        notes = [f"Left out, as stylonet has no such setting: {some(unknown)}."] * bool(unknown)
        shared = _reading(config, path.parent) | _counting(config, path.parent, notes)
        commands = {name: shared | own for name, own in _analyses(config, shared).items()}
        for name, options in commands.items():
            checked = COMMANDS[name].settings.pick(options).values()
            options.update({key: checked[key] for key in options.keys() & checked.keys()})
    corpus = path.parent / (STYLO_TABLE if config["use.existing.freq.tables"] else "corpus")
    if not corpus.exists():
        notes.append(f"There is no {corpus} yet. Put it there, or edit `corpus` in each recipe.")
    return Translation(corpus, commands, tuple(notes))


def _reading(config: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    options: dict[str, Any] = {}
    if parts := _chosen(config, "corpus.format", {"plain": (), "html": (), **_XML_PARTS}):
        options["keep_parts"] = parts
    # stylo writes UTF-8 unasked, and native.enc names no encoding. R reads latin1 as Windows does.
    with suppress(InputError):
        if (encoding := codec_named(config["encoding"])) not in (None, "utf-8"):
            options["encoding"] = "cp1252" if encoding == "iso8859-1" else encoding
    if config["use.custom.list.of.files"] and not config["use.existing.freq.tables"]:
        listed = read_text_file(folder / "files_to_analyze.txt").splitlines()
        files = [line.strip() for line in listed if line.strip() and not line.startswith("#")]
        names = [re.sub(r"\.(txt|xml|html?)$", "", file) for file in files]
        options["where"] = (f"name={'|'.join(names)}",)
    return options


def _counting(config: Mapping[str, Any], folder: Path, notes: list[str]) -> dict[str, Any]:
    language = config["corpus.lang"].lower()
    culling_step = config["culling.incr"] if config["culling.incr"] > 1 else 10  # as stylo does
    options = {
        "tokenizer": next((name for name in TOKENIZERS if name.lower() == language), "letters"),
        "features": _chosen(config, "analyzed.features", {"w": "words", "c": "chars"}),
        "ngram": config["ngram.size"],
        "keep_case": config["preserve.case"],
        "spelling": "keep",
        "mfw": _series(
            config["mfw.min"],
            min(config["mfw.max"], config["mfw.list.cutoff"]),
            config["mfw.incr"] or 10,
        ),
        "culling": _series(config["culling.min"], min(config["culling.max"], 100), culling_step),
        "start_at": config["start.at"],
        "distance": _chosen(config, "distance.measure", _DISTANCES),
    }
    if config["mfw.list.cutoff"] != 5000 and config["culling.max"]:
        notes.append("Culling chooses among 5,000 words or more here, whatever mfw.list.cutoff is.")
    if config["delete.pronouns"] and options["features"] == "words":
        codes = {LANGUAGE_NAMES[code].lower(): code for code in PRONOUNS}
        options["delete_pronouns"] = codes.get(language.partition(".")[0], "en")
        notes.append("stylonet has pronoun lists of its own, so a few words may differ.")
    if config["use.existing.freq.tables"]:
        return options  # its rows are samples already, and its words are chosen
    if config["use.existing.wordlist"]:
        options["word_list"] = folder / "wordlist.txt"
    size = {"sample_size": config["sample.size"]}
    samplings = {
        "no.sampling": {},
        "normal.sampling": size | {"sample_overlap": config["sample.overlap"]},
        "random.sampling": size | {"random_samples": config["number.of.samples"]},
    }
    return options | _chosen(config, "sampling", samplings)


def _analyses(config: Mapping[str, Any], shared: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """The network, which stylo writes on every run, and the figure that was chosen."""
    network = {
        "neighbors": config["linked.neighbors"],
        "weights": config["edge.weights"],
        "directed": _chosen(config, "network.type", {"undirected": False, "directed": True}),
    }
    # Except in a consensus, stylo draws a figure for each snapshot. This is the last one.
    last = {name: shared[name][-1] for name in ("mfw", "culling")}
    tree = {
        "linkage": "ward.D" if config["linkage"] == "ward" else config["linkage"]
    }  # R's old name
    figures = {
        "BCT": {"tree": tree | {"strength": config["consensus.strength"]}},
        "CA": {"tree": tree | last},
        "MDS": {"map": last | {"method": "mds"}},
        "PCV": {"map": last | {"method": "pca", "pca_matrix": "covariance"}},
        "PCR": {"map": last | {"method": "pca"}},
        "tSNE": {"map": last | {"method": "tsne"}},
    }
    return {"network": network} | _chosen(config, "analysis.type", figures)
