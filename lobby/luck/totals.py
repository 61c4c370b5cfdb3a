"""Adds up a player's rolls, and tests how far they are from what fair dice would give."""

from dataclasses import dataclass
from typing import Literal

from django.db.models import Sum

from accounts.models import User
from lobby.luck.models import BUST_FIELDS, FACE_FIELDS, Luck

# Chi-squared values that fair dice pass once in 20 and once in 1,000, by degrees of freedom.
THRESHOLDS = {1: (3.841, 10.828), 5: (11.070, 20.515)}
# Below this expected count, or variance, those thresholds are too rough to quote.
ENOUGH = 5

Gap = Literal["too_few", "ordinary", "unusual", "rare"]


@dataclass(frozen=True)
class Totals:
    faces: tuple[int, ...]
    rolls: int
    busts: int
    expected_busts: float
    bust_variance: float

    @property
    def dice(self) -> int:
        return sum(self.faces)

    @property
    def expected_face(self) -> float:
        return self.dice / len(self.faces)

    @property
    def face_gap(self) -> Gap:
        if (expected := self.expected_face) < ENOUGH:
            return "too_few"
        return _gap(sum((seen - expected) ** 2 for seen in self.faces) / expected, 5)

    @property
    def bust_gap(self) -> Gap:
        if self.bust_variance < ENOUGH:
            return "too_few"
        return _gap((self.busts - self.expected_busts) ** 2 / self.bust_variance, 1)


def totals_of(user: User) -> Totals:
    fields = FACE_FIELDS + BUST_FIELDS
    sums = Luck.objects.filter(user=user).aggregate(*(Sum(field) for field in fields))
    values = [sums[f"{field}__sum"] or 0 for field in fields]
    return Totals(tuple(values[: len(FACE_FIELDS)]), *values[len(FACE_FIELDS) :])


def _gap(chi_squared: float, freedom: int) -> Gap:
    unusual, rare = THRESHOLDS[freedom]
    return "rare" if chi_squared > rare else "unusual" if chi_squared > unusual else "ordinary"
