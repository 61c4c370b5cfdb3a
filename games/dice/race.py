"""The chance of winning a game of dice from a scoreboard. All points here are in steps.

Players cannot hinder each other, so the winner is whoever needs the fewest turns. Later turns are
taken to be played for the most points, which gives the odds of each number of turns. The present
turn is then solved for the best chance of winning.
"""

from array import array
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from math import prod
from operator import mul
from typing import NamedTuple

from games.dice.odds import BEST_KEEP, STEP, solve_turn, turn_endings

REACH = 1500 // STEP
"""The longest race that is worked out. Further from the end, points are nearly all that counts."""

OVERSHOOT = 40 // STEP
"""About how far past the target a game with a last round is decided."""

CUSHION = 600 // STEP
"""The lead that is banked without more thought, when others may still reply."""


class Race(NamedTuple):
    dice: int
    hot_dice: bool
    need: int
    """What the player lacks of the target or, in the last round, of the leader's total."""
    rivals: tuple[int, ...]
    """What each rival who will play again lacks of the same total."""
    replies: bool
    """Whether those rivals get a turn after the player has reached that total."""
    last_turn: bool


class Plan(NamedTuple):
    """What each choice adds to the chance of winning that a bust would leave."""

    banking: Sequence[float]
    rolling: Sequence[Sequence[float]]

    def bank(self, stake: int) -> float:
        return self.banking[min(stake, len(self.banking) - 1)]

    def roll(self, left: int, stake: int) -> float:
        return self.rolling[left][stake] if stake < len(self.rolling[left]) else 0.0


@lru_cache(maxsize=4096)
def plan(race: Race) -> Plan:
    chances = [0.0] * race.need if race.last_turn else _chances_short_of_the_target(race)
    if race.replies:
        beyond = [_chance_of_holding(race, lead) for lead in range(CUSHION)]
        if race.last_turn:
            beyond[0] /= 2  # A tie.
        elif chances[-1] > beyond[0]:
            # The race is only an estimate here, and must never make fewer points look better.
            scale = beyond[0] / chances[-1]
            chances = [chance * scale for chance in chances]
        chances += beyond
    else:
        chances += [0.5, 1.0] if race.last_turn else [1.0]
    gains = [chance - chances[0] for chance in chances]
    banked = gains + gains[-1:] * (BEST_KEEP // STEP)
    rolling = solve_turn(race.dice, race.hot_dice, banked, len(gains) - 1)
    return Plan(array("f", gains), [array("f", row) for row in rolling])


def _chances_short_of_the_target(race: Race) -> list[float]:
    """The chance of winning after banking each stake below the need, with the rivals to play."""
    extra = OVERSHOOT if race.replies else 0
    unfinished, finishing = _turns_needed(race.dice, race.hot_dice)
    rivals = (unfinished[need + extra] for need in race.rivals)
    nobody_home = [prod(turn) for turn in zip(*rivals, strict=True)]
    if race.replies:
        # Finishing just after a rival is then about as good as finishing just before.
        in_time = [(before + after) / 2 for before, after in pairwise(nobody_home)]
    else:
        in_time = nobody_home[1:]
    needs = range(race.need + extra, extra, -1)
    return [sum(map(mul, finishing[need], in_time)) for need in needs]


def _chance_of_holding(race: Race, lead: int) -> float:
    """Return the chance that no rival's last turn beats a total that is `lead` above the target."""
    reaching = _chances_in_one_turn(race.dice, race.hot_dice)
    return prod(1 - reaching[min(need + lead + 1, REACH)] for need in race.rivals)


@cache
def _chances_in_one_turn(dice: int, hot_dice: bool) -> list[float]:
    """Return the chance of scoring each number of points, in a turn that aims only at that."""
    banked = [0.0] * REACH + [1.0] * (BEST_KEEP // STEP)
    return [1.0, *reversed(solve_turn(dice, hot_dice, banked, REACH)[dice])]


@cache
def _turns_needed(dice: int, hot_dice: bool) -> tuple[list[Sequence[float]], list[list[float]]]:
    """By need: the chances of being short after 0, 1... turns, and of arriving in turn 1, 2..."""
    banks, busts = turn_endings(dice, hot_dice)
    needs = range(1, REACH + OVERSHOOT + 1)
    # A stake that meets the need is banked, so only smaller ones can be lost.
    stuck = [0.0, *accumulate(busts)]
    turns = [[0.0] + [1.0] * len(needs)]
    while turns[-1][-1] > 0.001:
        short = turns[-1]
        later = (stuck[n] * short[n] + sum(map(mul, banks, short[n:0:-1])) for n in needs)
        turns.append([0.0, *later])
    unfinished: list[Sequence[float]] = list(zip(*turns, strict=True))
    return unfinished, [[before - after for before, after in pairwise(row)] for row in unfinished]
