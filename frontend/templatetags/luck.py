"""`{% luck_chart user %}`: a player's faces and busts beside what chance predicts."""

from typing import Any

from django import template
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from lobby.luck.totals import totals_of

register = template.Library()

# In the units of the chart's view box.
FLOOR = 130
TALLEST = 105
COLUMN = 44
BUSTS_AT = 290

FACE_SENTENCES = {
    "too_few": _("There are too few dice so far to judge the faces."),
    "ordinary": _("The gaps between the faces are ordinary for fair dice."),
    "unusual": _("The faces are a little uneven: fair dice do this to under 1 player in 20."),
    "rare": _("The faces are very uneven: fair dice do this to under 1 player in 1,000."),
}
BUST_SENTENCES = {
    "too_few": _("There are too few risky rolls so far to judge the busts."),
    "ordinary": _("The number of busts is ordinary for these rolls."),
    "unusual": _("The number of busts is a little unusual: under 1 player in 20 is this far off."),
    "rare": _("The number of busts is very unusual: under 1 player in 1,000 is this far off."),
}


@register.inclusion_tag("luck/chart.html")
def luck_chart(user: User) -> dict[str, Any]:
    totals = totals_of(user)
    if not totals.rolls:
        return {}
    faces = [
        _bar(COLUMN * index, seen, totals.expected_face, max(totals.faces))
        for index, seen in enumerate(totals.faces)
    ]
    most_busts = max(totals.busts, totals.expected_busts, 1)
    return {
        "totals": totals,
        "bars": [*faces, _bar(BUSTS_AT, totals.busts, totals.expected_busts, most_busts)],
        "face_sentence": FACE_SENTENCES[totals.face_gap],
        "bust_sentence": BUST_SENTENCES[totals.bust_gap],
    }


def _bar(x: int, seen: int, expected: float, most: float) -> dict[str, float]:
    height, mark = (round(TALLEST * value / most) for value in (seen, expected))
    return {
        "x": x,
        "seen": seen,
        "expected": expected,
        "height": height,
        "top": FLOOR - height,
        "mark": FLOOR - mark,
        "label": FLOOR - max(height, mark) - 6,
    }
