"""One line of a deck as it is typed, or pasted from a chat or another deck tool."""

import re
import unicodedata
from typing import NamedTuple

from games.skirmish import card_names
from games.skirmish.card_names import key

MAX_ENTRY_LENGTH = 200

NUMBER = r"[-−]?\d+(?:[.,]\d+)?"
TIMES = r"[x×*]"
# Headings, in each of the site's languages.
COUNT_WORDS = "count|quantity|qty|amount|copies|количество|кол-во|копий|数量|张数"
NAME_WORDS = "card name|card|name|название|имя|карта|карты|名称|卡名|卡牌名称|卡牌"
_TIER_WORDS = (
    "leader|gold|silver|bronze|лидер|золото|серебро|бронза|золотые|серебряные|бронзовые"
    "|领袖|金卡|银卡|铜卡"
)
_GROUP_WORDS = (
    "unit|special|deck|decklist|list|main|mainboard|total"
    "|отряды|особые|колода|итого|всего|单位牌?|特殊牌?|卡组|牌组|合计|总计"
)

_COUNTED = (
    re.compile(rf"{TIMES}? ?(?P<count>{NUMBER}) ?(?:{TIMES}|[,;:-])? ?(?P<name>[^\d.)]\D*)", re.I),
    re.compile(
        rf"(?P<name>\D+?)[ ,;:(\[]*(?:- )?{TIMES}? ?(?P<count>{NUMBER}) ?{TIMES}?[)\]]?", re.I
    ),
    re.compile(rf"{TIMES}? ?(?P<count>{NUMBER}) ?{TIMES}?(?P<name>)", re.I),
)
_HEADING_WORD = re.compile(
    rf"(?<![^\W\d])(?:{COUNT_WORDS}|{NAME_WORDS}|{_TIER_WORDS}|{_GROUP_WORDS})s?\b", re.I
)
_TIER_NOTE = re.compile(rf"^(?:{_TIER_WORDS})s? ?: ?| ?\((?:{_TIER_WORDS})\)", re.I)
_BULLET = re.compile(r"^(?:[-–—*+] |[-–—*+](?=[^\W\d])|[•◦▪‣·●] ?|\d+[.)] )")
# A set's code and number, as deck tools write them, or a remark.
_NOTE = re.compile(r" ?[(\[][^\W\d][^)\]]*[)\]].*| [-–—] \D*$")
_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?"
_SENDER = re.compile(rf"^\[?[\d/., -]{{0,14}}{_TIME}\]? (?:- )?[^:]{{1,40}}: ", re.I)
_ENDS_IN_TIME = re.compile(rf"{_TIME}\]?$", re.I)
_MARKUP = re.compile(r"^(?:> ?)+|^```\w*$|\*\*|__|`")
# The Cyrillic letter that looks like an x, and the Russian and Chinese words for a piece.
_OTHER_TIMES = re.compile(r"(?<=\d) ?(?:\u0445(?!\w)|шт\b\.?|张)|(?<!\w)\u0445(?= ?\d)", re.I)


class Entry(NamedTuple):
    count_text: str
    """As it was written."""
    name: str

    @property
    def card(self) -> str | None:
        singular = key(self.name).removesuffix("s") if self.count_text != "1" else ""
        return card_names.find(self.name) or card_names.find(singular)


def tidy(line: str) -> str:
    """Without wide forms, odd spaces, invisible characters, quotes, and what a chat adds."""
    spaced = " ".join(unicodedata.normalize("NFKC", line).replace("、", ",").split())
    line = "".join(char for char in spaced if char.isprintable() and char not in '"“”').strip()
    line = _MARKUP.sub("", _SENDER.sub("", line)).strip()
    # Some chat programs give the sender and the time a line of their own.
    if _ENDS_IN_TIME.search(line) and not card_names.is_mentioned_in(line):
        return ""
    return _OTHER_TIMES.sub("x", line)


def is_heading(line: str) -> bool:
    rest, words = _HEADING_WORD.subn("", line)
    return words > 0 and not any(char.isalpha() for char in rest)


def entries(line: str) -> list[Entry]:
    # A comma may also part a count from its name, as a spreadsheet saves them.
    listed = [part for part in re.split(r"[|,;]", line) if key(part)]
    is_list = not any(key(part).strip("x").isdigit() for part in listed)
    parts = listed if is_list else [part for part in line.split("|") if key(part)]
    return [entry(part) for part in parts]


def entry(text: str) -> Entry:
    text = _TIER_NOTE.sub("", _BULLET.sub("", text.strip())).strip()
    whole = _split(text)
    if whole.card is None and (note := _NOTE.search(text[:MAX_ENTRY_LENGTH])):
        bare = _split(text[: note.start()])
        # A note that holds the count or another card must not be dropped unread.
        may_hold_count = bare.name == text[: note.start()] and re.search(r"\d", note[0])
        if bare.card and not (may_hold_count or card_names.is_mentioned_in(note[0])):
            return bare
    return whole


def _split(text: str) -> Entry:
    # The second pattern would take seconds over a long run of punctuation.
    for pattern in _COUNTED if len(text) <= MAX_ENTRY_LENGTH else _COUNTED[:1]:
        if match := pattern.fullmatch(text):
            return Entry(match["count"], match["name"].strip(" ,;:"))
    return Entry("1", text)
