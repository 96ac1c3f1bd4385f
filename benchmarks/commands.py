"""One table of every command, its Python call and its baseline, each in a new process.

python benchmarks/commands.py [COMMAND ...] [small] [usual] [large]
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path

from harness import SIZES, time_command, time_python

HERE = Path(__file__).parent
MODULES = sorted(path.stem for path in HERE.glob("*.py") if "\nCASES = " in path.read_text("utf-8"))
ENOUGH = 3  # a baseline is stopped once it is this many times slower, and has had ten seconds


def time_part(module, number, part, size, **options):
    code = f"import sys; sys.path[0] = {str(HERE)!r}; from {module} import CASES; "
    code += f"CASES[{number}].{part}({size!r})"
    return time_python("-c", code, **options)


def arguments_of(module, number, size):
    return import_module(module).CASES[number].arguments(size)


def row(module, number, case, size):
    # Inputs are made elsewhere, since a child's peak memory starts from its parent's.
    with ProcessPoolExecutor(1) as pool:
        arguments = [*pool.submit(arguments_of, module, number, size).result(), *case.flags]
    command = time_command(*arguments, repeats=2 if size == "small" else 1)
    call = time_part(module, number, "call", size, repeats=1)
    cells = [f"`{case.name}`", size, command, call]
    if case.baseline is None:
        return [*cells, "", "", ""]
    patience = max(10, ENOUGH * max(command.seconds, call.seconds))
    baseline = time_part(module, number, "baseline", size, repeats=1, patience=patience)
    return [*cells, baseline, command.lead_over(baseline), call.lead_over(baseline)]


def main(asked):
    sizes = [size for size in SIZES if size in asked] or SIZES
    names = set(asked) - set(SIZES)
    print("| Command | Input | Command line | Python | Baseline | Lead, command | Lead, Python |")
    print("|---" * 7 + "|")
    for module in MODULES:
        for number, case in enumerate(import_module(module).CASES):
            wanted = not names or case.name.split()[0] in names
            for size in (size for size in case.sizes if wanted and size in sizes):
                print("|", " | ".join(map(str, row(module, number, case, size))), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
