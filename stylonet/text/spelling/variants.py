"""Finds the spellings of one word from a corpus alone, with no dictionary.

First come the changes, such as u for v: those that many pairs of common words show, in the same
texts. Then two words are one if such changes lead from one to the other, the texts that have those
changes choose between them, and they stand among the same neighbours.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, combinations, compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet.text.spelling.excerpts import Sample

Floats = NDArray[np.floating]
Indices = NDArray[np.intp]

N_WORDS = 10_000  # that may be joined
N_SCREENED = 1200
_N_TELLING = 5000  # words from which the changes are learned
_N_NEIGHBOURS = 200
_N_CONJUNCTIONS = 30  # the commonest words, among which "and" is looked for
_FEWEST_PAIRS = 4  # that show a change; fewer may be an author's choices, as ye for you
_MANY_PAIRS = 12
_REGULAR = 0.1  # the least share of the pairs with a change that must show it
_FEWEST_USES = 3
_EXCLUSIVE = 0.3  # of `_exclusiveness`; he and she reach 0.2 in novels
_SPREAD = 0.6  # of `_spread`; names and topic words fall short
_SPREAD_OF_ALL = 0.4  # the same, once the changes are known
_AGREEING = 0.4  # the cosine between a pair's choices across the texts and those of its change
_SHORT = 1500  # words
_STRAY = 0.03  # the share of a spelling in an edition that does not have it
_APART = 0.15  # how much more often a variant's texts have its change than the word's texts
_ALIKE = 0.25  # the cosine between the neighbours of two spellings
_DOUBT = 0.07
_VOWELS = frozenset("aeiouyæøœıαεηιουωаеиіоуыэюяѣ")
_INTERCHANGED = ({"u", "v"}, {"i", "j"}, {"i", "y"})
_LONGEST = 40  # letters
_BLOCK = 1 << 20  # cells


class Change(NamedTuple):
    """Letters that stand for others. ``2`` stands for the second of a doubled letter."""

    longer: str
    shorter: str
    place: str  # start, inside or end


class Habit(NamedTuple):
    """A change that editions make."""

    shares: Floats  # how often each text has the longer form
    pairs: Indices  # (n, 2), the longer and the shorter forms that showed it
    regularity: float  # their share of all the pairs that differ in this way


def habits_in(sample: Sample, n_words: int, company: Floats | None = None) -> dict[Change, Habit]:
    """The changes that recur among the commonest words, and that rise and fall together."""
    # By squares, so that the common words of a lone old text are among them.
    common = np.argsort(-np.einsum("ij,ij->i", sample.counts, sample.counts), kind="stable")
    common = common[:n_words][sample.counts[common[:n_words]].sum(axis=1) >= _FEWEST_USES]
    found = list(_one_change_apart([sample.words[at] for at in common.tolist()]))
    n_pairs = Counter(change for _, change in found)
    found = [each for each in found if n_pairs[each[1]] >= _FEWEST_PAIRS]
    pairs = common[np.array([pair for pair, _ in found], np.intp).reshape(-1, 2)]
    by_change = defaultdict(list)
    chosen = _chosen_between(sample, pairs, company)
    uses = sample.counts[pairs[chosen, 0]] + sample.counts[pairs[chosen, 1]]
    for at in chosen[_spread(uses, sample.lengths) >= _SPREAD].tolist():
        by_change[found[at][1]].append(at)
    habits, explained = {}, np.zeros(len(sample.words), bool)
    for change in sorted(by_change, key=lambda change: -len(by_change[change])):
        # Once meane is known for mean, it is no evidence that e stands for the s of means.
        own = pairs[by_change[change]]
        habit = _habit(sample, own[~explained[own].any(axis=1)], n_pairs[change])
        if habit and (len(habit.pairs) >= _MANY_PAIRS or _convincing(sample, habit.pairs, company)):
            habits[change] = habit
            explained[habit.pairs] = True
    return {
        change: habit
        for change, habit in habits.items()
        if not _like_an_ending(change) or change._replace(place="inside") in habits
    }


def variants_in(sample: Sample) -> dict[int, int]:
    """Each variant's word, as positions in `sample.words`."""
    # Neighbours are spelled in several ways too, so each round sees them better than the last.
    rough = habits_in(sample, N_SCREENED)
    joined = {max(pair): min(pair) for each in rough.values() for pair in each.pairs.tolist()}
    for _ in range(2):
        company = _company(sample, joined)
        habits = habits_in(sample, _N_TELLING, company)
        if company is None:
            # With no neighbours to go by, other letters may as well make another word.
            habits = {change: habits[change] for change in habits if _keeps_the_letters(change)}
        if not habits:
            return {}
        joined = _joined(sample, _likely_pairs(sample, habits, company), company)
    return joined


def split_words(sample: Sample, joined: Mapping[int, int]) -> dict[int, tuple[int, int]]:
    """Words that other texts write as two, such as myself. None is a variant in `joined`."""
    n_words = len(sample.words)
    numbers = {word: at for at, word in enumerate(sample.words) if at not in joined}
    wholes = {
        (numbers[word[:cut]], numbers[word[cut:]]): at
        for word, at in numbers.items()
        for cut in range(1, len(word) - 1 if at < _N_TELLING and len(word) < _LONGEST else 0)
        if word[:cut] in numbers and word[cut:] in numbers
    }
    ids = _spelled(sample, joined)[sample.ids]
    parts = np.array(sorted(wholes), np.intp).reshape(-1, 2)
    keys, found = parts @ [n_words + 1, 1], ids[:-1] * np.int32(n_words + 1) + ids[1:]
    places = np.flatnonzero(np.isin(found, keys))
    # Each such pair becomes a word of its own, to be tested as any variant is.
    ids[ids == n_words] += len(parts)
    ids[places] = n_words + keys.searchsorted(found[places])
    bounds = sample.bounds - (places + 1).searchsorted(sample.bounds)
    words = sample.words + [""] * len(parts)
    merged = replace(sample, words=words, ids=np.delete(ids, places + 1), bounds=bounds)
    pairs = np.array([[wholes[two], n_words + at] for at, two in enumerate(sorted(wholes))])
    if not len(pairs) or (company := _company(merged, {})) is None:
        return {}
    whole, apart = merged.counts[pairs.T]
    rarer, both = np.minimum(apart.sum(axis=1), whole.sum(axis=1)), apart + whole
    kept = np.flatnonzero((rarer >= _MANY_PAIRS) & (rarer >= 0.1 * both.sum(axis=1)))
    kept = kept[
        (exclusiveness(apart[kept], whole[kept]) >= 2 * _EXCLUSIVE)
        & (_spread(both[kept], merged.lengths) >= _SPREAD)
        & _as_frequent(whole[kept], apart[kept], merged.lengths)
        & (_likeness(company, pairs[kept]) >= 1.5 * _ALIKE)
    ]
    return {wholes[first, second]: (first, second) for first, second in parts[kept].tolist()}


def _as_frequent(one: Floats, other: Floats, lengths: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Whether both forms are used about as often, which the name Ashe and "as he" are not."""
    rates = (one + other) / np.maximum(lengths, 1)
    first, second = ((rates * each).sum(axis=1) / each.sum(axis=1) for each in (one, other))
    return np.maximum(first, second) < 3 * np.minimum(first, second)


def _spelled(sample: Sample, joined: Mapping[int, int]) -> NDArray[np.int32]:
    """The id that each id is counted as."""
    spelled = np.arange(len(sample.words) + 1, dtype=np.int32)
    spelled[list(joined)] = list(joined.values())
    return spelled


def ampersand_word(sample: Sample) -> int | None:
    """The common word that some texts write as &: the one whose rate it makes far steadier."""
    lengths = np.maximum(sample.lengths, 1)

    def unsteadiness(counts: Floats) -> Floats:
        rates = np.maximum(counts.sum(axis=1, keepdims=True), 1) / lengths.sum()
        return ((counts - rates * lengths) ** 2 / lengths).sum(axis=1) / rates[:, 0]

    common = sample.counts[:_N_CONJUNCTIONS]
    if sample.ampersands.sum() < _MANY_PAIRS or not len(common):
        return None
    before, after = unsteadiness(common), unsteadiness(common + sample.ampersands)
    best = int(np.argmax(before - after))
    return best if after[best] < before[best] / 2 else None


def departures(sample: Sample, pairs: Indices) -> Floats:
    """How many of each text's words are the rarer spelling of one of these pairs."""
    return sample.counts[sorted(set(map(max, pairs.tolist())))].sum(axis=0)


def _one_change_apart(words: Sequence[str]) -> Iterator[tuple[tuple[int, int], Change]]:
    """Pairs that differ in up to two letters side by side."""
    # Most frames fit one word, so a list is made only at the second.
    firsts: dict[str, int] = {}
    frames: dict[str, list[int]] = {}
    for at, word in enumerate(words):
        for start, stop in _gaps(len(word)):
            frame = f"{word[:start]} {word[stop:]}"
            if (first := firsts.setdefault(frame, at)) != at:
                frames.setdefault(frame, [first]).append(at)
    for frame, own in frames.items():
        before, _, after = frame.partition(" ")
        middles = (words[at][len(before) : len(words[at]) - len(after)] for at in own)
        fillings = [(len(middle), middle, at) for middle, at in zip(middles, own, strict=True)]
        place = "end" if not after else "inside" if before else "start"
        for (_, shorter, other), (_, longer, one) in combinations(sorted(fillings), 2):
            if shorter and (shorter[0] == longer[0] or shorter[-1] == longer[-1]):
                continue  # a narrower frame has it
            if not shorter and longer[0] == after[:1]:
                continue  # a later frame has it
            doubled = not shorter and longer == before[-1:]
            yield (one, other), Change("2" if doubled else longer, shorter, place)
            if doubled:  # or it is just that letter, as in hee
                yield (one, other), Change(longer, shorter, place)


@cache
def _gaps(length: int) -> list[tuple[int, int]]:
    """Each stretch of up to two letters, and at most half, of a word of this length."""
    widths = range(min(3, length // 2 + 1) if length < _LONGEST else 0)
    return [(start, start + width) for width in widths for start in range(length - width + 1)]


def _keeps_the_letters(change: Change) -> bool:
    """Whether it only adds to a word, or swaps letters that print long treated as one."""
    return not change.shorter or {change.longer, change.shorter} in _INTERCHANGED


def _like_an_ending(change: Change) -> bool:
    """Whether it may well be grammar, which is the author's: hath and has, looks and looked."""
    letters = unicodedata.normalize("NFD", change.longer + change.shorter)
    return (
        change.place == "end"
        and len(change.longer) > 1
        and change.longer.casefold() != change.shorter.casefold()
        and not _VOWELS.issuperset(each for each in letters if each.isalpha())
    )


def exclusiveness(one: Floats, other: Floats) -> Floats:
    """1 if each text keeps to one of two forms, and 0 if all texts mix them alike.

    It compares how often two uses differ within a text and in the whole corpus. The counts have
    a column for each text.
    """
    both = one + other
    within = (one * other / np.maximum(both - 1, 1)).sum(axis=-1)
    within /= np.maximum((both * (both > 1)).sum(axis=-1), 1)
    total = both.sum(axis=-1)
    overall = one.sum(axis=-1) * other.sum(axis=-1) / np.maximum(total * (total - 1), 1)
    return 1 - within / np.maximum(overall, 1e-9)


def _spread(counts: Floats, lengths: NDArray[np.int64]) -> Floats:
    """How much of a word's use is spread over the texts as their lengths are, chance apart."""
    shares = (lengths / max(lengths.sum(), 1)).astype(np.float32)
    expected = counts.sum(axis=-1, keepdims=True) * shares
    by_chance = np.minimum(expected, np.sqrt(expected) * 0.4).sum(axis=-1)
    return (np.minimum(counts, expected).sum(axis=-1) + by_chance) / expected.sum(axis=-1)


def _chosen_between(sample: Sample, pairs: Indices, company: Floats | None) -> Indices:
    """Which pairs have like neighbours, and texts that choose between them."""
    kept, step = [np.zeros(0, np.intp)], _BLOCK // max(len(sample.lengths), 2 * _N_NEIGHBOURS)
    for first in range(0, len(pairs), step):
        at = np.arange(first, min(first + step, len(pairs)))
        if company is not None:
            at = at[_likeness(company, pairs[at]) >= _ALIKE]
        kept.append(at[exclusiveness(*sample.counts[pairs[at].T]) >= _EXCLUSIVE])
    return np.concatenate(kept)


def _habit(sample: Sample, pairs: Indices, n_pairs: int) -> Habit | None:
    """The habit that these pairs show, if enough of them go together and some texts lack it."""
    if len(pairs) < _FEWEST_PAIRS:
        return None
    longer, shorter = sample.counts[pairs.T]
    both = longer + shorter
    usual = longer.sum(axis=1, keepdims=True) / both.sum(axis=1, keepdims=True)
    choices = _unit((longer - usual * both) / np.sqrt(np.maximum(both, 1)))
    agreeing = (choices * _unit(choices.sum(axis=0) - choices)).sum(axis=1) >= _AGREEING
    if sample.lengths.mean() < _SHORT:
        # Few words meet in a short text, so a pair is held only to the texts that have it.
        leanings = longer - usual * both
        foretold = np.sqrt(both) * (leanings.sum(axis=0) - leanings) / (both.sum(axis=0) - both + 1)
        by_chance = 2 / np.sqrt((both > 0).sum(axis=1))
        agreeing |= (choices * _unit(foretold)).sum(axis=1) >= np.maximum(_AGREEING, by_chance)
    if agreeing.sum() < max(_FEWEST_PAIRS, len(pairs) / 3, _REGULAR * n_pairs):
        return None
    # Roots, lest one very common word speak for all.
    weights = both[agreeing].sum(axis=1) ** -0.5
    uses, all_uses = weights @ longer[agreeing], weights @ both[agreeing]
    shares = np.where(all_uses > 0, uses / np.maximum(all_uses, 1e-9), uses.sum() / all_uses.sum())
    # Grammar, as of a narrator's sex, tilts the choice; an edition rules one form out.
    strays = np.minimum(shares, 1 - shares) <= _STRAY
    if all_uses[strays].sum() < 0.2 * all_uses.sum():
        return None
    return Habit(shares, pairs[agreeing], agreeing.sum() / n_pairs)


def _convincing(sample: Sample, pairs: Indices, company: Floats | None) -> bool:
    """Whether a few pairs are more than chance, or the endings of two words: meus and deus."""
    stems = {sample.words[at][:-2][:3] for at in pairs[:, 0].tolist()}
    return bool(
        len(stems) >= _FEWEST_PAIRS
        and np.median(exclusiveness(*sample.counts[pairs.T])) >= 2 * _EXCLUSIVE
        and (company is None or np.median(_likeness(company, pairs)) >= 2 * _ALIKE)
    )


def _unit(rows: Floats) -> Floats:
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)


def _company(sample: Sample, joined: Mapping[int, int]) -> Floats | None:
    """A unit vector of each word's neighbours; None if the words are in no meaningful order."""
    n_words, width = len(sample.words) + 1, _N_NEIGHBOURS + 1
    spelled = _spelled(sample, joined)
    totals = np.bincount(spelled[:-1], sample.counts.sum(axis=1))
    common = np.argsort(-totals, kind="stable")[:_N_NEIGHBOURS]
    columns = np.full(n_words, _N_NEIGHBOURS, np.int32)
    columns[common] = np.arange(len(common))
    neighbours, rows = columns[spelled][sample.ids], sample.ids * np.int32(width)
    sides = [
        np.bincount(cells, minlength=n_words * width).reshape(n_words, width).astype(np.float32)
        for cells in (rows[1:] + neighbours[:-1], rows[:-1] + neighbours[1:])
    ]
    counts = np.hstack(sides)
    expected = counts.sum(axis=1, keepdims=True) * (counts.sum(axis=0) / max(counts.sum(), 1))
    tested = expected >= 5
    if not tested.any() or ((counts - expected)[tested] ** 2 / expected[tested]).mean() < 2:
        return None
    roots, usual = np.sqrt(counts), _unit(np.sqrt(counts.sum(axis=0)))
    return _unit(roots - np.outer(roots @ usual, usual))


def _likeness(company: Floats, pairs: Indices) -> Floats:
    return np.einsum("ij,ij->i", *company[pairs.T])


def _likely_pairs(
    sample: Sample, habits: Mapping[Change, Habit], company: Floats | None
) -> Indices:
    """The pairs that the habits account for, the surest first."""
    n_words = int((sample.counts.sum(axis=1) >= _FEWEST_USES).sum())
    changes = _allowed_changes(habits, sample.words[:n_words])
    found = _related(sample.words[:n_words], list(changes))
    pairs = np.array(list(found), np.intp).reshape(-1, 2)
    pairs = pairs[_chosen_between(sample, pairs, company)]
    shares = np.array([habit.shares for habit in habits.values()])
    in_its_texts = sample.counts @ shares.T / sample.counts.sum(axis=1, keepdims=True)
    regularities = np.array(list(changes.values()))
    ways = [list(found[one, other]) for one, other in pairs.tolist()]
    differences = np.abs(np.subtract(*in_its_texts[pairs.T]))
    # A change that no habit shows may go with any.
    with_any = differences.max(axis=1, keepdims=True).repeat(len(changes) - len(habits), axis=1)
    differences = np.hstack([differences, with_any])
    apart = np.array([row[way].min() for row, way in zip(differences, ways, strict=True)])
    # The more changes it takes, and the less regular they are, the more alike must the two be.
    doubts = np.array([-np.log(regularities[way]).sum() + len(way) - 1 for way in ways])
    sureness = (apart if company is None else _likeness(company, pairs)) - _DOUBT * doubts
    order = np.argsort(-sureness, kind="stable")
    return pairs[order[((apart >= _APART) & (sureness >= _ALIKE))[order]]]


def _allowed_changes(habits: Mapping[Change, Habit], words: Sequence[str]) -> dict[Change, float]:
    """With their regularity: the habits, then the same elsewhere in a word, and any accent."""
    changes = {change: habit.regularity for change, habit in habits.items()}
    for change, habit in habits.items():
        for place in ("start", "inside") if change.shorter else ():
            changes.setdefault(change._replace(place=place), habit.regularity / 3)
    for letter in sorted(set("".join(words))):
        parts = unicodedata.normalize("NFD", letter)
        for place in ("start", "inside", "end") if "\u0300" <= parts[1:] < "\u0370" else ():
            changes.setdefault(Change(letter, parts[0], place), _REGULAR)
    return changes


def _related(
    words: Sequence[str], changes: Sequence[Change]
) -> dict[tuple[int, int], tuple[int, ...]]:
    """The pairs that the changes turn into the same letters, with the fewest changes that do."""

    @cache
    def shortened(word: str) -> list[tuple[str, int]]:
        forms = []
        for number, (longer, shorter, place) in enumerate(changes):
            if longer == "2":
                starts = [at for at in range(1, len(word)) if word[at] == word[at - 1]]
            elif longer in word:
                starts = [at for at in range(len(word)) if word.startswith(longer, at)]
            else:
                continue
            for start in starts:
                before, after = word[:start], word[start + len(longer) :]
                if place == ("end" if not after else "inside" if before else "start"):
                    forms.append((before + shorter + after, number))
        return forms

    sources = defaultdict(list)
    for at, word in enumerate(words):
        ways: dict[str, tuple[int, ...]] = {word: ()}
        for _ in range(min(2, (len(word) + 1) // 2) if len(word) < _LONGEST else 0):
            for form, way in list(ways.items()):
                for shorter, number in shortened(form):
                    ways.setdefault(shorter, (*way, number))
        for form, way in ways.items():
            sources[form].append((at, way))
    found: dict[tuple[int, int], tuple[int, ...]] = {}
    for form, own in sources.items():
        most = (len(form) + 1) // 2
        for (one, way), (other, other_way) in combinations(own, 2):
            both = way + other_way
            if len(both) <= min(most, len(found.get((one, other), both))):
                found[one, other] = both
    return found


def _joined(sample: Sample, pairs: Indices, company: Floats | None) -> dict[int, int]:
    """Join pair by pair, while texts still choose between the wholes: lie stays out of live."""
    groups: dict[int, list[int]] = {}
    for one, other in pairs.tolist():
        ours, theirs = groups.get(one, [one]), groups.get(other, [other])
        if ours is theirs:
            continue
        if len(ours) + len(theirs) > 2:
            counts = (sample.counts[group].sum(axis=0) for group in (ours, theirs))
            unlike = company is not None and company[min(ours)] @ company[min(theirs)] < _ALIKE
            if unlike or exclusiveness(*counts) < _EXCLUSIVE:
                continue
        groups |= dict.fromkeys(ours + theirs, ours + theirs)
    distinct = {min(group): group for group in groups.values()}.values()
    spread = (_spread(sample.counts[group].sum(axis=0), sample.lengths) for group in distinct)
    return _headed(sample, [*compress(distinct, (each >= _SPREAD_OF_ALL for each in spread))])


def _headed(sample: Sample, groups: Sequence[list[int]]) -> dict[int, int]:
    """Name each group by the form that the most regular texts use, which is mostly the modern."""
    uses = np.maximum(sample.counts[[*chain.from_iterable(groups)]].sum(axis=0), 1)
    # Old editions mix their spellings, so more texts have the modern form.
    votes, heads = (sample.counts > 0).sum(axis=1).tolist(), []
    for _ in range(4):
        heads = [max(group, key=lambda at: (votes[at], -at)) for group in groups]
        regularity = sample.counts[heads].sum(axis=0) / uses
        votes = (sample.counts @ (regularity**8 + 1e-6)).tolist()
    pairs = zip(groups, heads, strict=True)
    return {at: head for group, head in pairs for at in group if at != head}
