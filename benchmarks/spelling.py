"""The link weight within authors when half of a corpus comes from other editions.

python benchmarks/spelling.py [english100] [polish100] [latin] [--seed N] [--parallel FOLDER]

Each text gives up to 100,000 characters. FOLDER is the `corpus` of FreEM norm, whose files hold an
original line and its modernised form in two columns.
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from pathlib import Path

from harness import corpus_folder

import stylonet as sn

WORD = re.compile(r"[^\W\d_]+")
OLD_SPELLINGS = {
    "english100": [
        (r"(?<=\w)v", "u"),
        (r"^u", "v"),
        (r"(?<=\w\w[^aeiou])y$", "ie"),
        (r"(?<=\w\w[kmnpl])$", "e"),
        (r"^(.*[hwmb]e)$(?<!the)", r"\1e"),
        (r"(?<=[ao])i", "y"),
    ],
    "polish100": [
        (r"(?<=[csz])j", "y"),
        (r"(?<=\w)ym(?=i?$)", "em"),
        (r"ej$", "éj"),
        (r"ó", "o"),
        (r"^z(?=[ptkc])", "s"),
        (r"ks", "x"),
    ],
    "latin": [(r"[ao]e", "e"), (r"ti(?=[aeiou])", "ci"), (r"v", "u"), (r"ihi", "ichi"), ("y", "i")],
}


def old_print(text, rng):
    """Long s, ligatures, and lines of 45 characters that break words wherever they end."""
    lines, line = [], ""
    for word in text.split():
        room = 45 - len(line)
        if len(word) > room:
            broken = 2 <= room <= len(word) - 3 and word[room - 2 : room + 2].isalpha()
            lines.append(f"{line}{word[:room]}-" if broken else line)
            line, word = "", word[room:] if broken else word
        line += word + " "
    return re.sub(r"s(?=[^\W\d_]|-\n)", "ſ", "\n".join([*lines, line])).replace("fi", "ﬁ")


def respelling(changes, share):
    """A printer who makes these changes in `share` of the words."""

    def old(word):
        for pattern, replacement in changes:
            word = re.sub(pattern, replacement, word)
        return word

    def respelled(text, rng):
        forms = {word: old(word) for word in set(WORD.findall(text.lower()))}
        return WORD.sub(lambda m: forms[m[0]] if rng.random() < share else m[0], text.lower())

    return respelled


def random_changes(texts, rng):
    """Six changes, each of a common pair of letters: one is replaced, doubled, added or lost."""
    sample = " ".join(text[:3000] for text in texts.values()).lower()
    pairs = [pair for pair, _ in Counter(re.findall(r"(?=([^\W\d_]{2}))", sample)).most_common(60)]
    changes = []
    for first, second in rng.sample(pairs, 6):
        other = rng.choice(pairs)[0]
        forms = [first + other, first + first + second, first + other + second, first]
        changes.append((first + second, rng.choice(forms)))
    return changes


def within_authors(texts, **options):
    edges = sn.consensus_network(texts, **options).to_frame()
    source, target, weight = edges.Source, edges.Target, edges.Weight
    same = source.str.split("_").str[0] == target.str.split("_").str[0]
    return 100 * weight[same].sum() / weight.sum()


def report(title, clean, mixed):
    kept, joined = within_authors(mixed, spelling="keep"), within_authors(mixed)
    print(f"{title:34} clean {clean:.1f}  keep {kept:.1f}  auto {joined:.1f}", flush=True)


def made_editions(name, seed):
    folder = corpus_folder(name)
    corpus = sn.read_corpus(folder / "known" if name == "latin" else folder)
    texts = {each: corpus.read(at)[:100_000] for at, each in enumerate(corpus.names[:45])}
    rng, clean = random.Random(seed), within_authors(texts)
    editions = {
        "old print": old_print,
        "old spelling": respelling(OLD_SPELLINGS[name], 1),
        "old spelling, 70%": respelling(OLD_SPELLINGS[name], 0.7),
        "random changes": respelling(random_changes(texts, rng), 1),
    }
    for title, edition in editions.items():
        old = {each: edition(texts[each], rng) for each in list(texts)[seed % 2 :: 2]}
        report(f"{name}, {title}", clean, texts | old)


def real_editions(folder, seed):
    """Each author's lines, cut into up to four texts of 2,500 words or more."""
    lines = defaultdict(list)
    for path in sorted(folder.glob("*.tsv")):
        rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
        lines[re.match(r"\D+", path.name)[0].lower()] += [row for row in rows if len(row) == 2]
    original, modern = {}, {}
    for author, rows in lines.items():
        n_texts = min(4, sum(len(row[1].split()) for row in rows) // 2500)
        for at in range(n_texts if n_texts > 1 else 0):
            own = rows[len(rows) * at // n_texts : len(rows) * (at + 1) // n_texts]
            name = f"{author}_{at}"
            original[name], modern[name] = map("\n".join, zip(*own, strict=True))
    old = {name: original[name] for name in list(original)[seed % 2 :: 2]}
    report(f"French, {len(modern)} real texts", within_authors(modern), modern | old)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("corpora", nargs="*")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--parallel", type=Path)
    given = parser.parse_args()
    for name in given.corpora or ([] if given.parallel else OLD_SPELLINGS):
        made_editions(name, given.seed)
    if given.parallel:
        real_editions(given.parallel, given.seed)
