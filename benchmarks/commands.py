"""One table of every command, its Python call and its baseline, each in a new process.

A lead is the baseline's time over ours. Every baseline runs to its end, once.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path

from harness import CHECKOUT, SIZES, quickest, time_command, time_python

HERE = Path(__file__).parent
MODULES = sorted(path.stem for path in HERE.glob("*.py") if "\nCASES = " in path.read_text("utf-8"))

_baselines = {}  # commands that have the same baseline share its timing


def time_part(module, number, part, size):
    code = f"import sys; sys.path[0] = {str(HERE)!r}; from {module} import CASES; "
    return time_python("-Wignore", "-c", f"{code}CASES[{number}].{part}({size!r})", repeats=1)


def arguments_of(module, number, size):
    return import_module(module).CASES[number].arguments(size)


def row(module, number, case, size, asked):
    # Inputs are made elsewhere, since a child's peak memory starts from its parent's.
    with ProcessPoolExecutor(1) as pool:
        arguments = pool.submit(arguments_of, module, number, size).result()
    arguments = [*arguments, *(() if asked.figures else case.flags)]
    # In turns, so that a busy spell of the machine slows both checkouts.
    turns = [
        [time_command(*arguments, repeats=1, checkout=each) for each in [CHECKOUT, *asked.against]]
        for _ in range(asked.repeats or (1 if size == "large" else 2))
    ]
    command, *others = map(quickest, zip(*turns, strict=True))
    cells = {"Command": f"`{case.name}`", "Input": size, "Command line": command}
    for other in others:
        cells["Other checkout"] = other
        cells["Time, to the other's"] = f"{command.seconds / other.seconds:.2f}"
        cells["CPU time, to the other's"] = f"{command.cpu_seconds / other.cpu_seconds:.2f}"
    ours = {"command": command}
    if asked.python:
        ours["Python"] = cells["Python"] = time_part(module, number, "call", size)
    if asked.baselines != "none":
        key = case.baseline, size
        if (
            case.baseline
            and (size != "large" or asked.baselines == "all")
            and key not in _baselines
        ):
            _baselines[key] = time_part(module, number, "baseline", size)
        cells["Baseline"] = baseline = _baselines.get(key, "")
        for name, timing in ours.items():
            cells[f"Lead, {name}"] = baseline and timing.lead_over(baseline)
    return cells


def parse(names):
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("words", nargs="*", metavar="COMMAND|SIZE", help=f"Only these. Sizes: {', '.join(SIZES)}.")
    add("--against", type=Path, nargs=1, default=[], metavar="CHECKOUT", help="Time it too.")
    add("--no-python", dest="python", action="store_false", help="Leave out the Python call.")
    add(
        "--baselines",
        choices=["none", "usual", "all"],
        default="usual",
        help="By default, those of the small and usual input. The large take far longer.",
    )
    add("--figures", action="store_true", help="Let the commands draw. Baselines never do.")
    add("--repeats", type=int, help="Keep the quickest of so many runs of a command line.")
    asked = parser.parse_args()
    if unknown := set(asked.words) - names - set(SIZES):
        parser.error(f"no such command or size: {', '.join(sorted(unknown))}")
    for checkout in asked.against:
        if not (checkout / "stylonet" / "__main__.py").exists():
            parser.error(f"{checkout} holds no stylonet")
    return asked


def main():
    cases = [
        (module, *each) for module in MODULES for each in enumerate(import_module(module).CASES)
    ]
    asked = parse({case.name for *_, case in cases})
    sizes, names = set(asked.words) & set(SIZES) or SIZES, set(asked.words) - set(SIZES)
    rows = (
        row(module, number, case, size, asked)
        for module, number, case in cases
        for size in case.sizes
        if size in sizes and (not names or case.name in names)
    )
    for at, cells in enumerate(rows):
        if at == 0:
            print("|", " | ".join(cells), "|\n" + "|---" * len(cells) + "|")
        print("|", " | ".join(map(str, cells.values())), "|", flush=True)


if __name__ == "__main__":
    main()
