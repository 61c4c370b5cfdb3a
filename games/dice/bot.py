"""The dice bots."""

from games.dice.odds import worth_of_rolling
from games.dice.types import Move, Options, View
from games.engine import Decision, Rng

DiceDecision = Decision[Options, View, Move]


def easy(decision: DiceDecision, rng: Rng) -> Move:
    """Keeps all that scores, and rolls on by feel: the more dice, the likelier."""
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


def _enough_to_win(decision: DiceDecision) -> float:
    """The points that win at once if they are banked, which none do while others may reply."""
    view = decision.view
    if not decision.options.last_round:
        return decision.options.target - view.scores[decision.seat]
    if view.last_turns == (decision.seat,):
        return _enough_to_draw_level(decision) + 1
    return float("inf")


def _enough_to_draw_level(decision: DiceDecision) -> int:
    """In the last round, the fewest points that are not a sure loss. Before it, none."""
    view = decision.view
    if view.last_turns is None:
        return 0
    rivals = set(range(len(view.scores))) - {decision.seat, *view.out}
    return max(view.scores[seat] for seat in rivals) - view.scores[decision.seat]
