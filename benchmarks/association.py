"""Word association and mail.

python benchmarks/association.py [growth] [speed] [topics] [context] [calibration] [real]
python benchmarks/association.py mail FOLDER KEYWORDS...
"""

import random
import re
import sys
import time
from collections import Counter

from harness import SCRATCH, Case, corpus_folder, time_command, time_python

SIZES = {"small": 100, "usual": 1000, "large": 10_000}
KEYWORD = "money"


def list_mail(n_messages):
    """An mbox whose messages are passages of english100, of about 150 words, each quoting one."""
    path = SCRATCH / f"list{n_messages}.mbox"
    if not path.exists():
        from association_reference import write_mailbox

        passages = []
        for novel in sorted(corpus_folder("english100").rglob("*.txt")):
            text = " ".join(novel.read_text("utf-8", "ignore").split()).encode("ascii", "ignore")
            passages += re.findall(r"\S.{800,}?\. ", text.decode())
        random.Random(0).shuffle(passages)
        write_mailbox(path, passages[:n_messages])
    return path


def arguments(size):
    return ["associate", list_mail(SIZES[size]), "--keywords", KEYWORD]


def call(size):
    import stylonet as sn

    return sn.associate(list_mail(SIZES[size]), keywords=KEYWORD).ranking


def baseline(size):
    """Python's mailbox, regular expressions, and the learning rule in NumPy."""
    import mailbox

    import numpy as np
    import stopwordsiso
    from association_reference import plain_learn, plain_settle

    messages = []
    for message in mailbox.mbox(list_mail(SIZES[size])):
        body = message.get_payload(decode=True).decode().partition("\n-- \n")[0]
        own = re.sub(r"(?m)^(>.*|.* wrote:)$", "", body).lower()
        messages.append([re.findall(r"\w+", each) for each in re.split(r"[.!?]+\s", own)])
    stopped = stopwordsiso.stopwords("en")
    counts = Counter(w for each in messages for words in each for w in words if w not in stopped)
    units = {word: unit for unit, (word, _) in enumerate(counts.most_common(1000))}
    numbered = [[[units[w] for w in words if w in units] for words in each] for each in messages]
    weights = plain_learn(numbered, len(units), 0.25)
    return plain_settle(weights, np.array([word == KEYWORD for word in units]), 100)


CASES = [Case("associate", arguments, call, baseline)]


def growth():
    for n_messages in (1000, 10_000, 20_000, 40_000):
        path = list_mail(n_messages)
        timing = time_command("associate", path, "--keywords", KEYWORD, "--no-figures", repeats=1)
        print(f"{n_messages:,} messages, {path.stat().st_size / 1e6:.0f} MB: {timing}")


def speed():
    list_mail(SIZES["small"])
    start = f"import sys; sys.path.insert(0, {sys.path[0]!r}); import association as a"
    ours, plain = (
        time_python("-c", f"{start}; a.{f}('small')", repeats=2) for f in ("call", "baseline")
    )
    print(f"100 messages: {ours}; plainly {plain}; {plain.seconds / ours.seconds:.1f} times")


def topics():
    """For each of the 120 topic words in turn, how many of its first associates share its topic."""
    import numpy as np
    from association_reference import TOPICS, planted_messages, write_mailbox

    import stylonet as sn

    SCRATCH.mkdir(exist_ok=True)
    for n_messages in (69, 500):
        for variant in ("sentence", "message"):
            own = []
            for seed in range(100, 110):
                path = write_mailbox(SCRATCH / "planted.mbox", planted_messages(n_messages, seed))
                network = sn.associate(path, variant=variant)
                for topic in TOPICS:
                    for word in set(topic) & set(network.words):
                        own.append(
                            [network.words[u] in topic for u in network.query(word).ranking[:20]]
                        )
            first, top = np.mean(own, axis=0)[0], np.mean(own)
            print(f"{n_messages} messages, {variant}: first {first:.1%}, top 20 {top:.1%}")


def context():
    import numpy as np
    from association_reference import TOPICS, planted_messages

    import stylonet as sn

    for planted in (True, False):
        tables = [
            sn.associate(
                list(planted_messages(69, seed, context=planted)),
                keywords=TOPICS[0][:4],
                compare=True,
                shuffles=39,
                seed=seed,
            )
            .tables["comparison"]
            .set_index("measure")
            for seed in range(100, 200)
        ]
        means = sum(tables) / len(tables)
        means["p"] = np.sum([table.p <= 0.05 for table in tables], axis=0)
        print(f"Topic per {'message' if planted else 'sentence'}; p counts corpora at 0.05 or less")
        print(means.round(4))


def calibration():
    import numpy as np
    from association_reference import TOPICS, planted_messages

    import stylonet as sn

    options = {"keywords": TOPICS[0][:4], "compare": True, "shuffles": 19}
    corpora = {seed: planted_messages(69, seed, context=False) for seed in range(1000, 1500)}
    results = (sn.associate(list(texts), seed=seed, **options) for seed, texts in corpora.items())
    shares = np.mean([result.comparison.p_values <= 0.05 for result in results], axis=0)
    print(f"Share of 500 corpora without context in which each p is 0.05 or less: {shares}")


def _compare(corpus, keyword_sets):
    import stylonet as sn

    for keywords in keyword_sets:
        start = time.perf_counter()
        result = sn.associate(corpus, keywords=keywords, compare=True)
        sizes = f"{len(result.corpora[0]):,} texts, {result.n_sentences:,} sentences"
        print(f"{keywords}: {sizes}, {time.perf_counter() - start:.0f} s")
        print(result.tables["comparison"].round(5).to_string(index=False))


def real():
    _compare(corpus_folder("sotu40"), ["tax,budget,deficit,spending", "war,peace,army,treaty"])


def mail(folder, *keyword_sets):
    import stylonet as sn

    _compare(sn.read_corpus(folder), keyword_sets)


if __name__ == "__main__":
    if sys.argv[1:2] == ["mail"]:
        mail(*sys.argv[2:])
    else:
        for part in sys.argv[1:] or ("growth", "speed", "topics", "context", "calibration", "real"):
            globals()[part]()
