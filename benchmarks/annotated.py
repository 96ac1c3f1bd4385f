"""What annotation costs: CoNLL-U beside the conllu package, and lemmas beside words.

    python benchmarks/annotated.py FOLDER_OF_CONLLU FOLDER_OF_ENGLISH_TEXTS

It needs ``pip install conllu``. Each figure is the least CPU time of three runs, taken in turn.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import conllu

import stylonet as sn


def least_times(jobs):
    times = {name: [] for name in jobs}
    for _ in range(3):
        for name, job in jobs.items():
            before = time.process_time() + sum(os.times()[2:4])
            job()
            times[name].append(time.process_time() + sum(os.times()[2:4]) - before)
    for name, each in times.items():
        print(f"{name:30} {min(each):6.2f} s")


def with_conllu(files):
    for file in files:
        with file.open(encoding="utf-8") as lines:
            for sentence in conllu.parse_incr(lines):
                [(token["form"], token["lemma"], token["upos"]) for token in sentence]


def command(folder, *options):
    with tempfile.TemporaryDirectory() as out:
        words = [sys.executable, "-m", "stylonet", "features", folder, "-o", f"{out}/out"]
        subprocess.run([*words, *options], check=True, capture_output=True)


if __name__ == "__main__":
    tagged, plain = sys.argv[1:]
    files, corpus = sorted(Path(tagged).iterdir()), sn.read_corpus(tagged)
    least_times(
        {
            "conllu package": lambda: with_conllu(files),
            "reading": lambda: [text.read() for text in corpus.texts],
            "reading and counting lemmas": lambda: sn.count_words(tagged, features="lemmas"),
            "command, tags": lambda: command(tagged, "--features", "tags"),
        }
    )
    least_times(
        {
            layer: lambda layer=layer: command(plain, "--features", layer, "--language", "en")
            for layer in ("words", "lemmas", "stems")
        }
    )
