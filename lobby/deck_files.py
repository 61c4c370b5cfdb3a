"""Decks as files: decoding what editors save, and offering a download."""

import codecs
import re
from contextlib import suppress

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.skirmish import deck_text
from gameservers.refusal import Refusal
from lobby import decks

MAX_BYTES = 32 * 1024
WRITERS = {"txt": deck_text.as_lines, "cg": deck_text.as_one_line}

# The mark of UTF-32 begins with that of UTF-16, so it comes first.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_OTHER_FORMATS = (
    ((b"%PDF",), gettext_noop("This file is a PDF. Copy the cards from it and paste them.")),
    (
        (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"RIFF", b"II*\0", b"MM\0*"),
        gettext_noop("This file is an image. Type the cards, or choose a text file."),
    ),
    (
        (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf"),
        gettext_noop(
            "This file is a Word document, a spreadsheet or an archive. "
            "Save it as plain text, or paste the cards."
        ),
    ),
)


def decode(content: bytes) -> str:
    for signatures, message in _OTHER_FORMATS:
        if content.startswith(signatures):
            raise Refusal.invalid("file", _(message))
    if len(content) > MAX_BYTES:
        message = _("A deck’s file has %(max)d KB at most.") % {"max": MAX_BYTES // 1024}
        raise Refusal.invalid("file", message)
    for encoding in _likely_encodings(content):
        with suppress(UnicodeDecodeError):
            text = content.decode(encoding)
            if not re.search(r"[\0-\x08\x0e-\x19]", text):
                return text
    raise Refusal.invalid("file", _("This file is not plain text. Choose a .txt or .cg file."))


def _likely_encodings(content: bytes) -> list[str]:
    for marks, encoding in _MARKS:
        if content.startswith(marks):
            return [encoding]
    # Without a mark, UTF-16 shows in the zero half of each Latin letter.
    even, odd = content[::2].count(0), content[1::2].count(0)
    if max(even, odd) > len(content) / 4:
        return ["utf-16-be" if even > odd else "utf-16-le"]
    return ["utf-8-sig", "cp1252"]


def download(name: str, text: str, form: str) -> HttpResponse:
    if form not in WRITERS:
        raise Refusal.invalid("form", _("A deck is exported as txt or cg."))
    stem = re.sub(r'[\\/:*?"<>|]', "_", decks.checked_name(name)).strip(". ") or "deck"
    return HttpResponse(
        WRITERS[form](decks.read(text).cards),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{stem}.{form}")},
    )
