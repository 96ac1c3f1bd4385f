"""What word association is checked against: mail with planted topics, and the rule as written."""

import itertools
import time

import numpy as np

TOPIC_WORDS, N_TOPICS = 30, 4
FILLERS = ("the", "of", "and", "to", "is", "that", "with", "for")
_SYLLABLES = ["".join(pair) for pair in itertools.product("bdfgklmnprstvz", "aeiou")]
_COINED = ["".join(parts) + "x" for parts in itertools.product(_SYLLABLES, repeat=2)]
TOPICS = [_COINED[topic::97][:TOPIC_WORDS] for topic in range(N_TOPICS)]
NOISE = [f"id{number}" for number in range(40)]


def planted_messages(n_messages, seed, *, context=True):
    """Messages of 4 to 10 sentences. With `context` each keeps to a topic; else each sentence does.

    A sentence has 3 to 6 words of its topic, the earlier ones more often, and 3 stop words. Half
    have a noise string, and a third a word of any topic.
    """
    rng = np.random.default_rng(seed)
    shares = 1 / (np.arange(TOPIC_WORDS) + 5)
    limits = np.cumsum(shares / shares.sum())[:-1]

    def sentence(topic):
        words = [TOPICS[topic][at] for at in limits.searchsorted(rng.random(rng.integers(3, 7)))]
        words += [FILLERS[at] for at in rng.integers(len(FILLERS), size=3)]
        if rng.random() < 1 / 2:
            words.append(NOISE[rng.integers(len(NOISE))])
        if rng.random() < 1 / 3:
            words.append(TOPICS[rng.integers(N_TOPICS)][rng.integers(TOPIC_WORDS)])
        rng.shuffle(words)
        return " ".join(words).capitalize() + "."

    for _ in range(n_messages):
        topics = rng.integers(N_TOPICS, size=rng.integers(4, 11))
        yield " ".join(sentence(topics[0] if context else topic) for topic in topics)


def write_mailbox(path, bodies):
    """An mbox in which each message quotes the one before, whatever its topic, and is signed."""
    with path.open("w") as file:
        quoted = ""
        for number, body in enumerate(bodies):
            sender = f"member{number % 20}@example.org"
            date = time.asctime(time.gmtime(1_700_000_000 + 60 * number))
            file.write(
                f"From {sender} {date}\nFrom: {sender}\nDate: {date}\n"
                f"Subject: Thread {number // 5}\nMessage-ID: <{number}@example.org>\n\n"
                f"{quoted}{body}\n\n-- \nReading room, second floor\n\n"
            )
            quoted = f"On {date}, {sender} wrote:\n> " + body.replace(". ", ".\n> ") + "\n\n"
    return path


def plain_settle(weights, inputs, cycles):
    levels = np.full(len(inputs), -0.1)
    for _ in range(cycles):
        net = 0.1 * np.maximum(levels, 0) @ weights + 0.4 * inputs
        change = np.where(net > 0, 1 - levels, levels + 0.2) * net - 0.1 * (levels + 0.1)
        levels = np.clip(levels + change, -0.2, 1)
    return levels


def plain_learn(messages, n_units, fading):
    """The weights, from messages that are lists of sentences that are lists of units."""
    sums = np.zeros((n_units, n_units))

    def weights():
        largest = np.maximum(sums, 0).sum(axis=1).max()
        return sums * (3 / largest if largest > 1e-9 else 0)

    for message in messages:
        inputs = np.zeros(n_units)
        for sentence in message:
            inputs[sentence] = 1
            active = np.maximum(plain_settle(weights(), inputs, 10), 0)
            centred = active - active.mean()
            sums += np.outer(centred, centred)
            np.fill_diagonal(sums, 0)
            inputs = np.maximum(inputs - fading, 0)
    return weights()
