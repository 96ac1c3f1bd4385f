"""The parts of a document that are not the author's running text."""

from stylonet.corpus.model import Content

# By their names in messages: what --keep-parts calls them. Any other part is always removed.
_KEPT_AS = {
    "front matter": "front",
    "back matter": "back",
    "notes": "notes",
    "pages outside the reading order": "notes",
    "headings": "headings",
    "speaker labels": "speakers",
    "stage directions": "stage",
    "hidden text": "hidden",
    "Project Gutenberg's notices": "gutenberg",
}


def by_name(parts: dict[str, str], prefix: str = "") -> dict[str, str]:
    """From each part with the names that a format has for it, each name with its part."""
    return {prefix + name: part for part, names in parts.items() for name in names.split()}


class Sieve:
    """Decides which parts of one document go, and remembers them for the user."""

    def __init__(self, keep: tuple[str, ...]) -> None:
        self.keep = keep
        self.removed: set[str] = set()

    def removes(self, part: str | None, worth_a_note: bool = True) -> bool:
        """Whether a part that was found goes. Running text has no `part`."""
        if not part or _KEPT_AS.get(part) in self.keep:
            return False
        if worth_a_note:
            self.removed.add(part)
        return True

    def content(self, text: str, encoding: str = "") -> Content:
        """What is left, with the names of what went."""
        return Content(text, encoding, tuple(sorted(self.removed)))
