"""Takes out of a message what its sender did not write, or did not write for this message.

The patterns start with a line break, not with ``^``, as the search can then leap from line to line.
"""

import re

QUOTES = "quoted text"
ATTRIBUTIONS = "attribution lines"
FORWARDED = "forwarded or appended originals"
SIGNATURES = "signatures"
FOOTERS = "list footers and notices"

_WROTE = (
    r"wrote|writes|said|says|schrieb|schreibt|a .{1,2}crit|escribi.|escreveu|ha scritto|schreef"
    r"|skrev|skriver|napisa.(?:\(a\)|a)?|napsal(?:\(a\))?|pisze|kirjoitti|írta"
    r"|написал(?:\(а\)|а)?|пишет"
)
_QUOTED = re.compile(r"\n[ \t]*>.*(?:\n[ \t]*>.*)*")
_QUOTED_BY_INITIALS = re.compile(r"\n[ \t]++[A-Z][\w.-]{0,15}>(?: .*)?(?=\n)")
_FIRST_BAR = re.compile(rf"(?:{_WROTE}) ?:\s{{0,9}}\n([|:]) ")
_QUOTED_BY = {bar: re.compile(rf"(?:\n[{bar}](?: .*)?(?=\n))+") for bar in "|:"}
_ESCAPED_FROM = re.compile(r"(\n(?!>).*\n)>From (?!.*\n>)")
_WRAPPED_QUOTE = re.compile(r"\n>\n[a-z].{0,70}(?=\n>\n)")
_INTRODUCES = re.compile(
    rf"(?:\b(?:{_WROTE})\b[^:：]{{0,100}}|写道|(?:@|\w at [\w-]+\.\w)\S*>\)?)\s?[:：]+$"
    r"|\b(?:wrote|writes)\W*$|^\W*(?:Quoting|Zitat von|Citando) .*:$",
    re.IGNORECASE,
)
_OPENS = re.compile(
    r"\W*(?:On|At|In (?:article|message)|Am|Le|El|Em|Il|Op|Den|W dniu|Dne|\d{4}[/-])\b.*\d"
)
_TRACE = re.compile(r"\d:\d\d|@|\w at [\w-]+\.\w|\b(?:19|20)\d\d\b|\d/\d\d?/\d")
_DATED_ATTRIBUTION = re.compile(
    r"\n(?:--- )?(?:On|Am|Le|El|Em|Il|Op|Den|W dniu) (?=.*(?:\d:\d\d|@|\w at [\w-]+\.\w))"
    rf"(?:.{{0,160}}\n)??.{{0,160}}\b(?:{_WROTE})\b[^:\n]{{0,100}}:[ \t]*(?=\n)"
)
_SNIP = re.compile(r"\n[ \t]*[\[<(]+ ?(?:\.{3,}|…|(?i:snip)\w{0,3}) ?[\]>)]+[ \t]*(?=\n)")
_FROM = "From|Von|De|Da|Van|Od|Från|Fra|От"
_FIELD = (
    rf"[ \t]*\*?(?:{_FROM}|Sent|Gesendet|Envoyé|Enviado(?: el)?|Inviato|Verzonden|Wysłano"
    r"|Date|Datum|Data|Fecha|To|An|À|Para|A|Aan|Do|Cc|Subject|Betreff|Objet|Asunto|Oggetto|Temat"
    r"|Onderwerp|Reply-To|Отправлено|Кому|Тема)\s?:.*\n"
)
_ORIGINAL = re.compile(
    r"\n[ \t]*+(?=[-_=*BFVDOОS])"
    r"(?:(?:[-_=]{2,}+ ?(?i:original (?:message|appointment)|(?:begin |start of )?forwarded"
    r"|urspr.{1,2}ngliche nachricht|weitergeleitete nachricht|original-nachricht"
    r"|message d.origine|message transf|mensaje (?:original|reenviado)|mensagem original"
    r"|messaggio (?:originale|inoltrato)|oorspronkelijk bericht|wiadomość oryginalna)"
    rf"|Begin forwarded message:).*\n\s*(?:{_FIELD}(?:[^>\n].*\n)*)?"
    rf"|(?:[_-]{{10,}}+\s*)?\*?(?:{_FROM})\s?:.*\n(?:(?:.+\n)??{_FIELD}){{2,}}"
    rf"|(?:(?:Date|Subject):.*\n){{1,2}}From:.*@.*\n(?:{_FIELD})+)"
)
_MARK = re.compile(r"\s*>")
_NOTICE = re.compile(
    r"\n[ \t]*(?:\[\[[\w/ .-]+ deleted\]\]|\[Non-text portions.*|<#part.*"
    r"|-----BEGIN PGP SIGNED MESSAGE-----(?:\nHash:.*)?"
    r"|An? (?:HTML|non-text|embedded)[\w -]* was scrubbed\.\.\.(?:\n\w+: .*)*)[ \t]*(?=\n)"
)
_FOOTER = re.compile(
    r"\n(?=[-_=.*~+bYTCD])"
    r"(?:[-_=.*~+]{10,}+[ \t]*\n\s*+(?:.+\n)??"
    r"(?:(?:\S+ ){1,3}(?i:mailing list)(?! [a-z])|.{0,80}(?i:to unsubscribe|/listinfo))"
    r"|-+ next part -+|-----BEGIN PGP (?:SIGNATURE|MESSAGE|PUBLIC KEY)|begin [0-7]{3} \S+\nM"
    r"|(?:-- ?\n)?You received this message because|To unsubscribe(?: from|,|:| send| e-?mail)"
    r"|(?:CONFIDENTIALITY NOTICE|DISCLAIMER|Confidentiality Notice):"
    r"|This (?:e-?mail|message)(?: message)?,? \(?(?:and|including) (?:any|all) (?:files|attach))"
)
_SIGNATURE = re.compile(
    r"\n(?:-- \n|--[ \t\xa0]*\n(?=(?:\s*\S.*\n){0,12}+\s*\Z)"
    r"|(?:Sent from (?:my|Mail for|Yahoo|Outlook)|Get Outlook for) .{0,40}\n(?=[\s>]*\Z))"
)
_POSTSCRIPT = re.compile(r"\W*P\.? ?P?\.?S\b", re.IGNORECASE)
_PROSE = re.compile(r"(?:\b[a-z']+,? ){5}")
_VALEDICTION = re.compile(r"\s*\w+(?: \w+){0,2},\s*")
_NAME = re.compile(r"[ \t-]*[^\W\d_]+(?:[ -][^\W\d_]+){0,2}")
_WORD = re.compile(r"[^\W\d_]+")
_SIGNATURE_LINES = 10


def own_words(body: str, sender: str, keep: tuple[str, ...]) -> tuple[str, set[str]]:
    """What the sender wrote, and the kinds of text that were removed. `sender` is a name."""
    removed: set[str] = set()

    def without(called: str, pattern: re.Pattern[str], text: str, mark: str = "") -> str:
        text, times = pattern.subn(mark, text)
        if times:
            removed.add(called)
        return text

    def up_to(called: str, found: re.Match[str] | None, text: str) -> str:
        if found:
            removed.add(called)
        return text[: found.start() + 1] if found else text

    text = f"\n\n{body}\n"
    if "\n>From " in text:
        text = _ESCAPED_FROM.sub(r"\1From ", text)
    if "quotes" not in keep:
        # Each quotation shrinks to one line, ">", which shows the next rules where it stood.
        text = without(QUOTES, _QUOTED, text, "\n>")
        text = without(QUOTES, _QUOTED_BY_INITIALS, text, "\n>")
        if ("\n| " in text or "\n: " in text) and (bar := _FIRST_BAR.search(text)):
            text = without(QUOTES, _QUOTED_BY[bar[1]], text, "\n>")
        text = _SNIP.sub("\n>", text)
        text = _WRAPPED_QUOTE.sub("\n>", text)
        # Answers may stand between the lines of an original that is marked as quoted.
        unmarked = (each for each in _ORIGINAL.finditer(text) if not _MARK.match(text, each.end()))
        text = without(ATTRIBUTIONS, _ORIGINAL, up_to(FORWARDED, next(unmarked, None), text), "\n")
        if "\n>" in text:
            text = _without_attributions(text, removed)
            text = without(ATTRIBUTIONS, _DATED_ATTRIBUTION, text)
        else:  # with no marks to show where the original ends, the rest is taken for it
            text = up_to(FORWARDED, _DATED_ATTRIBUTION.search(text), text)
    text = up_to(FOOTERS, _FOOTER.search(text), text)
    text = without(FOOTERS, _NOTICE, text)
    if "signatures" not in keep:
        text = up_to(SIGNATURES, _SIGNATURE.search(text), text).rstrip()
        if (unsigned := _without_farewell(_without_name(text, sender))) != text:
            text = unsigned
            removed.add(SIGNATURES)
    return text.strip(), removed


def _without_attributions(text: str, removed: set[str]) -> str:
    """Drop each quotation's mark, and the line or two before it that say who wrote it."""
    *passages, last = text.split("\n>")
    for at, passage in enumerate(passages):
        lines = passage.rstrip().rsplit("\n", 3)
        ending = lines[-1][-200:]
        if not (ending.endswith((":", "：")) or " wr" in ending[-12:]) or not _INTRODUCES.search(
            ending
        ):
            continue
        for count in range(1, len(lines)):
            if _OPENS.match(lines[-count]) or not lines[-count].strip():
                break
        else:
            count = 1
        # Prose may end in "as the manual says:" too, but names no date or address.
        if not lines[-count].strip():
            count = 2 if count == 3 and len(lines[-1]) < 40 and _TRACE.search(lines[-2]) else 1
        if count == 1 and len(lines) > 2 and lines[-2].rstrip().endswith("<"):
            count = 2  # wrapped within the address
        said = " ".join(lines[-count:])
        if _TRACE.search(said) or (
            len(said.split()) <= 6 and re.search("wrote|writes|schrieb|crit", said)
        ):
            passages[at] = "\n".join(lines[:-count])
            removed.add(ATTRIBUTIONS)
    return "\n\n".join([*passages, last])


def _without_name(text: str, sender: str) -> str:
    """Cut at a last line that is the sender's name, or one that only an address follows."""
    name = _WORD.findall(sender.casefold())
    ending = text[-1500:].casefold()
    if not any(word in ending for word in name if len(word) > 1):
        return text
    lines = text.rsplit("\n", 2 * _SIGNATURE_LINES)
    cut, seen = len(lines), 0
    for at in range(len(lines) - 1, 0, -1):
        line = lines[at]
        if not line or line.isspace():
            continue
        seen += 1
        if seen > _SIGNATURE_LINES or _POSTSCRIPT.match(line) or _PROSE.search(line):
            break
        if _signs(line, name):
            cut = at
    if cut == len(lines):
        return text
    kept = "\n".join(lines[:cut]).rstrip(" \t\n-_=*~")
    before, _, closing = kept.rpartition("\n")
    if before.strip() and _VALEDICTION.fullmatch(closing):
        return before
    return kept if kept.strip() else text


def _without_farewell(text: str) -> str:
    """Drop "Regards," and a name after it, which may be one that the headers do not give."""
    before, _, name = text.rpartition("\n")
    if not (name.istitle() and _NAME.fullmatch(name)):
        return text
    before, _, closing = before.rstrip().rpartition("\n")
    return before if before.strip() and _VALEDICTION.fullmatch(closing) else text


def _signs(line: str, name: list[str]) -> bool:
    """Whether a line is part of `name`, perhaps after "Regards,", or starts with all of it."""
    line = line.casefold()
    if not any(word in line for word in name):
        return False
    words = _WORD.findall(line)
    if len(words) <= 4 and line.rstrip()[-1] not in ",:?)":
        signed = _WORD.findall(line.rpartition(",")[2])
        if any(len(word) > 1 for word in signed) and all(w in name or len(w) == 1 for w in signed):
            return True
    start = [word for word in words[:4] if len(word) > 1][:3]
    return len({word for word in start if word in name}) > 1 and not line.rstrip().endswith(
        (".", "?")
    )
