"""Corpora of any size, cut or recombined from the 100 English novels."""

import random

from harness import SCRATCH, corpus_folder


def _made(name, texts):
    folder = SCRATCH / name
    if not folder.exists():
        partial = SCRATCH / f"{name}.partial"
        partial.mkdir(parents=True, exist_ok=True)
        for stem, text in texts:
            (partial / f"{stem}.txt").write_text(text, encoding="utf-8")
        partial.rename(folder)
    return folder


def _novels():
    for file in sorted(corpus_folder("english100").glob("*.txt")):
        yield file.stem, file.read_text(encoding="utf-8-sig").split()


def pieces(n_texts):
    """Each novel cut into equal parts: the same 78 MB as `n_texts` texts."""
    parts = n_texts // 100
    texts = (
        (
            f"{name}_{part}",
            " ".join(words[part * len(words) // parts : (part + 1) * len(words) // parts]),
        )
        for name, words in _novels()
        for part in range(parts)
    )
    return _made(f"pieces{n_texts}", texts)


def recombined(n_texts, n_words):
    """Texts of `n_words`, each ten stretches drawn at random from one novel."""
    rng = random.Random(0)

    def drawn(words):
        stretch = n_words // 10
        starts = (rng.randrange(len(words) - stretch) for _ in range(10))
        return " ".join(" ".join(words[start : start + stretch]) for start in starts)

    texts = (
        (f"{name}_{number}", drawn(words))
        for name, words in _novels()
        for number in range(n_texts // 100)
    )
    return _made(f"recombined{n_texts}x{n_words}", texts)


def folder_of(size):
    """The small, usual or large corpus: 40 addresses, 100 novels, or ten times those."""
    if size == "large":
        return recombined(1000, 145_000)
    return corpus_folder({"small": "sotu40", "usual": "english100"}[size])
