"""Times each reader. Usage: python benchmarks/readers.py [formats] [tei] [many] [counts]"""

import io
import sys
import time
from functools import partial

import made_corpora
import saved_as
from harness import SCRATCH, Case, corpus_folder, time_python


def quickest(*functions, repeats=5, clock=time.perf_counter):
    """The least time that each function takes, over turns taken in rotation."""
    best = [float("inf")] * len(functions)
    for _ in range(repeats):
        for at, function in enumerate(functions):
            start = clock()
            function()
            best[at] = min(best[at], clock() - start)
    return best


def read_all(source):
    import stylonet as sn

    corpus = sn.read_corpus(source)
    return sum(len(corpus.read(index)) for index in range(len(corpus)))


def addresses(form):
    folder = SCRATCH / f"sotu40-as-{form}"
    if not folder.exists():
        files = corpus_folder("sotu40").glob("*.txt")
        saved_as.save({path.stem: path.read_text("utf-8") for path in files}, form, folder)
    return folder


def formats():
    """Open sotu40 and read every text, on one thread, with the libraries already imported."""
    for form in (*saved_as.FILES, "zip", *saved_as.TABLES):
        size = read_all(addresses(form))
        [seconds] = quickest(partial(read_all, addresses(form)), repeats=3)
        print(f"{form:10} {seconds * 1000:8.1f} ms {size / seconds / 1e6:7.1f} MB of text a second")


def tei():
    """The same against lxml, which only parses the files."""
    from lxml import etree

    def parse(files):
        for path in files:
            etree.fromstring(path.read_bytes())

    for name, folder in (
        ("eltec10", corpus_folder("eltec10")),
        ("plays", corpus_folder("plays")),
        ("dta", corpus_folder("dta")),
        ("eltec-level2", corpus_folder("annotated") / "eltec-level2"),
    ):
        files = sorted(folder.glob("*.xml"))
        turns = partial(read_all, files), partial(parse, files)
        ours, theirs = quickest(*turns, repeats=7, clock=time.process_time)
        print(f"{name}: {ours * 1e3:.1f} ms, lxml {theirs * 1e3:.1f} ms, {ours / theirs:.2f}x")


def many(n_texts=100_000):
    """A folder of very many small files."""
    import stylonet as sn

    folder = made_corpora.recombined(n_texts, 200)
    opening, reading = quickest(
        partial(sn.read_corpus, folder), partial(read_all, folder), repeats=1
    )
    print(f"{n_texts:,} files: {opening:.2f} s to open, {reading:.2f} s to open and read")


def long_table(n_texts=10_000, n_words=50_000):
    import numpy as np

    path = SCRATCH / f"counts-{n_texts}.csv"
    if not path.exists():
        generator, lines = np.random.default_rng(0), io.StringIO()
        weights = 1 / np.arange(1, n_words + 1)
        for text in range(n_texts):
            counts = generator.multinomial(2000, weights / weights.sum())
            lines.writelines(f"t{text},w{word},{counts[word]}\n" for word in np.flatnonzero(counts))
        path.write_text("document,word,count\n" + lines.getvalue())
    return path


def counts():
    """A long table of counts, start to exit, against pandas and SciPy."""
    ours = "import sys, stylonet; stylonet.read_corpus(sys.argv[1])"
    plain = (
        "import sys, pandas, scipy.sparse; t = pandas.read_csv(sys.argv[1], na_filter=False); "
        "scipy.sparse.csr_array((t['count'], (t.document.factorize()[0], t.word.factorize()[0])))"
    )
    for name, script in (("stylonet", ours), ("pandas", plain)):
        print(
            f"10,000 texts by 50,000 words, {name}:",
            time_python("-c", script, long_table(), repeats=1),
        )


def _inspect_arguments(size):
    return ["inspect", made_corpora.folder_of(size), "--no-figures"]


def _inspect(size):
    import stylonet as sn

    return sn.inspect_corpus(made_corpora.folder_of(size))


def _inspect_plainly(size):
    """Lengths, encodings, languages by stop words, and overlap by sampled runs of six words."""
    import re
    from collections import Counter

    import chardet
    import stopwordsiso

    lists = {code: stopwordsiso.stopwords(code) for code in stopwordsiso.langs()}
    rows, first_with = [], {}
    for path in sorted(made_corpora.folder_of(size).iterdir()):
        data = path.read_bytes()
        encoding = chardet.detect(data, max_bytes=len(data), prefer_superset=True)["encoding"]
        words = re.findall(r"[^\W\d_]+", data.decode(encoding).lower())
        sample = words[:: 1 + len(words) // 2000]
        language = max(lists, key=lambda code: sum(word in lists[code] for word in sample))
        runs = map(hash, zip(*(words[start:] for start in range(6)), strict=False))
        shared = Counter(first_with.setdefault(run, path.stem) for run in runs if run % 16 == 0)
        rows.append((path.stem, len(words), encoding, language, shared.most_common(2)))
    return rows


CASES = [Case("inspect", _inspect_arguments, _inspect, _inspect_plainly)]

if __name__ == "__main__":
    parts = {part.__name__: part for part in (formats, tei, many, counts)}
    for name in sys.argv[1:] or parts:
        parts[name]()
