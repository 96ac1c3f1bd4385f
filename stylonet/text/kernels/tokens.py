"""Splits UTF-8 bytes into tokens, without making a Python string of any."""

import numpy as np
from numba import int64, uintp
from numpy.typing import NDArray

from stylonet._core.jit import kernel

# A character's role, in the low bits of its table entry. Its folded code point is in the high bits.
UNSEEN, SEPARATOR, LETTER, MARK, IGNORED, ALONE = range(6)
ROLE = 7
MAY_COMPOSE = 8  # NFC might change this character
FOLDED_SHIFT = 8

SPACE = 32
PADDING = 8  # spare bytes after a stream, so that any token can be read eight bytes at a time
TEXT_BREAK = 0xFF  # never occurs in UTF-8
DONE, NEEDS_NFC = -1, -2


@kernel()
def split_tokens(
    data: NDArray[np.uint8],
    plain: NDArray[np.uint8],
    table: NDArray[np.uint32],
    is_nfc: bool,
    stream: NDArray[np.uint8],
    bounds: NDArray[np.uint32],
    offsets: NDArray[np.uint32],
    firsts: NDArray[np.int64],
) -> tuple[int, int]:
    """Write the folded tokens to `stream`, each with one space after it.

    Token t is ``stream[bounds[t] : bounds[t + 1] - 1]``. Unless `offsets` is empty, its row t gets
    the token's first and one-past-last character in the text. Where `data` holds several texts
    with TEXT_BREAK between them, `firsts` gets the first token of each. `plain` maps an ASCII
    letter to its folded self, a separator to a space, and any other byte to 0.

    Returns the number of tokens, and DONE, NEEDS_NFC or a code point that `table` lacks.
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

        lead = int64(data[uintp(at)])
        is_break = lead == TEXT_BREAK
        lead = SPACE if is_break else lead
        width = 1 + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0)
        code = lead if width == 1 else lead & (0x7F >> width)
        for step in range(1, width):
            code = code << 6 | (data[uintp(at + step)] & 0x3F)
        entry = int64(table[uintp(code)])
        role = entry & ROLE
        if role == UNSEEN:
            return 0, code
        if entry & MAY_COMPOSE and not is_nfc:
            return 0, NEEDS_NFC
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
            code = entry >> FOLDED_SHIFT
            tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000)
            stream[uintp(written)] = (0xFF80 >> tail if tail else 0) | code >> 6 * tail
            for step in range(1, tail + 1):
                stream[uintp(written + step)] = 0x80 | (code >> 6 * (tail - step) & 0x3F)
            written += tail + 1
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
