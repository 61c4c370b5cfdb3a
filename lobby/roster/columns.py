"""Finds a sheet's header, and which of its columns hold names and addresses."""

from collections import Counter
from dataclasses import dataclass
from string import ascii_uppercase

from django.utils.translation import gettext as _

from lobby.roster import cells, headings
from lobby.roster.files import TOP_ROWS, Row, unreadable
from lobby.roster.headings import Role

SAMPLED_ROWS = 200


@dataclass(frozen=True)
class Columns:
    header: Row | None
    names: dict[Role, int]
    addresses: list[int]
    """A later column is used for those who have nothing in the earlier ones."""

    def describe(self) -> str:
        names = self._labels(sorted(self.names.values()) or self.addresses[:1])
        if not self.addresses:
            return _("Names are taken from %(names)s. No column has email addresses.") % {
                "names": names
            }
        return _("Names are taken from %(names)s, and email addresses from %(addresses)s.") % {
            "names": names,
            "addresses": self._labels(self.addresses),
        }

    def _labels(self, columns: list[int]) -> str:
        return ", ".join(self._label(column) for column in columns)

    def _label(self, column: int) -> str:
        if heading := self.header and self.header.cell(column):
            return _("“%(heading)s”") % {"heading": heading}
        return _("column %(letter)s") % {"letter": _letter(column)}


def find_header(rows: list[Row]) -> Row | None:
    """Return the row near the top with the most headings."""
    best, best_score, is_below_address = None, (0, False), False
    for row in rows[:TOP_ROWS]:
        count = len(headings.find(row.cells))
        # A title such as "Members" stands alone in its row.
        score = count, sum(map(bool, row.cells)) > 1
        # Among people, a single word such as "Member" is a value and not a heading.
        if count >= (2 if is_below_address else 1) and score > best_score:
            best, best_score = row, score
        is_below_address = is_below_address or any("@" in cell for cell in row.cells)
    return best


def find(header: Row | None, body: list[Row], place: str) -> Columns:
    """Go by the header where it helps, and otherwise by what the cells hold.

    `place` names the header, or else the first row, in a refusal.
    """
    named = headings.find(header.cells) if header else {}
    for role, (first, *others) in named.items():
        heading = header.cell(first) if header else ""
        twins = [each for each in others if header and header.cell(each).lower() == heading.lower()]
        differ = any(row.cell(first) != row.cell(twin) for twin in twins for row in body)
        if differ and role != Role.EMAIL:
            message = _("%(place)s: two columns are headed “%(heading)s”. Rename one of them.")
            raise unreadable(message % {"place": place, "heading": heading})
    names = {role: found[0] for role, found in named.items()}
    names.pop(Role.EMAIL, None)
    if Role.FIRST_NAME in names and Role.LAST_NAME in names:
        names.pop(Role.NAME, None)
    addresses = named.get(Role.EMAIL) or _address_column(body, names, place)
    return Columns(header, names or _name_column(body, addresses, place), addresses)


def _address_column(body: list[Row], names: dict[Role, int], place: str) -> list[int]:
    counts = Counter(
        column
        for row in body
        for column, cell in enumerate(row.cells)
        if "@" in cell and cells.split_addresses(cell)[0]
    )
    found = [pair for pair in counts.most_common() if pair[0] not in names.values()]
    if len(found) > 1 and found[1][1] * 2 > found[0][1]:
        message = _(
            "%(place)s: columns %(one)s and %(other)s both hold email addresses. "
            "Give the right one the heading “Email”."
        )
        one, other = (_letter(column) for column, _count in found[:2])
        raise unreadable(message % {"place": place, "one": one, "other": other})
    return [column for column, _count in (found or counts.most_common())[:1]]


def _name_column(body: list[Row], addresses: list[int], place: str) -> dict[Role, int]:
    sample = body[:SAMPLED_ROWS]
    # Titles and remarks have no address, so they are left out of the count.
    sample = [row for row in sample if any("@" in row.cell(each) for each in addresses)] or sample
    counts = Counter(
        column
        for row in sample
        for column, cell in enumerate(row.cells)
        if column not in addresses and "@" not in cell and any(map(str.isalpha, cell))
    )
    worded = [column for column, count in counts.items() if count * 2 >= len(sample)]
    if len(worded) == 1:
        return {Role.NAME: worded[0]}
    if not worded and any(
        cells.split_addresses(row.cell(column))[1] for row in sample for column in addresses
    ):
        return {}
    message = _(
        "%(place)s: it is not clear which column holds the names. Above the list, put a row of "
        "headings such as “Name” and “Email”, or “First name”, “Last name” and “Email”."
    )
    raise unreadable(message % {"place": place})


def _letter(column: int) -> str:
    before, last = divmod(column, len(ascii_uppercase))
    return (_letter(before - 1) if before else "") + ascii_uppercase[last]
