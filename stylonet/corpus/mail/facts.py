"""Who wrote a message and when, and which thread it belongs to."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import NamedTuple

from stylonet.corpus.mail.message import Headers, header_text
from stylonet.corpus.tables.cells import tidy

_ID = re.compile(rb"<([^<>\s]+)>")
_PREFIXES = re.compile(
    r"(?:\s*(?:(?P<reply>(?:re|aw|sv|odp|antw|fwd?|wg|tr)(?:\[\d+\])? ?:)|\[[^\]]{1,40}\]))*\s*",
    re.IGNORECASE,
)
_ENVELOPE_DATE = re.compile(r"\s+(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) \w{3} +\d.*")
_NO_SUBJECT = "(no subject)"


class Facts(NamedTuple):
    """What a message's headers say. What they lack is empty."""

    name: str
    address: str
    subject: str
    sent: datetime | None  # in the sender's time zone
    id: bytes
    references: tuple[bytes, ...]

    @classmethod
    def of(cls, headers: Headers, stated: str | None = None) -> "Facts":
        """Read them from the headers, or else from an mbox's own line."""
        envelope = headers[b"envelope"].decode(errors="replace")
        stamp = _ENVELOPE_DATE.search(envelope)
        posted_by = envelope[: stamp.start()] if stamp else ""
        known = re.search("@| at ", posted_by)
        replied = headers.get(b"references", b"") + headers.get(b"in-reply-to", b"")
        return cls(
            *_sender(header_text(headers, b"from", stated) or (posted_by if known else "")),
            tidy(header_text(headers, b"subject", stated)),
            _moment(header_text(headers, b"date")) or _moment(stamp[0] if stamp else ""),
            headers.get(b"message-id", b"").strip().strip(b"<>"),
            tuple(_ID.findall(replied)),
        )


def _moment(written: str) -> datetime | None:
    for parse in (parsedate_to_datetime, datetime.fromisoformat):
        with suppress(ValueError, OverflowError):
            moment = parse(written)
            if 1 < moment.year < 9999:  # so that it exists in every time zone
                return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None


@lru_cache(maxsize=4096)
def _sender(written: str) -> tuple[str, str]:
    """The name and address. Archives disguise addresses in ways that `parseaddr` refuses."""
    written = tidy(written[:500])
    if found := re.match(r"(.*?)<([^<>]*)>", written):
        name, address = found.groups()
    elif found := re.fullmatch(r"(.*?) ?\((.*)\)", written):
        address, name = found.groups()
    else:
        name, address = ("", written) if re.search(r"@|^\S+ at \S+$", written) else (written, "")
    address = re.sub(r"^(\S+) (?:at|en) (\S+)$", r"\1@\2", address.strip().lower())
    name = re.sub(r"[\"\\]", "", name).partition(" via ")[0].strip(" '")
    return "" if re.search(r"@|^\S+ at \S+\.\w+$", name) else name, address


def _words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", name.casefold()))


def authors(messages: Sequence[Facts]) -> list[str]:
    """One name for each person, as far as names and addresses can show who is who."""
    uses = Counter((each.address, each.name) for each in messages)
    names_at: dict[str, list[str]] = defaultdict(list)
    for address, name in sorted(uses, key=lambda pair: (-uses[pair], pair)):
        if name:
            names_at[address].append(name)
    usual, addresses_of = {}, defaultdict(set)
    for address, name in uses:
        # A list or a tracker may post for many people, so an address alone joins no two names.
        known = names_at[address] if address else []
        if name:
            usual[address, name] = known[0] if known and _is_short_for(name, known[0]) else name
        else:
            usual[address, name] = known[0] if known else address or "unknown"
        addresses_of[usual[address, name]].add(address)
    spellings = {_words(name): name for name in sorted(addresses_of, key=_plainness)}
    for (address, written), name in usual.items():
        # A full name at two addresses is one person. A first name need not be.
        if len(_words(name)) > 1 and "@" not in name:
            usual[address, written] = spellings[_words(name)]
        elif len(addresses_of[name]) > 1:
            usual[address, written] = f"{name} <{address}>"
    return [usual[each.address, each.name] for each in messages]


def _plainness(name: str) -> tuple[bool, bool, bool, str]:
    return "@" not in name, "," not in name, name.istitle(), name


def _is_short_for(one: str, other: str) -> bool:
    words = _words(one), _words(other)
    return words[0] <= words[1] or words[1] <= words[0]


def threads(messages: Sequence[Facts]) -> list[str]:
    """Each message's thread, named by its first subject. `messages` are in order of time."""
    parents: dict[object, object] = {}

    def root(key: object) -> object:
        while (parent := parents.setdefault(key, key)) != key:
            parents[key] = key = parents[parent]
        return key

    topics: list[str] = []
    latest: dict[str, int] = {}
    for at, message in enumerate(messages):
        prefixes = _PREFIXES.match(message.subject)
        assert prefixes
        topics.append(message.subject[prefixes.end() :] or message.subject)
        topic = topics[-1].casefold()
        links: list[object] = (
            [message.id, *message.references] if message.id else [*message.references]
        )
        # Some programs leave out the references, and only the subject tells what they answer.
        if not message.references and (prefixes["reply"] or not message.id) and topic in latest:
            links.append(latest[topic])
        for link in links:
            parents[root(link)] = root(at)
        if topic:
            latest[topic] = at
    labels: dict[object, str] = {}
    times: Counter[str] = Counter()
    for at, topic in enumerate(topics):
        if root(at) not in labels:
            label = topic or _NO_SUBJECT
            while number := times[label]:
                times[label] += 1
                label = f"{label} ({number + 1})"
            times[label] = 1
            labels[root(at)] = label
    return [labels[root(at)] for at in range(len(messages))]
