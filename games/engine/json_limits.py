"""Measures JSON from outside before it is decoded.

A limit on size is not enough. `[]` takes two bytes to send and about sixty to hold, and a decoder
blocks every other thread until it has finished.
"""

from array import array
from collections.abc import Iterator
from itertools import accumulate

MAX_DEPTH = 64
MAX_RECORD_VALUES = 5_000_000

CHUNK_BYTES = 64 * 1024

_NOT_PUNCTUATION = bytes(set(range(256)) - set(b'[]{},"'))
# As signed bytes, +1 for an opening bracket and -1 for a closing one.
_DEPTH_CHANGES = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")


class TooComplex(ValueError):
    """The message names the limit that was passed."""


def check(data: bytes | memoryview, max_values: int) -> None:
    """Raise `TooComplex` if the UTF-8 text is nested too deeply or has too many values.

    Values are counted as commas and opening brackets, which is exact except that an empty list or
    object counts twice. Whether the text is JSON at all is left to the decoder.
    """
    depth = values = 0
    for punctuation in _punctuation(data):
        changes = punctuation.translate(_DEPTH_CHANGES, delete=b",")
        opened, closed = changes.count(b"\x01"), changes.count(b"\xff")
        values += len(punctuation) - closed
        if values > max_values:
            raise TooComplex(f"JSON may hold at most {max_values:,} values.")
        if max(accumulate(array("b", changes), initial=depth)) > MAX_DEPTH:
            raise TooComplex(f"JSON may be nested at most {MAX_DEPTH} deep.")
        depth += opened - closed


def _punctuation(data: bytes | memoryview) -> Iterator[bytes]:
    """The brackets and commas outside strings, in chunks so that other threads run in between."""
    in_string, open_escape = False, b""
    for start in range(0, len(data), CHUNK_BYTES):
        chunk = (open_escape + data[start : start + CHUNK_BYTES]).replace(b"\\\\", b"")
        open_escape = b"\\" if chunk.endswith(b"\\") else b""
        marks = chunk.replace(b'\\"', b"").translate(None, delete=_NOT_PUNCTUATION)
        # Two quotes in a row change nothing, and dropping them leaves little to split.
        pieces = marks.replace(b'""', b"").split(b'"')
        yield b"".join(pieces[in_string::2])
        in_string ^= len(pieces) % 2 == 0
