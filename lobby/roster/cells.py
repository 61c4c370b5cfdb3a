"""What one cell holds: text, email addresses, or both."""

import re
import unicodedata

import regex

from accounts.email_addresses import is_email_address

MAX_LENGTH = 400

_INVISIBLE = regex.compile(r"[\p{Cf}\p{Cs}]")
_SPACES = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_AROUND_ADDRESS = re.compile(r'(?i)mailto:|[\s<>()\[\],;"，；、（）]')


def clean(text: str) -> str:
    """Return a cell as it looks: without what is invisible, and with single, ordinary spaces."""
    if not text:
        return text
    spaced = _SPACES.sub(" ", _INVISIBLE.sub("", text)).strip()[:MAX_LENGTH]
    return unicodedata.normalize("NFC", spaced)


def split_addresses(cell: str) -> tuple[list[str], str]:
    """Return the addresses in a cell such as `Ann <ann@example.org>`, and the rest of its text."""
    rest = cell.replace("＠", "@")
    if "@" not in rest:
        return [], cell
    if is_email_address(rest):
        return [rest], ""
    found: dict[str, str] = {}
    for word in _AROUND_ADDRESS.split(rest):
        address = word.partition("?subject=")[0].strip("'").rstrip(".")
        if is_email_address(address):
            found.setdefault(address.lower(), address)
            rest = rest.replace(word, "", 1)
    if not found:
        return [], cell
    rest = re.sub(r"(?i)mailto:", "", rest)
    return [*found.values()], clean(re.sub(r'[<>"]|[(\[（] *[)\]）]', " ", rest)).strip(" ,;:")
