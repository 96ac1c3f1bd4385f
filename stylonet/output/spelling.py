"""What a result says of the spellings that were evened out."""

from collections.abc import Iterator

from stylonet._core.errors import counted
from stylonet.text.spelling.model import FILE_NAME, Spelling

_N_EXAMPLES = 3


def spelling_notes(spelling: Spelling | None) -> Iterator[str]:
    """One note, if any word is not counted as it is written."""
    if spelling is None:
        return
    done = list(_typography(spelling))
    if spelling.words:
        rows = list(zip(*spelling.table().values(), strict=True))[:_N_EXAMPLES]
        examples = ", ".join(f"{variant} with {word}" for variant, word, _ in rows)
        done.append(f"joined {_variants(spelling)} such as {examples}")
    advice = " To count words as written, give --spelling keep."
    if spelling.words:
        advice = (
            f" To change that, edit {FILE_NAME} and give it to --spelling, or give --spelling keep."
        )
    yield f"Spelling: {'; '.join(done)}.{'' if spelling.source else advice}"


def spelling_methods(spelling: Spelling | None) -> Iterator[str]:
    """The sentences for a methods paragraph."""
    if spelling is None:
        return
    if done := list(_typography(spelling)):
        yield f"Before counting, we {'; '.join(done)}."
    if spelling.words:
        found = (
            ""
            if spelling.source
            else " They were found in the corpus itself, as pairs of words that differ by a "
            "recurring change of letters, occur in like contexts, and are used by different texts."
        )
        yield f"We counted {_variants(spelling)} as the words that {FILE_NAME} gives.{found}"


def _variants(spelling: Spelling) -> str:
    share = sum(spelling.counts.values()) / max(spelling.n_words, 1)
    source = f" from {spelling.source}" if spelling.source else ""
    return f"{counted(len(spelling.words), 'variant spelling')}{source}, {share:.1%} of all words,"


def _typography(spelling: Spelling) -> Iterator[str]:
    if spelling.hyphenation:
        yield "mended the words that line ends broke"
    if spelling.letters.unmarked:
        yield "ignored vowel marks or accents that only some texts have"
    if spelling.letters.turkish:
        yield "read I as the capital of ı, as in Turkish"
