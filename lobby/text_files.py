"""Decodes a text file that someone has uploaded."""

import re

import charset_normalizer
from django.utils.translation import get_language

UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_32")
# A short file does not show which legacy code page it is in, so the reader's language decides.
# Chinese in GBK would pass for Korean in big-endian UTF-16 that has no BOM.
OTHER_ENCODINGS = {
    "en": ("cp1252", "utf_16_be"),
    "ru": ("cp1251", "utf_16_be"),
    "zh-hans": ("gb18030",),
}
# The library's usual 0.2 takes some short Russian lists for noise.
MAX_CHAOS = 0.5


def decode(content: bytes) -> str | None:
    """Return None for a file that is not text, or not in an encoding of the reader's language."""
    encodings = [*UNICODE, *OTHER_ENCODINGS.get(get_language() or "", OTHER_ENCODINGS["en"])]
    found = charset_normalizer.from_bytes(content, cp_isolation=encodings, threshold=MAX_CHAOS)
    decoded = found.best()
    if decoded is None or re.search(r"[\0-\x08\x0e-\x19]", str(decoded)):
        return None
    return str(decoded)
