"""Stop words, spelled as the tokeniser spells them."""

from collections.abc import Iterable

from stylonet.text.tokenizer import Tokenizer


def stop_tokens(entries: Iterable[str], tokenizer: Tokenizer) -> frozenset[str]:
    """Every token of every entry, in any letter case: ``don't`` stops ``don`` and ``t``."""
    tokens = set(tokenizer.words("\n".join(entries))) if entries else set()
    if tokenizer.keep_case:
        tokens |= {case(t) for t in tokens for case in (str.lower, str.capitalize, str.upper)}
    return frozenset(tokens)


def is_stopped(label: str, stopped: frozenset[str]) -> bool:
    """Whether a table's word or word n-gram holds a stop word."""
    return not stopped.isdisjoint(label.lower().split(" ") + label.split(" "))
