"""Turns a file into sheets of rows, within the limits on its size."""

import csv
import io
import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.email_addresses import is_email_address
from accounts.refusal import Refusal
from lobby import text_files
from lobby.roster import cells, headings, workbook
from lobby.site import uploads

MAX_ROWS = 10_000
MAX_COLUMNS = 200
# The header is looked for in this many rows that are not empty.
TOP_ROWS = 30
WORKBOOK_TIMEOUT_SECONDS = 15
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
OTHER_SIGNATURES = (
    b"%PDF",
    b"{\\rtf",
    b"<?xml",
    b"<!DOCTYPE",
    b"<html",
    b"\x89PNG",
    b"\xff\xd8\xff",
)
SEPARATORS = ",;\t|，；:"


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return "" if column is None or column >= len(self.cells) else self.cells[column]


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[Row]
    """Those that are not empty."""


def unreadable(message: str) -> Refusal:
    return Refusal.invalid("file", message)


def read(content: bytes) -> list[Sheet]:
    """Return the sheets that have anything in them. A text file is one sheet without a name."""
    if len(content) > uploads.MAX_UPLOAD_BYTES:
        raise unreadable(str(uploads.TOO_LARGE))
    is_workbook = content.startswith(WORKBOOK_SIGNATURES)
    found = _read_workbook(content) if is_workbook else [("", _read_text(_decode(content)))]
    sheets, room = [], MAX_ROWS + TOP_ROWS
    for name, records in found:
        cleaned = (_row(number, record) for number, record in records)
        rows = list(islice((row for row in cleaned if any(row.cells)), room + 1))
        room -= len(rows)
        if room < 0:
            raise too_many_rows()
        if rows:
            sheets.append(Sheet(cells.clean(name), rows))
    if not sheets:
        raise unreadable(_("This file is empty."))
    return sheets


def too_many_rows() -> Refusal:
    message = _("A list can have at most %(limit)d rows. Split it into several files.")
    return unreadable(message % {"limit": MAX_ROWS})


def _row(number: int, record: list[str]) -> Row:
    return Row(number, [cells.clean(cell) for cell in record[:MAX_COLUMNS]])


def _not_a_list() -> Refusal:
    return unreadable(_("This file cannot be read. Save the list as CSV, xlsx or ods."))


def _read_workbook(content: bytes) -> list[tuple[str, Iterator[tuple[int, list[str]]]]]:
    with suppress(subprocess.TimeoutExpired):
        done = subprocess.run(
            [sys.executable, "-P", workbook.__file__],
            input=content,
            capture_output=True,
            timeout=WORKBOOK_TIMEOUT_SECONDS,
        )
        if done.returncode == 0:
            return [(name, iter(rows)) for name, rows in json.loads(done.stdout)]
        if done.returncode == workbook.UNREADABLE:
            raise _not_a_list()
        if done.returncode == workbook.HAS_PASSWORD:
            raise unreadable(_("This spreadsheet has a password. Save a copy without one."))
    raise unreadable(
        _(
            "This spreadsheet is too large, or has cells far outside the list. "
            "Copy the list into a new spreadsheet, or save it as CSV."
        )
    )


def _decode(content: bytes) -> str:
    if content.startswith(OTHER_SIGNATURES):
        raise _not_a_list()
    if (text := text_files.decode(content)) is None:
        raise unreadable(
            _("The letters in this file cannot be read. Save it as “CSV UTF-8”, xlsx or ods.")
        )
    return text.rstrip("\x1a")


def _read_text(text: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text, newline=None).readlines()
    sample = [line[:5000] for line in islice(filter(str.strip, lines), 4 * TOP_ROWS)]
    separator = max(SEPARATORS, key=lambda each: _fit(sample, each))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number, start = 1, 0
    try:
        for record in reader:
            if reader.line_num - start > 1:
                # A quotation mark that is left open would hide the rows after it in one cell.
                own = lines[start : reader.line_num]
                next(csv.reader(own, delimiter=separator, skipinitialspace=True, strict=True))
            if any(record):
                yield number, record
            number, start = number + 1, reader.line_num
    except csv.Error:
        message = _("Row %(row)d has a quotation mark that is not closed, or a very long cell.")
        raise unreadable(message % {"row": number}) from None


def _fit(lines: list[str], separator: str) -> tuple[int, ...]:
    """Score a separator by the headings and addresses that it sets apart, then by even rows."""
    rows = [
        _row(0, next(csv.reader([line], delimiter=separator, skipinitialspace=True))).cells
        for line in lines
    ]
    counts = [len(headings.find(row)) for row in rows[:TOP_ROWS]]
    named = max(counts, default=0)
    addresses = sum(is_email_address(cell.removeprefix("mailto:")) for row in rows for cell in row)
    if not named:
        return 0, addresses, 0, sum(len(row) > 1 for row in rows)
    width = len(rows[counts.index(named)])
    return named, addresses, sum(counts), sum(len(row) == width for row in rows)
