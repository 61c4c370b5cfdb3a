"""A deck that was saved from a spreadsheet: a card to a row, among any other columns."""

import csv
import re
from collections.abc import Sequence

from games.skirmish import card_names, deck_lines
from games.skirmish.deck_lines import COUNT_WORDS, NAME_WORDS, NUMBER, TIMES, Entry

DELIMITERS = "\t|;,"
MAX_COLUMNS = 40
MIN_NUMBERED_ROWS = 3

_COUNT = re.compile(rf"{TIMES}? ?({NUMBER}) ?{TIMES}?", re.I)


class UnclearCount(Exception):
    """A row has several numbers, and nothing says which of them is the count."""


class Table:
    """Reads rows in order, since a row of headings says how to read those below it."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._count_column: int | None = None
        self._name_column: int | None = None
        self._has_row_numbers = _has_row_numbers([_cells(line) for line in lines])

    @property
    def knows_columns(self) -> bool:
        return self._count_column is not None

    def take_headings(self, line: str) -> bool:
        """Returns whether the line is about the table, rather than one of its rows."""
        if re.fullmatch(r"\W*sep=.\W*", line, re.I | re.S):
            return True
        cells = _cells(line)
        if any(_COUNT.fullmatch(cell) or deck_lines.entry(cell).card for cell in cells):
            return False
        count, name = _column(cells, COUNT_WORDS), _column(cells, NAME_WORDS)
        if count is None and name is None:
            return False
        self._count_column, self._name_column = count, name
        return True

    def entry(self, line: str) -> Entry | None:
        """None if the line is no row of a table. Raises `UnclearCount`."""
        cells = dict(enumerate(_cells(line)))
        if self._has_row_numbers and self._count_column != 0 and cells.get(0, "").isdecimal():
            del cells[0]
        numbers = {at: found[1] for at, cell in cells.items() if (found := _COUNT.fullmatch(cell))}
        texts = {
            at: deck_lines.entry(cell)
            for at, cell in cells.items()
            if at not in numbers and card_names.key(cell)
        }
        if not texts:
            return None
        name_at = self._name_at(texts)
        written, name = texts[name_at], cells[name_at]
        if self._count_column is not None and self._count_column != name_at:
            counted = numbers.get(self._count_column) or cells.get(self._count_column)
            return Entry(counted, name) if counted else written
        names_several = len({text.card for text in texts.values()} - {None}) > 1
        if names_several and (len(numbers) != 1 or "|" in line):
            return None
        if not numbers or (written.card and written.name != name):
            return written if numbers or "\t" in line or self._name_column is not None else None
        return Entry(_count_among(numbers, name_at), name)

    def _name_at(self, texts: dict[int, Entry]) -> int:
        if self._name_column in texts:
            return self._name_column
        exact = (at for at, text in texts.items() if text.card)
        return next(exact, min(texts))


def _cells(line: str) -> list[str]:
    """Empty for a line without a delimiter."""
    for delimiter in DELIMITERS:
        cells = next(csv.reader([line.replace("\0", "")], delimiter=delimiter), [])
        if len(cells) > 1:
            return [deck_lines.tidy(cell) for cell in cells[:MAX_COLUMNS]]
    return []


def _column(cells: list[str], headings: str) -> int | None:
    found = (at for at, cell in enumerate(cells) if re.fullmatch(rf"(?:{headings})s?", cell, re.I))
    return next(found, None)


def _has_row_numbers(rows: list[list[str]]) -> bool:
    """Whether the first column counts the rows, and each row has another number besides."""
    numbered = [row for row in rows if row and row[0].isdecimal()]
    firsts = [row[0] for row in numbered]
    return (
        len(firsts) >= MIN_NUMBERED_ROWS
        and any(firsts == [str(n) for n in range(start, start + len(firsts))] for start in (0, 1))
        and all(any(_COUNT.fullmatch(cell) for cell in row[1:]) for row in numbered)
    )


def _count_among(numbers: dict[int, str], name_at: int) -> str:
    """The number that stands beside the name, or else the only one."""
    if count := numbers.get(name_at - 1) or numbers.get(name_at + 1):
        return count
    if len(set(numbers.values())) > 1:
        raise UnclearCount
    return next(iter(numbers.values()))
