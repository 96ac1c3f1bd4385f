"""Times the readers of published collections against the parser beneath each.

python benchmarks/published.py PATH ...

Each path is a folder of ParlaMint's or TheyWorkForYou's XML, a folder of HathiTrust's .json.bz2
files, or one of R's data files.
"""

import bz2
import json
import sys
import time
from functools import partial
from pathlib import Path

from readers import quickest


def read_all(path):
    import stylonet as sn

    corpus = sn.read_corpus(path)
    return sum(len(text.read().text) for text in corpus.texts)


def only_parse(path):
    from lxml import etree

    if path.is_file():
        import rdata

        rdata.parser.parse_file(path)
    for file in path.rglob("*.xml"):
        etree.fromstring(file.read_bytes())
    for file in path.rglob("*.json.bz2"):
        json.loads(bz2.decompress(file.read_bytes()))


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        jobs = partial(read_all, path), partial(only_parse, path)
        ours, theirs = quickest(*jobs, clock=time.process_time)
        print(f"{path.name}: {ours:.3f} s against {theirs:.3f} s, {ours / theirs:.1f} times")
