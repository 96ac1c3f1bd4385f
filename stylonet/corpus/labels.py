"""Labels for things that may share a name."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

Key = TypeVar("Key")


def told_apart(names: Mapping[Key, str]) -> dict[Key, str]:
    """Each one's name, with (1), (2) and so on after those that several have, in any case."""
    bearers = Counter(name.casefold() for name in names.values())
    seen: Counter[str] = Counter()
    labels = {}
    for key, name in names.items():
        seen[folded := name.casefold()] += 1
        labels[key] = f"{name} ({seen[folded]})" if bearers[folded] > 1 else name
    return labels
