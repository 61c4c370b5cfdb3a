"""Decks as text: read as people type them, and written in the two forms."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from games.engine import Phrase
from games.engine import gettext_noop as _
from games.skirmish.cards import CARDS

MAX_LENGTH = 8000
MAX_CARDS = 200
"""Even in a draft, so that the one-line form of every deck fits in `MAX_LENGTH`."""
MAX_PROBLEMS = 20
TIERS = ("leader", "gold", "silver", "bronze")

_TIMES = r"[x×*]"
_NUMBER = r"(?P<count>[-−]?\d+(?:[.,]\d+)?)"
_COUNTED = (
    re.compile(rf"{_TIMES}? ?{_NUMBER} ?(?:{_TIMES}|[,;:-])? ?(?P<name>[^\d.)]\D*)", re.I),
    re.compile(rf"(?P<name>\D+?)[ ,;:(\[]*(?:- )?{_TIMES}? ?{_NUMBER} ?{_TIMES}?[)\]]?", re.I),
)
_GROUP = r"(?:leader|gold|silver|bronze|unit|special|card|deck|total|count|quantity|qty|name)s?"
_HEADING = re.compile(rf"[\W\d]*(?:{_GROUP}\b[\W\d]*)+", re.I)
_TIER_NOTE = re.compile(rf"^(?:{'|'.join(TIERS)})s? ?: ?| ?\((?:{'|'.join(TIERS)})\)", re.I)
_BULLET = re.compile(r"^(?:[-–—*+] |[-–—*+](?=[^\W\d])|[•◦▪‣·●] ?|\d+[.)] )")
_COMMENT = re.compile(r"#|//")
_TITLE_LABEL = re.compile(r"^(?:deck name|deck|name|title) ?: ?", re.I)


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
    lines = [_tidy(line) for line in text.splitlines()]
    filled = [(number, line) for number, line in enumerate(lines, 1) if _key(line)]
    may_be_title = len(filled) > 1
    for number, whole in filled:
        line, *comment = (part.strip(" ,;") for part in _COMMENT.split(whole, maxsplit=1))
        if not _key(line):
            if may_be_title and not reading.title:
                reading.title = _title(comment[0])
        elif _HEADING.fullmatch(line):
            continue
        elif may_be_title and _is_title(line):
            reading.title, may_be_title = _title(whole), False
        else:
            _read_line(reading, number, line, may_be_title)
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


def _tidy(line: str) -> str:
    """Without wide forms, odd spaces, invisible characters and a spreadsheet's quotes."""
    spaced = " ".join(unicodedata.normalize("NFKC", line).split())
    return "".join(char for char in spaced if char.isprintable() and char not in '"“”').strip()


def _key(name: str) -> str:
    return "".join(char for char in name.casefold() if char.isalnum())


_SPELLINGS = {
    _key(spelling): (name, spelling)
    for name, card in CARDS.items()
    for spelling in (card.older_name, name)
    if spelling
}


def _entries(line: str) -> list[str]:
    # A comma may also part a count from its name, as a spreadsheet saves them.
    listed = [part for part in re.split(r"[|,;]", line) if _key(part)]
    is_list = not any(_key(part).strip("x").isdigit() for part in listed)
    parts = listed if is_list else [part for part in line.split("|") if _key(part)]
    return [_TIER_NOTE.sub("", _BULLET.sub("", part.strip())).strip() for part in parts]


def _split(entry: str) -> tuple[str, str]:
    """An entry's count as it was written, and its name."""
    for pattern in _COUNTED:
        if match := pattern.fullmatch(entry):
            return match["count"], match["name"].strip(" ,;:")
    return "1", entry


def _nearest(name: str) -> tuple[float, str]:
    """How like a card's name this is, from 0 to 1, and that name. No token is suggested."""
    key = _key(name)[:40]
    return max(
        (1.0 if sorted(key) == sorted(other) else SequenceMatcher(None, key, other).ratio(), shown)
        for other, (card, shown) in _SPELLINGS.items()
        if CARDS[card].tier in TIERS or key == other
    )


def _is_title(line: str) -> bool:
    """A first line is a title unless it could be a card, however badly spelt."""
    if _TITLE_LABEL.match(line):
        return True
    if re.match(rf"\W*\d{{1,2}}(?!\d)|.*\b{_TIMES} ?\d+\W*$", line, re.I) or line.count("|") > 2:
        return False
    for entry in _entries(line):
        name = _split(entry)[1]
        # One wrong letter is a large part of a short name.
        like_a_card = _nearest(name)[0] >= (0.725 if len(name) > 4 else 0.6)
        if like_a_card and not re.search(r"\bdeck\b", name, re.I):
            return False
    return True


def _title(line: str) -> str:
    return _TITLE_LABEL.sub("", line.strip("#=*/ ,;")).rstrip(":")


def _read_line(reading: Reading, number: int, line: str, may_be_title: bool) -> None:
    entries = _entries(line)
    for position, entry in enumerate(entries, 1):
        where = Phrase(_("Line %(line)d"), line=number)
        if len(entries) > 1:
            where = Phrase(_("Line %(line)d, entry %(entry)d"), line=number, entry=position)
        if problem := _read_entry(reading.cards, entry, where):
            reading.problems.append(problem)
            if may_be_title and len(entries) == 1 and not entry[:1].isdigit():
                message = _("If line %(line)d is the deck’s name, put # before it.")
                reading.problems.append(Phrase(message, line=number))
        if len(reading.problems) > MAX_PROBLEMS:
            return


def _read_entry(cards: Counter[str], entry: str, where: Phrase) -> Phrase | None:
    count, written = _split(entry)
    key = _key(written)
    if key not in _SPELLINGS and count != "1":
        key = key.removesuffix("s")
    if key not in _SPELLINGS:
        message = _("%(where)s: there is no card called “%(name)s”. The nearest is %(nearest)s.")
        return Phrase(message, where=where, name=_short(written), nearest=_nearest(written)[1])
    name = _SPELLINGS[key][0]
    if CARDS[name].tier not in TIERS:
        message = _("%(where)s: %(name)s is a token, which cannot be put in a deck.")
        return Phrase(message, where=where, name=name)
    if not (count.isdecimal() and len(count) <= 3 and 1 <= int(count) <= MAX_CARDS):
        message = _("%(where)s: a count is a whole number from 1 to %(max)d, not %(count)s.")
        return Phrase(message, where=where, max=MAX_CARDS, count=_short(count))
    cards[name] += int(count)
    return None


def _short(text: str) -> str:
    return text if len(text) <= 40 else text[:40] + "…"
