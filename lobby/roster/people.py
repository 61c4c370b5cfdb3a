"""Makes a person of each row of a list."""

import hashlib
import re
from dataclasses import dataclass, field
from functools import cached_property

import regex
from django.utils.translation import gettext as _

from accounts import names
from accounts.email_addresses import is_email_address
from accounts.models import User
from lobby import spreadsheets
from lobby.roster import cells, columns, files, headings
from lobby.roster.columns import Columns
from lobby.roster.files import Row, Sheet
from lobby.roster.headings import Role

MAX_NAME_LENGTH = 100

_NOTHING = re.compile(r"(?i)[\W_]*|#?n/?a|none|null|no|no e-?mail|unknown|нет|нет почты|无|没有")
_RULE = re.compile(r"[\W_]+")
_REMARK = re.compile(
    r"(?i)#\s|(?:(?:grand |sub)?total|итого|всего)(?:\s*[:\d(]|$| members)"
    r"|合计|总计|共\s*\d|\d+ (?:members|people|rows|records)"
)
_SURNAME_FIRST = re.compile(r"(?i)([^,，]+)[,，] ?(?!(?:jr|sr|ii|iii|iv|phd|md)\.?$)([^,，]+)")
_HAN = regex.compile(r"\p{Han}+")
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")


def name_key(name: str) -> str:
    """Equal for one name in any case, accents, punctuation and order of words."""
    folded = re.sub(r"['’‘`]", "", names.sort_key(name))
    return " ".join(sorted(_WORD.findall(folded))) or folded


@dataclass(frozen=True)
class Person:
    place: str
    """Where they are in the file, such as "Row 7"."""
    name: str
    nickname: str = ""
    email: str = ""
    problem: str = ""
    """Why the row cannot be used, if it cannot."""
    other_cells: str = ""
    """A digest of the rest of the row, which tells a repeated row from a namesake."""

    @property
    def wanted_name(self) -> str:
        return self.nickname or self.name

    @cached_property
    def keys(self) -> tuple[str, str]:
        return name_key(self.name), name_key(self.nickname)

    @cached_property
    def fingerprint(self) -> str:
        return _digest(*self.keys, self.email.lower())


@dataclass
class MemberList:
    people: list[Person] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Sentences about how the file was read."""


def read(content: bytes) -> MemberList:
    """Raises a Refusal if the file as a whole cannot be used."""
    sheets = files.read(content)
    likeness = [_likeness(sheet) for sheet in sheets]
    best, found = max(likeness), MemberList()
    for sheet, own in zip(sheets, likeness, strict=True):
        if own == best:
            _read_sheet(sheet, sheet.name if len(sheets) > 1 else "", found)
        else:
            note = _("The sheet “%(sheet)s” is left out, as it lacks headings or email addresses.")
            found.notes.append(note % {"sheet": sheet.name})
    if not found.people:
        raise files.unreadable(_("This file has headings, but nobody is listed below them."))
    if len(found.people) > files.MAX_ROWS:
        raise files.too_many_rows()
    return found


def _likeness(sheet: Sheet) -> tuple[bool, bool]:
    """How much a sheet looks like a list of members."""
    has_addresses = any("@" in cell for row in sheet.rows for cell in row.cells)
    return columns.find_header(sheet.rows) is not None, has_addresses


def _read_sheet(sheet: Sheet, label: str, found: MemberList) -> None:
    def place(row: Row) -> str:
        text = _("Row %(row)d of “%(sheet)s”") if label else _("Row %(row)d")
        return text % {"row": row.number, "sheet": label}

    for header, body in _tables(sheet.rows):
        if not body:
            continue
        layout = columns.find(header, body, place(header or body[0]))
        note = f"{label}: {layout.describe()}" if label else layout.describe()
        if note not in found.notes:
            found.notes.append(note)
        # Without a header, nothing marks where a title ends and the list begins.
        may_be_title = header is None and bool(layout.addresses)
        for row in body:
            has_address = any("@" in cell for cell in row.cells)
            may_be_title = may_be_title and not has_address and sum(map(bool, row.cells)) == 1
            first = next(filter(None, row.cells))
            if not has_address and (_REMARK.match(first) or _RULE.fullmatch("".join(row.cells))):
                note = _("%(place)s is left out, as it is a total or a remark.")
                found.notes.append(note % {"place": place(row)})
            elif may_be_title:
                problem = _("This could be a title or a person. Put headings above the list.")
                found.people.append(Person(place(row), first, problem=problem))
            else:
                found.people.append(_person(row, layout, place(row)))


def _tables(rows: list[Row]) -> list[tuple[Row | None, list[Row]]]:
    """Split a sheet at each header, since sections may repeat it or bring their own."""
    header = columns.find_header(rows)
    if header is None:
        return [(None, rows)]
    tables: list[tuple[Row | None, list[Row]]] = [(header, [])]
    current = headings.find(header.cells)
    for row in rows[rows.index(header) + 1 :]:
        own = headings.find(row.cells)
        # A person may have "Member" or "Email" in a cell, but not in place of their name.
        names = {found[0] for role, found in current.items() if role != Role.EMAIL}
        is_person = any(row.cell(at) and not headings.find([row.cell(at)]) for at in names)
        if (own == current or len(own) > 1) and not is_person:
            tables.append((row, []))
            current = own
        else:
            tables[-1][1].append(row)
    return tables


def _person(row: Row, layout: Columns, place: str) -> Person:
    parts = {
        role: cells.split_addresses(spreadsheets.from_text(row.cell(column)))[1]
        for role, column in layout.names.items()
    }
    email, beside, problem = _address(row, layout)
    nickname = parts.get(Role.NICKNAME, "")
    nickname = "" if _NOTHING.fullmatch(nickname) else nickname
    name = _full_name(parts) or ("" if nickname else _given_name_first(beside))
    if len(name) > MAX_NAME_LENGTH or len(nickname) > MAX_NAME_LENGTH:
        problem = _("This is too long to be a name.")
    elif re.fullmatch(r"#[A-Z/0]+[!?]?", name):
        problem = _("The name is a spreadsheet’s error message.")
    used = {*layout.names.values(), *layout.addresses}
    rest = (cell for column, cell in enumerate(row.cells) if cell and column not in used)
    name, nickname = (name, nickname) if name else (nickname, "")
    return Person(place, name, nickname, email, problem, _digest(*rest)[:16])


def _full_name(parts: dict[Role, str]) -> str:
    whole, first, last = (
        parts.get(role, "") for role in (Role.NAME, Role.FIRST_NAME, Role.LAST_NAME)
    )
    if not (first and last):
        # Beside a column of surnames, "Name" may mean the first name, and the other way round.
        if not whole or set(name_key(first or last).split()) <= set(name_key(whole).split()):
            return _given_name_first(whole or first or last)
        first, last = first or whole, last or whole
    if _HAN.fullmatch(last + first):
        return first if len(first) > 2 and first.startswith(last) else last + first
    return f"{first} {last}"


def _given_name_first(name: str) -> str:
    if not (match := _SURNAME_FIRST.fullmatch(name)):
        return name
    last, first = match[1].strip(), match[2]
    return last + first if _HAN.fullmatch(last + first) else f"{first} {last}"


def _address(row: Row, layout: Columns) -> tuple[str, str, str]:
    """Return a row's address, the text that was beside it, and what is wrong with it."""
    for column in (*layout.addresses, *layout.names.values()):
        cell = spreadsheets.from_text(row.cell(column))
        found, beside = cells.split_addresses(cell)
        if len(found) > 1:
            return "", beside, _("“%(cell)s” holds several addresses. Keep one.") % {"cell": cell}
        # In "ann smith@example.org", the space is more likely a slip than the end of a name.
        is_split = bool(layout.names) and column not in layout.names.values() and beside
        if found and "@" not in beside and not (is_split and cell == f"{beside} {found[0]}"):
            return User.objects.normalize_email(found[0]), beside, ""
        if column in layout.addresses and not _NOTHING.fullmatch(cell):
            if column in layout.names.values() or not (layout.names or "@" in cell):
                return "", cell, ""
            problem = _("“%(cell)s” is not an email address. Correct it, or empty the cell.")
            return "", "", problem % {"cell": cell}
    for column, cell in enumerate(row.cells):
        # A column such as "Parent's email" is one of the extra ones.
        is_extra = layout.header and headings.mentions_email(layout.header.cell(column))
        if is_email_address(cell) and not is_extra:
            problem = _("“%(cell)s” is not in the column of addresses. Move it, or remove it.")
            return "", "", problem % {"cell": cell}
    return "", "", ""


def _digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()
