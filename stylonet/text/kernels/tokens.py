"""Splits UTF-8 bytes into tokens, without making a Python string of any."""

import numpy as np
from numba import int64, uintp
from numpy.typing import NDArray

from stylonet._core.jit import inner, kernel

# A character's role, in the low bits of its table entry. Its folded code point is in the high bits.
UNSEEN, SEPARATOR, LETTER, MARK, IGNORED, ALONE = range(6)
ROLE = 7
MAY_COMPOSE = 8  # NFC might change this character
BRACKET = 16  # it may stand within a word
BY_NEIGHBOURS = 32  # what it counts as depends on them
LIGATURE = 64  # it stands for several letters
FOLDED_SHIFT = 8

SPACE = 32
PADDING = 8  # spare bytes after a stream, so that any token can be read eight bytes at a time
TEXT_BREAK = 0xFF  # never occurs in UTF-8
DONE, NEEDS_NFC, NEEDS_NEIGHBOURS = -1, -2, -3


@inner()
def _character(data: NDArray[np.uint8], at: int) -> tuple[int, int]:
    """The code point at `at`, and its bytes. A break between texts is a space."""
    lead = int64(data[uintp(at)])
    lead = SPACE if lead == TEXT_BREAK else lead
    width = 1 + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0)
    code = lead if width == 1 else lead & (0x7F >> width)
    for step in range(1, width):
        code = code << 6 | (data[uintp(at + step)] & 0x3F)
    return code, width


@kernel()
def split_tokens(
    data: NDArray[np.uint8],
    plain: NDArray[np.uint8],
    table: NDArray[np.uint32],
    ligatures: NDArray[np.uint32],
    is_nfc: bool,
    is_regular: bool,
    stream: NDArray[np.uint8],
    bounds: NDArray[np.uint32],
    offsets: NDArray[np.uint32],
    firsts: NDArray[np.int64],
) -> tuple[int, int]:
    """Write the folded tokens to `stream`, each with one space after it.

    Token t is ``stream[bounds[t] : bounds[t + 1] - 1]``. Unless `offsets` is empty, its row t gets
    the token's first and one-past-last character in the text. Where `data` holds several texts
    with TEXT_BREAK between them, `firsts` gets the first token of each. `plain` maps an ASCII
    letter to its folded self, a separator to a space, and any other byte to 0. A ligature's row
    of `ligatures` has its letters after the first, and then zeros.

    Returns the number of tokens, and DONE, what the text needs first, or a code point that `table`
    lacks.
    """
    locate = len(offsets) > 0
    n_tokens = written = at = continuations = n_breaks = 0
    inside = 0  # a token is open
    alone = False  # only marks may join it
    bounds[0] = 0
    while at < len(data):
        while at < len(data) and not alone:
            # No branch depends on the letters, since word ends cannot be predicted.
            byte = plain[data[uintp(at)]]
            if byte == 0:
                break
            if locate:
                offsets[n_tokens, inside] = at - continuations
            letter = int64(byte != SPACE)
            stream[uintp(written)] = byte
            written += letter | inside
            bounds[uintp(n_tokens + 1)] = written
            n_tokens += inside & ~letter
            inside = letter
            at += 1
        if at == len(data):
            break

        is_break = data[uintp(at)] == TEXT_BREAK
        code, width = _character(data, at)
        entry = int64(table[uintp(code)])
        role = entry & ROLE
        if role == UNSEEN:
            return 0, code
        if entry & MAY_COMPOSE and not is_nfc:
            return 0, NEEDS_NFC
        if entry & (BY_NEIGHBOURS | BRACKET) and not is_regular:
            if entry & BY_NEIGHBOURS:
                return 0, NEEDS_NEIGHBOURS
            ahead = at + width
            while inside and ahead < len(data):
                after, step = _character(data, ahead)
                if table[after] & ROLE == UNSEEN:
                    return 0, after
                if table[after] & ROLE == LETTER:
                    return 0, NEEDS_NEIGHBOURS
                ahead = ahead + step if table[after] & BRACKET else len(data)
        if inside and (role in (SEPARATOR, ALONE) or (alone and role == LETTER)):
            if locate:
                offsets[n_tokens, 1] = at - continuations
            stream[written] = SPACE
            written += 1
            n_tokens += 1
            bounds[n_tokens] = written
            inside, alone = 0, False
        if role != SEPARATOR and role != IGNORED:
            if not inside:
                if locate:
                    offsets[n_tokens, 0] = at - continuations
                inside, alone = 1, role == ALONE
            folded, n_letters = entry >> FOLDED_SHIFT, 0
            while True:
                tail = (folded >= 0x80) + (folded >= 0x800) + (folded >= 0x10000)
                stream[uintp(written)] = (0xFF80 >> tail if tail else 0) | folded >> 6 * tail
                for step in range(1, tail + 1):
                    stream[uintp(written + step)] = 0x80 | (folded >> 6 * (tail - step) & 0x3F)
                written += tail + 1
                if not entry & LIGATURE or not ligatures[code, n_letters]:
                    break
                folded = int64(ligatures[code, n_letters])
                n_letters += 1
        if is_break:
            n_breaks += 1
            firsts[n_breaks] = n_tokens
        at += width
        continuations += width - 1
    if inside:
        if locate:
            offsets[n_tokens, 1] = at - continuations
        stream[written] = SPACE
        n_tokens += 1
        bounds[n_tokens] = written + 1
    return n_tokens, DONE


@kernel()
def spelled_out(
    ids: NDArray[np.int32], source: NDArray[np.uint8], firsts: NDArray[np.int64]
) -> tuple[NDArray[np.uint8], NDArray[np.uint32]]:
    """The stream and bounds of `ids`, where id i is ``source[firsts[i] : firsts[i + 1]]``."""
    bounds = np.zeros(len(ids) + 1, np.uint32)
    for at, each in enumerate(ids):
        bounds[at + 1] = bounds[at] + firsts[each + 1] - firsts[each]
    stream, written = np.zeros(bounds[-1] + PADDING, np.uint8), 0
    for each in ids:
        for at in range(firsts[each], firsts[each + 1]):
            stream[uintp(written)] = source[uintp(at)]
            written += 1
    return stream, bounds
