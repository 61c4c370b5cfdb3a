"""Decks as files: decoding what editors save, and offering a download."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.refusal import Refusal
from games.skirmish import deck_text
from lobby import text_files
from lobby.decks import library

MAX_BYTES = 32 * 1024
WRITERS = {"txt": deck_text.as_lines, "cg": deck_text.as_one_line}

NOT_TEXT = gettext_noop("This file is not plain text. Choose a .txt or .cg file.")
_OTHER_FORMATS = (
    ((b"\x7fELF", b"\x1f\x8b"), NOT_TEXT),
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
    if (text := text_files.decode(content)) is None:
        raise Refusal.invalid("file", _(NOT_TEXT))
    return text


def download(name: str, text: str, form: str) -> HttpResponse:
    if form not in WRITERS:
        raise Refusal.invalid("form", _("A deck is exported as txt or cg."))
    stem = re.sub(r'[\\/:*?"<>|]', "_", library.checked_name(name)).strip(". ") or "deck"
    return HttpResponse(
        WRITERS[form](library.read(text).cards),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{stem}.{form}")},
    )
