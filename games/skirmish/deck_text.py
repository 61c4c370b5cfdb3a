"""Decks as text: read as people type them, and written in the two forms."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from games.engine import Phrase
from games.engine import gettext_noop as _
from games.skirmish import card_names, deck_lines
from games.skirmish.card_names import key
from games.skirmish.cards import CARDS
from games.skirmish.deck_lines import TIMES, Entry
from games.skirmish.deck_table import Table, UnclearCount

MAX_LENGTH = 8000
MAX_CARDS = 200
"""This applies to drafts too, so that the one-line form of every deck fits in `MAX_LENGTH`."""
MAX_PROBLEMS = 20
TIERS = ("leader", "gold", "silver", "bronze")

_COMMENT = re.compile(r"#|//")
# What a formula that failed leaves in its cell, such as #N/A or #DIV/0!. It begins no comment.
_FORMULA_ERROR = re.compile(r"#(?:\w/\w\b|\w+(?:/0)?[!?])")
_TITLE_LABEL = re.compile(
    r"^(?:deck name|deck|name|title|колода|название|卡组|牌组|名称) ?: ?", re.I
)
_DECK_WORD = re.compile(r"\bdeck\b|колода|卡组|牌组", re.I)


@dataclass
class Reading:
    """What a text says. With any problem, `cards` is incomplete."""

    cards: Counter[str] = field(default_factory=Counter)
    title: str = ""
    problems: list[str] = field(default_factory=list)


def read(text: str) -> Reading:
    """Read either form, or a mixture. Whether the deck is legal is another question."""
    if len(text) > MAX_LENGTH:
        message = _("A deck’s text has %(max)d characters at most.")
        return Reading(problems=[Phrase(message, max=MAX_LENGTH)])
    reading = Reading()
    raw_lines = text.splitlines()
    table = Table(raw_lines)
    lines = [deck_lines.tidy(line) for line in raw_lines]
    filled = [(number, line) for number, line in enumerate(lines, 1) if key(line)]
    may_be_title = len(filled) > 1
    for number, whole in filled:
        is_failed_row = table.knows_columns and _FORMULA_ERROR.match(whole)
        parts = [whole] if is_failed_row else _COMMENT.split(whole, maxsplit=1)
        line, *comment = (part.strip(" ,;") for part in parts)
        raw = raw_lines[number - 1]
        if not key(line):
            if not table.take_headings(raw) and may_be_title and not reading.title:
                reading.title = _title(comment[0])
        elif table.take_headings(raw) or deck_lines.is_heading(line):
            continue
        elif may_be_title and _is_title(line) and not _is_card_row(table, raw):
            reading.title, may_be_title = _title(whole), False
        else:
            try:
                _read_line(reading, number, _entries(line, raw, table), may_be_title)
            except UnclearCount:
                message = _("Line %(line)d has several numbers. Head the right column “Count”.")
                reading.problems.append(Phrase(message, line=number))
            may_be_title = False
        if len(reading.problems) > MAX_PROBLEMS:
            reading.problems[MAX_PROBLEMS:] = [Phrase(_("More problems follow these."))]
            break
    if reading.title and not reading.cards and not reading.problems:
        reading.problems.append(Phrase(_("This text names no cards.")))
    if reading.cards.total() > MAX_CARDS:
        message = _("Even a draft has %(max)d cards at most. This one has %(count)d.")
        reading.problems.append(Phrase(message, max=MAX_CARDS, count=reading.cards.total()))
    return reading


def as_lines(cards: Mapping[str, int]) -> str:
    """The canonical form: a count and a name on each line, by tier and then by name."""
    return "".join(f"{cards[name]} {name}\n" for name in _in_order(cards))


def as_one_line(cards: Mapping[str, int]) -> str:
    """The older form, of `.cg` files."""
    return "|".join(
        CARDS[name].older_name or name for name in _in_order(cards) for _n in range(cards[name])
    )


def _in_order(cards: Mapping[str, int]) -> list[str]:
    return sorted(cards, key=lambda name: (TIERS.index(CARDS[name].tier), name))


def _is_title(line: str) -> bool:
    """A first line is a title unless it could be a card, however badly spelt."""
    if _TITLE_LABEL.match(line):
        return True
    if re.match(rf"\W*\d{{1,2}}(?!\d)|.*\b{TIMES} ?\d+\W*$", line, re.I) or line.count("|") > 2:
        return False
    for _count, name in deck_lines.entries(line):
        # One wrong letter is a large part of a short name.
        like_a_card = card_names.nearest(name)[0] >= (0.725 if len(name) > 4 else 0.6)
        if like_a_card and not _DECK_WORD.search(name):
            return False
    return True


def _title(line: str) -> str:
    return _TITLE_LABEL.sub("", line.strip("#=*/ ,;")).rstrip(":")


def _is_card_row(table: Table, raw: str) -> bool:
    try:
        row = table.entry(raw)
    except UnclearCount:
        return True
    return row is not None and (table.knows_columns or row.card is not None)


def _entries(line: str, raw: str, table: Table) -> list[Entry]:
    """A line is read as a table's row below headings, or where it makes no sense otherwise."""
    listed = deck_lines.entries(line)
    if not table.knows_columns and all(entry.card and _copies(entry) for entry in listed):
        return listed
    row = table.entry(raw)
    return [row] if row else listed


def _read_line(reading: Reading, number: int, entries: list[Entry], may_be_title: bool) -> None:
    for position, entry in enumerate(entries, 1):
        where = Phrase(_("Line %(line)d"), line=number)
        if len(entries) > 1:
            where = Phrase(_("Line %(line)d, entry %(entry)d"), line=number, entry=position)
        if problem := _read_entry(reading.cards, entry, where):
            reading.problems.append(problem)
            if may_be_title and len(entries) == 1 and entry.count_text == "1":
                message = _("If line %(line)d is the deck’s name, put # before it.")
                reading.problems.append(Phrase(message, line=number))
        if len(reading.problems) > MAX_PROBLEMS:
            return


def _read_entry(cards: Counter[str], entry: Entry, where: Phrase) -> Phrase | None:
    if not key(entry.name):
        message = _("%(where)s: the count %(count)s has no card’s name with it.")
        return Phrase(message, where=where, count=_short(entry.count_text))
    if (name := entry.card) is None:
        return _no_such_card(entry.name, where)
    if CARDS[name].tier not in TIERS:
        message = _("%(where)s: %(name)s is a token, which cannot be put in a deck.")
        return Phrase(message, where=where, name=Phrase(name))
    if not (copies := _copies(entry)):
        message = _("%(where)s: a count is a whole number from 1 to %(max)d, not %(count)s.")
        return Phrase(message, where=where, max=MAX_CARDS, count=_short(entry.count_text))
    cards[name] += copies
    return None


def _copies(entry: Entry) -> int:
    """0 for a count that is not allowed. A spreadsheet may write 3 as 3.0 or 3,00."""
    whole = re.fullmatch(r"(\d{1,3})(?:[.,]00?)?", entry.count_text)
    return int(whole[1]) if whole and int(whole[1]) <= MAX_CARDS else 0


def _no_such_card(written: str, where: Phrase) -> Phrase:
    likeness, nearest = card_names.nearest(written)
    if likeness < card_names.MIN_SUGGESTION_LIKENESS:
        message = _("%(where)s: there is no card called “%(name)s”.")
        return Phrase(message, where=where, name=_short(written))
    message = _("%(where)s: there is no card called “%(name)s”. The nearest is %(nearest)s.")
    return Phrase(message, where=where, name=_short(written), nearest=nearest)


def _short(text: str) -> str:
    return text if len(text) <= 40 else text[:40] + "…"
