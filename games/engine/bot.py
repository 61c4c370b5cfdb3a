"""The generic bot: a Monte Carlo tree search over what its seat may know."""

import math
from typing import Any

from msgspec.json import decode, encode

from games.engine import thinking_time
from games.engine.chance import Chance
from games.engine.context import Context
from games.engine.game import AnyGame, Game
from games.engine.sides import TeamsBySeat, teams_of
from games.engine.types import BOT_LEVELS, Decision, Outcome, Rng

PLAYOUTS = {"medium": 200, "hard": 2000}
# A limit in steps makes a search repeatable. The time limit is a fallback for slow rules or a slow
# machine.
MAX_STEPS = 50_000
MAX_SECONDS = 0.8
# A playout that is longer counts as a tie.
MAX_PLAYOUT_STEPS = 500
EXPLORATION = 0.7
# The reward where there is no opponent to beat.
REWARDS = {"won": 1.0, "drawn": 0.5, "lost": 0.0}


def searches(game: AnyGame, level: str) -> bool:
    """Whether this search plays the level. Without `redeal` it could not help seeing secrets."""
    rules = type(game)
    is_fair = not game.has_secrets or rules.redeal is not Game.redeal
    return level in PLAYOUTS and rules.bot_move is Game.bot_move and is_fair


def is_slow(game: AnyGame, level: str) -> bool:
    return level in game.searching_levels or searches(game, level)


def best_quick_level(game: AnyGame, below: str) -> str | None:
    """The strongest of the lower levels that needs no process of its own, if there is one."""
    lower = BOT_LEVELS[: BOT_LEVELS.index(below)]
    return next((level for level in reversed(lower) if not is_slow(game, level)), None)


def choose(
    game: AnyGame, decision: Decision[Any, Any, Any], guess: bytes | None, level: str, rng: Rng
) -> Any:
    """A bot's move. `guess` is from `Match.guess`."""
    if guess is None:
        return game.bot_move(decision, level, rng)
    seconds = thinking_time.allowed(MAX_SECONDS)
    return search(game, decision, guess, rng, PLAYOUTS[level], MAX_STEPS, seconds)


def search(
    game: AnyGame,
    decision: Decision[Any, Any, Any],
    guess: bytes,
    rng: Rng,
    playouts: int,
    max_steps: float = math.inf,
    seconds: float = math.inf,
) -> Any:
    """The move that does best in this many playouts, or in as many as the limits leave room for."""
    moves = decision.prompt.moves
    if len(moves) == 1:
        return moves[0]
    root, steps, deadline = Node(), 0, thinking_time.now() + seconds
    for _ in range(playouts):
        state = game.redeal(decode(guess, type=game.state_type), decision.seat, rng)
        steps += _play_out(game, state, decision, root, rng, deadline)
        if steps >= max_steps or thinking_time.now() > deadline:
            break

    def merit(move: Any) -> tuple[int, float]:
        node = root.child(decision.seat, move)
        return node.visits, node.reward

    return max(moves, key=merit)


class Node:
    """One seat's move after a line of play, with its results over all the deals that were tried."""

    __slots__ = ("children", "offers", "reward", "visits")

    def __init__(self) -> None:
        self.children: dict[tuple[int, bytes], Node] = {}
        self.offers = self.visits = 0
        self.reward = 0.0

    def child(self, seat: int, move: Any) -> "Node":
        key = (seat, encode(move))
        if key not in self.children:
            self.children[key] = Node()
        return self.children[key]

    def promise(self, rng: Rng) -> float:
        """UCB1, counting only the deals in which the move was legal. Untried moves come first."""
        if not self.visits:
            return 1000 + rng.random()
        doubt = math.sqrt(math.log(self.offers) / self.visits)
        return self.reward / self.visits + EXPLORATION * doubt


def _play_out(
    game: AnyGame,
    state: Any,
    decision: Decision[Any, Any, Any],
    root: Node,
    rng: Rng,
    deadline: float,
) -> int:
    """Follow the tree to a new move, play on at random, and credit the moves followed.

    Returns the number of steps played.
    """
    # Use a random key, so that the search cannot foresee the real match's draws.
    context = Context(Chance(b"%d" % rng.randrange(2**64)))
    node: Node | None = root
    path: list[tuple[int, Node]] = []
    outcome, steps, seat = game.outcome(state), 0, decision.seat
    while not outcome and steps < MAX_PLAYOUT_STEPS and thinking_time.now() <= deadline:
        steps += 1
        prompts = game.prompts(state)
        seat = seat if seat in prompts else min(prompts)
        moves = prompts[seat].moves
        if node is None:
            move = rng.choice(moves)
        else:
            offered = [(node.child(seat, move), move) for move in moves]
            for child, _move in offered:
                child.offers += 1
            chosen, move = max(offered, key=lambda pair: pair[0].promise(rng))
            path.append((seat, chosen))
            node = chosen if chosen.visits else None
        state = game.apply(state, seat, move, context)
        outcome = game.outcome(state)
    teams = teams_of(game, len(outcome.ranks), decision.options) if outcome else None
    outcome = outcome and outcome.settled(teams)
    for mover, followed in path:
        followed.visits += 1
        followed.reward += _share(outcome, teams, mover)
    return steps


def _share(outcome: Outcome | None, teams: TeamsBySeat, seat: int) -> float:
    """The part of its opponents that a seat beat, with half for a tie. A partner is not one."""
    if outcome is None:
        return 0.5
    places = outcome.places
    own, sides = places[seat], teams or range(len(places))
    opponents = [place for other, place in enumerate(places) if sides[other] != sides[seat]]
    if not opponents:
        return REWARDS[outcome.result_of(seat)]
    return (sum(place > own for place in opponents) + opponents.count(own) / 2) / len(opponents)
