"""CSV files that a spreadsheet opens correctly, and in which text stays text."""

import csv
import re
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils import formats
from django.utils.http import content_disposition_header
from django.utils.translation import get_language

# Excel splits a CSV file at the list separator of the computer's region.
SEPARATORS = {"ru": ";"}
# What a spreadsheet would take for a formula, a number or a date.
_NOT_KEPT_AS_TEXT = re.compile(r"'*(?:[=+\-@＝＋－＠]|\d[\deE -]*$)")


def download(file_name: str, rows: Iterable[Sequence[object]]) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, file_name) or ""
    # Without this mark, Excel reads the file in the computer's legacy code page.
    response.write("\N{BYTE ORDER MARK}")
    separator = SEPARATORS.get(get_language() or "", ",")
    writer = csv.writer(response, delimiter=separator, quoting=csv.QUOTE_ALL)
    writer.writerows(map(_cell, row) for row in rows)
    return response


def as_text(value: str) -> str:
    """Put an apostrophe before a value that a spreadsheet would otherwise compute."""
    return f"'{value}" if _NOT_KEPT_AS_TEXT.match(value) else value


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    return cell[1:] if cell.startswith("'") and _NOT_KEPT_AS_TEXT.match(cell) else cell


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.10g}".replace(".", formats.get_format("DECIMAL_SEPARATOR"))
    return as_text(value) if isinstance(value, str) else value
