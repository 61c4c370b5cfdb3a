"""What makes a deck legal."""

from collections import Counter
from collections.abc import Mapping

from games.engine import Phrase
from games.engine import gettext_noop as _
from games.skirmish import deck_text
from games.skirmish.cards import CARDS

MIN_CARDS = 25
MAX_CARDS = 40
MAX_OF_TIER = {"leader": 1, "gold": 4, "silver": 6}
MAX_COPIES = {"leader": 1, "gold": 1, "silver": 1, "bronze": 3}

_TOO_MANY = {
    "leader": _("A deck has only one leader. This one has %(count)d."),
    "gold": _("A deck has at most %(max)d gold cards. This one has %(count)d."),
    "silver": _("A deck has at most %(max)d silver cards. This one has %(count)d."),
}


def errors(text: str) -> list[str]:
    """Why this text cannot be played; empty if it can."""
    reading = deck_text.read(text)
    return reading.problems or broken_limits(reading.cards)


def names(text: str) -> list[str]:
    """One English name for each copy, the leader included, sorted."""
    return sorted(deck_text.read(text).cards.elements())


def canonical(text: str) -> str:
    return deck_text.as_lines(deck_text.read(text).cards)


def broken_limits(cards: Mapping[str, int]) -> list[str]:
    """Why these cards are not yet a legal deck."""
    tiers: Counter[str] = Counter()
    for name, count in cards.items():
        tiers[CARDS[name].tier] += count
    reasons: list[str] = []
    if not tiers["leader"]:
        reasons.append(Phrase(_("A deck needs a leader.")))
    if not MIN_CARDS <= tiers.total() <= MAX_CARDS:
        message = _("A deck has %(min)d to %(max)d cards. This one has %(count)d.")
        reasons.append(Phrase(message, min=MIN_CARDS, max=MAX_CARDS, count=tiers.total()))
    for tier, most in MAX_OF_TIER.items():
        if tiers[tier] > most:
            reasons.append(Phrase(_TOO_MANY[tier], max=most, count=tiers[tier]))
    for name, count in cards.items():
        if count > (most := MAX_COPIES[CARDS[name].tier]):
            message = _("%(name)s is in the deck %(count)d times. The limit is %(max)d.")
            reasons.append(Phrase(message, name=Phrase(name), count=count, max=most))
    return reasons
