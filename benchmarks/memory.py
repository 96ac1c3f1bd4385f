"""The peak memory of every command, on a 100 MB text with no line end and on a word of 1 MB.

python benchmarks/memory.py [COMMAND ...] [line] [word]

The awkward text lies among nine novels. It is a known text, or the questioned one where a row
names it. The line is English prose with curly quotes, which double the size of a Python string.
"""

import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle

from harness import SCRATCH, corpus_folder, time_command

INPUTS = ("line", "word")
LINE_BYTES, WORD_BYTES = 100_000_000, 1_000_000
AUTHORS = ("Barclay", "Bennet", "Doyle")
COMMANDS = (
    "features {all}",
    "features {all} --features chars --ngram 3",
    "features {all} --ngram 2",
    "features {all} --sample-size 10000",
    "features {all} --sample-size 10000 --random-samples 3",
    "network {all}",
    "network {all} --quotes",
    "network {all} --distance whitened",
    "distances {all}",
    "tree {all}",
    "map {all}",
    "audit {all}",
    "inspect {all}",
    "attribute {all} {novel}",
    "attribute {novels} {awkward}",
    "verify {all} {novel} --author Doyle",
    "verify {novels} {awkward} --author Doyle",
    "evaluate {all}",
    "rolling {all} {novel}",
    "rolling {novels} {awkward}",
    "contrast {all} --by author --groups Barclay,Doyle",
    "vocabulary {all}",
    "cooccur {all} --vocabulary {terms}",
    "cooccur {all} --vocabulary {terms} --quotes",
    "cooccur {all} --vocabulary {terms} --unit paragraph",
    "cooccur {all} --vocabulary {terms} --unit span",
    "associate {all} --keywords love",
    "scale {all}",
    "similarity {all} --by author --no-quotes",
    "similarity {all} --by author --quotes",
)


def awkward_text(kind, novels):
    if kind == "word":
        text = novels[0].read_text("utf-8")
        return f"{text} {'ab' * (WORD_BYTES // 2)} {text}".encode()
    line = bytearray()
    for novel in cycle(novels):
        line += " ".join(novel.read_text("utf-8").split()).encode() + " “So.” ".encode()
        if len(line) > LINE_BYTES:
            return line[: line.rindex(b" ", 0, LINE_BYTES)]


def make_inputs(kind):
    novels, folder = sorted(corpus_folder("english100").glob("*.txt")), SCRATCH / "memory"
    paths = {
        "all": folder / kind,
        "novels": folder / "novels",
        "awkward": folder / kind / "Doyle_Awkward.txt",
        "novel": novels[0],
        "terms": folder / "terms.txt",
    }
    if not paths["awkward"].exists():
        for corpus in (paths["all"], paths["novels"]):
            corpus.mkdir(parents=True, exist_ok=True)
            for novel in novels:
                if novel.name.startswith(AUTHORS):
                    shutil.copy(novel, corpus)
        paths["terms"].write_text("love\nwar\nmoney\nhouse\nmother\nnight\ndeath\nchurch\n")
        paths["awkward"].write_bytes(awkward_text(kind, novels))
    return paths


def main(asked):
    kinds = [kind for kind in INPUTS if kind in asked] or INPUTS
    names = set(asked) - set(INPUTS)
    # Inputs are made elsewhere, since a child's peak memory starts from its parent's.
    with ProcessPoolExecutor(1) as pool:
        inputs = list(pool.map(make_inputs, kinds))
    print("| Command |", " | ".join(kinds), "|\n" + "|---" * (len(kinds) + 1) + "|")
    for command in COMMANDS:
        if not names or command.split()[0] in names:
            runs = ([part.format_map(paths) for part in command.split()] for paths in inputs)
            cells = (str(time_command(*arguments, repeats=1)) for arguments in runs)
            print(f"| `{command}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
