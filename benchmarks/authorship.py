"""The speed of the authorship commands, against the same jobs done with scikit-learn.

python benchmarks/authorship.py [whitened] [attribute]
"""

import re
import sys
from collections import Counter
from pathlib import Path

import plain_script
from harness import Case, time_command, time_python
from made_corpora import folder_of

WORD = r"[^\W\d_]+"
AUTHORS = {"small": "Jackson", "usual": "Blackmore", "large": "Blackmore"}


def questioned(size):
    """A text of the corpus, which both sides leave out of the known texts."""
    return min(folder_of(size).glob("Jackson*" if size == "small" else "Anon*"))


def _words(file):
    return re.findall(WORD, file.read_text(encoding="utf-8-sig").lower())


def _passages(size):
    """Up to 40 passages of 2,000 words from each known text, with their authors and works."""
    import numpy as np

    for work, file in enumerate(sorted(folder_of(size).glob("*.txt"))):
        if file != questioned(size):
            words = _words(file)
            count = len(words) // 2000
            for at in np.linspace(0, count - 1, min(count, 40)).round().astype(int):
                yield words[at * 2000 : (at + 1) * 2000], file.stem.split("_")[0], work


def _plain_features(size):
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import FunctionTransformer, Normalizer, StandardScaler

    passages, authors, works = zip(*_passages(size), strict=True)
    steps = make_pipeline(
        CountVectorizer(analyzer=list, max_features=3000),
        Normalizer("l1"),
        FunctionTransformer(lambda counts: counts.toarray()),
        StandardScaler(),
    )
    return steps, steps.fit_transform(passages), authors, works


def plain_attribute(size, texts=None):
    """Three folds of works for the calibration and one final fit; no outsiders are tried."""
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.model_selection import StratifiedGroupKFold
    from sklearn.svm import LinearSVC

    steps, values, authors, works = _plain_features(size)
    folds = list(StratifiedGroupKFold(3).split(values, authors, works))
    model = CalibratedClassifierCV(LinearSVC(C=0.01), cv=folds, ensemble=False)
    model.fit(values, authors)
    return model.predict_proba(steps.transform(texts or [_words(questioned(size))]))


def plain_rolling(size):
    words = _words(questioned(size))
    return plain_attribute(size, [words[at : at + 2000] for at in range(0, len(words), 500)])


def plain_evaluate(size):
    """One method at one length, with calibration inside each of three folds."""
    import numpy as np
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.model_selection import KFold, StratifiedGroupKFold
    from sklearn.svm import LinearSVC

    _, values, authors, works = _plain_features(size)
    authors, scores = np.array(authors), []
    for rest, tested in StratifiedGroupKFold(3).split(values, authors, works):
        inner = list(KFold(3, shuffle=True, random_state=0).split(rest))
        model = CalibratedClassifierCV(LinearSVC(C=0.01), cv=inner, ensemble=False)
        scores.append(model.fit(values[rest], authors[rest]).score(values[tested], authors[tested]))
    return scores


def plain_contrast(size):
    holding, segments = [Counter(), Counter()], [0, 0]
    for file in folder_of(size).glob("*.txt"):
        side, words = file.stem.startswith(AUTHORS[size]), _words(file)
        for at in range(0, len(words) - 1999, 2000):
            holding[side].update(set(words[at : at + 2000]))
            segments[side] += 1
    zetas = {w: holding[1][w] / segments[1] - holding[0][w] / segments[0] for w in holding[1]}
    return sorted(zetas, key=zetas.get)


def _case(name, baseline, asks=True, option=None):
    def inputs(size):
        return [folder_of(size), questioned(size)][: 1 + asks]

    def arguments(size):
        return [name, *inputs(size), *([f"--{option}", AUTHORS[size]] if option else [])]

    def call(size):
        import stylonet as sn

        return getattr(sn, name)(*inputs(size), **({option: AUTHORS[size]} if option else {}))

    return Case(name, arguments, call, baseline)


CASES = [
    _case("attribute", plain_attribute),
    _case("verify", plain_attribute, option="author"),
    _case("evaluate", plain_evaluate, asks=False),
    _case("rolling", plain_rolling),
    _case("contrast", plain_contrast, asks=False, option="groups"),
]


def whitened():
    folder = folder_of("usual")
    ours = time_command("network", folder, "--distance", "whitened", "--no-figures", repeats=2)
    plain = time_python(plain_script.__file__, folder, repeats=2)
    print(f"Whitened network: {ours}; plain script: {plain}; {ours.lead_over(plain)}")


def attribute():
    ours = time_command(*CASES[0].arguments("usual"), "--no-figures", repeats=1)
    code = f"import sys; sys.path[0] = {str(Path(__file__).parent)!r}; import authorship; "
    plain = time_python(
        "-Wignore",
        "-c",
        code + "authorship.plain_attribute('usual')",
        repeats=1,
        patience=4 * ours.seconds,
    )
    print(f"attribute: {ours}; LinearSVC: {plain}; {ours.lead_over(plain)}")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["whitened", "attribute"]:
        globals()[part]()
