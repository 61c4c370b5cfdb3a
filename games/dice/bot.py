"""The dice bots."""

from games.dice.odds import STEP, worth_of_rolling
from games.dice.race import REACH, Race, plan
from games.dice.types import Move, Options, View
from games.engine import Decision, Rng

DiceDecision = Decision[Options, View, Move]

MAX_DICE_BEFORE_REPLIES = 7
"""With more dice, a last turn overtakes so often that playing for points beats racing."""


def easy(decision: DiceDecision, rng: Rng) -> Move:
    """Keep every scoring die, and roll again at random, more often when more dice are left."""
    view = decision.view
    keep = view.keeps[0]
    bank, roll = Move(keep.faces, "bank"), Move(keep.faces, "roll")
    stake = view.turn_points + keep.points
    if roll not in decision.prompt.moves or stake >= _enough_to_win(decision):
        return bank
    left = len(view.roll) - len(keep.faces) or decision.options.dice
    daring = stake < _enough_to_draw_level(decision) or rng.random() < 0.25 + 0.05 * left
    return roll if daring else bank


def medium(decision: DiceDecision) -> Move:
    """Plays for the most points per turn, unless banking wins or is sure to lose."""
    view, options = decision.view, decision.options
    if view.turn_points + view.keeps[0].points >= _enough_to_win(decision):
        return Move(view.keeps[0].faces, "bank")
    points = {keep.faces: keep.points for keep in view.keeps}
    level = _enough_to_draw_level(decision)

    def merit(move: Move) -> tuple[bool, float]:
        stake = view.turn_points + points[move.keep]
        if move.then == "bank":
            return stake >= level, stake
        left = len(view.roll) - len(move.keep) or options.dice
        return True, worth_of_rolling(left, stake, options.dice, options.hot_dice)

    return max(decision.prompt.moves, key=merit)


def hard(decision: DiceDecision) -> Move:
    """Plays for the best chance of winning, given everyone's score."""
    view, options = decision.view, decision.options
    race = _race(decision)
    if race.need > REACH or view.turn_points + view.keeps[0].points >= _enough_to_win(decision):
        return medium(decision)
    if race.replies and not race.last_turn and options.dice > MAX_DICE_BEFORE_REPLIES:
        return medium(decision)
    chances = plan(race)
    points = {keep.faces: keep.points for keep in view.keeps}

    def merit(move: Move) -> tuple[float, int]:
        stake = (view.turn_points + points[move.keep]) // STEP
        if move.then == "bank":
            return chances.bank(stake), stake
        return chances.roll(len(view.roll) - len(move.keep) or options.dice, stake), stake

    best = max(decision.prompt.moves, key=merit)
    # In a game that is nearly decided, all moves have almost the same chance of winning.
    return best if merit(best)[0] > 1e-9 else medium(decision)


def _race(decision: DiceDecision) -> Race:
    view, options, seat = decision.view, decision.options, decision.seat
    rivals = set(range(len(view.scores))) - {seat, *view.out}
    last_turn = view.last_turns is not None
    goal = max(view.scores[other] for other in (seat, *rivals)) if last_turn else options.target
    needs = [-((score - goal) // STEP) for score in view.scores]
    if view.last_turns is not None:
        rivals &= set(view.last_turns)
    return Race(
        options.dice,
        options.hot_dice,
        need=needs[seat] if last_turn else _rounded(needs[seat], exact_to=60),
        rivals=tuple(sorted(min(_rounded(needs[rival], exact_to=20), REACH) for rival in rivals)),
        replies=options.last_round and bool(rivals),
        last_turn=last_turn,
    )


def _rounded(need: int, exact_to: int) -> int:
    """Far from the target a few points change nothing, so similar scoreboards share one plan."""
    grain = 1 if need <= exact_to else 5 if need <= 100 else 10
    return grain * round(need / grain)


def _enough_to_win(decision: DiceDecision) -> float:
    """Return the points that win at once when banked.

    No amount does while others still get a last turn.
    """
    view = decision.view
    if not decision.options.last_round:
        return decision.options.target - view.scores[decision.seat]
    if view.last_turns == (decision.seat,):
        return _enough_to_draw_level(decision) + 1
    return float("inf")


def _enough_to_draw_level(decision: DiceDecision) -> int:
    """Return the fewest points that avoid a certain loss. That is 0 before the last round."""
    view = decision.view
    if view.last_turns is None:
        return 0
    rivals = set(range(len(view.scores))) - {decision.seat, *view.out}
    return max(view.scores[seat] for seat in rivals) - view.scores[decision.seat]
