"""Mailboxes, Maildirs and single messages as a corpus, with one text for each message."""

import hashlib
import marshal
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC
from functools import partial
from typing import NamedTuple

from stylonet._core import progress
from stylonet._core.errors import InputError, counted, some
from stylonet._core.settings import ReadingSettings
from stylonet.corpus.decoding import about, codec_named
from stylonet.corpus.files import File
from stylonet.corpus.listing import Placed
from stylonet.corpus.mail.boxes import is_bookkeeping, is_deleted, load_message, messages_in
from stylonet.corpus.mail.cleaning import own_words
from stylonet.corpus.mail.facts import Facts, authors, threads
from stylonet.corpus.mail.message import body_text, split_message
from stylonet.corpus.model import Columns, Content, Corpus, Text
from stylonet.corpus.texts import name_of

# Opening must clean each message, to know whether any words are left. So much of the result is
# kept; the rest is read from the file again when it is needed.
_HELD_CHARACTERS = 1 << 26
_STOCK_REPEATS = 3
_STOCK_PARAGRAPHS = 4
_STOCK = "closing paragraphs that recur"
_LETTER = re.compile(r"[^\W\d_]")
_NO_WORDS = "with no words of the sender's own"


class _Message(NamedTuple):
    name: str
    origin: str
    mailbox: str
    facts: Facts
    source: Content | tuple[str, int, int]  # or the path, offset and size to read it from
    length: int  # characters of the sender's own words
    endings: tuple[tuple[int, int], ...]  # from the last paragraph back: its hash and its start


def of_mail(files: Sequence[Placed], settings: ReadingSettings) -> Corpus:
    """A text for each message that has words of its sender's own."""
    keep, stated = settings.keep_parts or (), codec_named(settings.encoding)
    skipped: dict[str, list[str]] = defaultdict(list)
    found = sorted(_messages(files, settings, skipped), key=_in_time)
    thread_of = threads([each.facts for each in found])  # a wordless message still links others
    rows = [(each, thread) for each, thread in zip(found, thread_of, strict=True) if each.length]
    remarks = tuple(
        f"Skipped {counted(len(origins), 'message')} {why}: {some(origins, 3)}."
        for why, origins in skipped.items()
    )
    if not rows:
        raise InputError(
            f"There is no message to read in {some(file.origin for _, file in files)}. "
            + (" ".join(remarks) or "Give an mbox, a Maildir or .eml files.")
        )
    messages, facts = [each for each, _ in rows], [each.facts for each, _ in rows]
    columns: Columns = {
        "author": tuple(authors(facts)),
        "sender": tuple(each.address or None for each in facts),
        "thread": tuple(thread for _, thread in rows),
        "subject": tuple(each.subject or None for each in facts),
        "date": tuple(each.sent.date().isoformat() if each.sent else None for each in facts),
        "year": tuple(each.sent.year if each.sent else None for each in facts),
        "mailbox": tuple(each.mailbox or None for each in messages),
    }
    stock = set() if "signatures" in keep else _stock_endings(messages)
    texts = tuple(_text(each, stock, keep, stated) for each in messages)
    known = {key: values for key, values in columns.items() if any(values)}
    return Corpus(tuple(text.name for text in texts), known, texts, remarks=remarks)


def _in_time(message: _Message) -> tuple[float, str]:
    return message.facts.sent.timestamp() if message.facts.sent else 0, message.name


def _messages(
    files: Sequence[Placed], settings: ReadingSettings, skipped: dict[str, list[str]]
) -> Iterator[_Message]:
    seen: set[object] = set()
    names: set[str] = set()
    held = 0
    for folders, file, origin, data, offset in _raw_messages(files, settings.encoding):
        if is_deleted(data):
            skipped["marked as deleted"].append(origin)
            continue
        try:
            facts, content = _read(data, settings.keep_parts or (), settings.encoding)
        except InputError as error:
            skipped[f"that cannot be read ({error.message.partition('.')[0]})"].append(origin)
            continue
        if (key := (facts.id, facts.address, facts.sent, hash(content.text))) in seen:
            skipped["that came before"].append(origin)
            continue
        seen.add(key)
        length = len(content.text) if _LETTER.search(content.text) else 0
        if not length:
            skipped[_NO_WORDS].append(origin)
        stem = file.name[: len(file.name) - len(file.suffix)]
        alone = origin == file.origin
        if alone and file.suffix in (".eml", ".txt"):
            name = name_of(folders, file, settings)
        else:
            name = _name(facts, _digest(facts.id or content.text)[:6])
            if name in names:
                name = _name(facts, _digest(facts.id, facts.address, content.text))
            names.add(name)
        boxes = [each for each in folders if each not in ("cur", "new")] + [stem] * (not alone)
        held += length
        lazy = offset is not None and held > _HELD_CHARACTERS
        source = (file.path, offset or 0, len(data)) if lazy else content
        yield _Message(name, origin, "/".join(boxes), facts, source, length, _endings(content.text))


def _raw_messages(
    files: Sequence[Placed], stated: str | None
) -> Iterator[tuple[tuple[str, ...], File, str, bytes, int | None]]:
    task, done, total = "Opening mail", 0, sum(file.size for _, file in files)
    for folders, file in files:
        with about(file.origin):
            found = () if is_bookkeeping(folders, file) else messages_in(file, stated)
            for number, (data, offset, boxed) in enumerate((m for m in found if m[0].strip()), 1):
                origin = f"{file.origin}, message {number}" if boxed else file.origin
                yield folders, file, origin, data, offset
                if number % 500 == 0:
                    progress.update(task, done + (offset or 0), total)
        done += file.size
        progress.update(task, done, total)


def _read(data: bytes, keep: tuple[str, ...], stated: str | None = None) -> tuple[Facts, Content]:
    """A message's facts, and its sender's own words."""
    headers, head, body = split_message(data)
    if headers.keys().isdisjoint((b"from", b"subject", b"date", b"message-id", b"to")):
        raise InputError("no mail headers")
    facts = Facts.of(headers, stated)
    shown = body_text(headers, head, body, keep, stated)
    text, removed = own_words(shown.text, facts.name or facts.address.partition("@")[0], keep)
    content = Content(
        text, shown.encoding, tuple(sorted({"mail headers", *removed, *shown.removed}))
    )
    return facts, content


def _digest(*parts: object) -> str:
    return hashlib.blake2b(ascii(parts).encode(), digest_size=10).hexdigest()


def _name(facts: Facts, digest: str) -> str:
    """A name that follows from the message alone, and sorts by time."""
    when = facts.sent.astimezone(UTC).isoformat()[:19] if facts.sent else "undated"
    who = "-".join(re.findall(r"\w+", facts.name or facts.address.partition("@")[0]))
    return f"{when.replace(':', '')}_{who[:30].lower() or 'unknown'}_{digest}"


def _endings(text: str) -> tuple[tuple[int, int], ...]:
    """The last paragraphs, as far back as they could be a signature or a footer."""
    endings: list[tuple[int, int]] = []
    while len(endings) < _STOCK_PARAGRAPHS:
        before, _, paragraph = text.rpartition("\n\n")
        text = before.rstrip()
        is_remark = len(paragraph) < 200 and paragraph.endswith((".", "?", "!"))
        # A form letter is not a footer to its greeting, and people do repeat a short remark.
        if len(text) < 30 or (is_remark and not re.search(r"@|://|www\.", paragraph)):
            break
        endings.append((hash(" ".join(paragraph.split())), len(text)))
    return tuple(endings)


def _stock_endings(messages: Sequence[_Message]) -> set[int]:
    """Paragraphs that close several messages: signatures, footers and disclaimers with no mark."""
    times = Counter(key for each in messages for key in dict(each.endings))
    return {key for key, count in times.items() if count >= _STOCK_REPEATS}


def _text(message: _Message, stock: set[int], keep: tuple[str, ...], stated: str | None) -> Text:
    length = message.length
    for key, start in message.endings:
        if key not in stock:
            break
        length = start
    if isinstance(source := message.source, Content):
        load = partial(marshal.dumps, (source.text, source.encoding, source.removed), 2)
        extract, reader = partial(_extract_held, length), "mail+held"
    else:
        load = partial(load_message, *source)
        extract = partial(_extract, keep, stated, length)
        reader = "+".join(filter(None, ("mail", *sorted(keep), stated)))
    return Text(message.name, message.origin, length, load, extract, f"{reader} {length}")


def _extract(keep: tuple[str, ...], stated: str | None, length: int, data: bytes) -> Content:
    return _shortened(_read(data, keep, stated)[1], length)


def _extract_held(length: int, data: bytes) -> Content:
    return _shortened(Content(*marshal.loads(data)), length)


def _shortened(content: Content, length: int) -> Content:
    if length == len(content.text):
        return content
    return Content(content.text[:length], content.encoding, (*content.removed, _STOCK))
