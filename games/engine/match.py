"""One match of any game, as an immutable value."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Raw, Struct

from games.engine import bot
from games.engine.catalog import rules_of
from games.engine.chance import Chance, Draw
from games.engine.context import Context, Emitted
from games.engine.game import AnyGame
from games.engine.legality import IllegalMove as IllegalMove
from games.engine.legality import legal_move
from games.engine.platform_events import AgreedDraw, Forfeited, TimedOut
from games.engine.sides import TeamsBySeat, count_sides, has_bots, teams_of, usual_seats
from games.engine.types import BOT_LEVELS, Decision, Move, Outcome, Prompt, Rng, Setup

# A time-out that has not ended the turn after this many moves never will.
MAX_TIMEOUT_MOVES = 1000


class BadSetup(ValueError):
    """The game cannot start with these seats, options or loadouts."""


class SavedMatch(Struct, frozen=True, omit_defaults=True, gc=False):
    """What must be stored, besides the game, its options and the key, to go on with a match."""

    version: int
    seq: int
    state: Raw
    draw_count: int
    asked_at: dict[int, int]
    """The step that issued each seat's prompt, which is what names the prompt."""
    forfeited: tuple[int, ...]
    drawn: bool = False
    """Whether the players agreed to a draw. The game's own state does not record that."""


class Match(Struct, frozen=True, gc=False):
    """A match after some step. `play`, `time_out`, `forfeit` and `agree_draw` return the next."""

    game: AnyGame
    seats: int
    options: Any
    key: bytes
    saved: SavedMatch
    state: Any
    prompts: Mapping[int, Prompt[Any]]
    outcome: Outcome | None
    # What the latest step did.
    moves: Sequence[Move] = ()
    events: Sequence[Emitted] = ()
    draws: Sequence[Draw] = ()

    def __repr__(self) -> str:
        # The key and the state are secrets, and must not reach a log.
        return f"<Match of {self.game.slug} at step {self.seq}>"

    @classmethod
    def start(
        cls,
        game: str | AnyGame,
        seats: int | None = None,
        options: Mapping[str, Any] | None = None,
        key: bytes | None = None,
        loadouts: Sequence[str | None] | None = None,
    ) -> "Match":
        """Start a match, by default for two seats or the nearest number that the game takes.

        `key` fixes all of its draws; without one they are random.
        """
        rules = rules_of(game)
        seats = usual_seats(rules.min_seats, rules.max_seats) if seats is None else seats
        setup = _checked_setup(rules, seats, options, loadouts)
        key = random.SystemRandom().randbytes(32) if key is None else key
        context = Context(Chance(key))
        nothing = SavedMatch(rules.version, -1, Raw(), 0, {}, ())
        before = cls(rules, seats, setup.options, key, nothing, None, {}, None)
        return before._after(rules.start(setup, context), context)

    @classmethod
    def restore(
        cls,
        game: str | AnyGame,
        seats: int,
        options: Mapping[str, Any],
        key: bytes,
        saved: SavedMatch,
    ) -> "Match":
        """Go on from `saved`, upgrading a state that an older version of the rules stored."""
        rules = rules_of(game)
        if saved.version != rules.version:
            upgraded = rules.upgrade(msgspec.json.decode(saved.state), saved.version)
            stored = Raw(msgspec.json.encode(upgraded))
            saved = msgspec.structs.replace(saved, version=rules.version, state=stored)
        state = msgspec.json.decode(saved.state, type=rules.state_type)
        typed_options = msgspec.convert(options, rules.options_type)
        ending = _agreed_draw(seats) if saved.drawn else rules.outcome(state)
        outcome = ending and ending.settled(teams_of(rules, seats, typed_options), saved.forfeited)
        prompts = {} if outcome else rules.prompts(state)
        # Changed rules may ask a seat that the old ones did not.
        asked_at = {seat: saved.asked_at.get(seat, saved.seq) for seat in prompts}
        saved = msgspec.structs.replace(saved, asked_at=asked_at)
        return cls(rules, seats, typed_options, key, saved, state, prompts, outcome)

    @property
    def seq(self) -> int:
        """The number of the latest step; the start is 0."""
        return self.saved.seq

    @property
    def teams(self) -> TeamsBySeat:
        """Each seat's team, or None if every seat plays for itself."""
        return teams_of(self.game, self.seats, self.options)

    def play(self, seat: int, move: Any) -> "Match":
        """Make one of the seat's legal moves, given as JSON values."""
        prompt, state, context = self._prompt(seat), self.copy_state(), self._context()
        legal = legal_move(self.game, state, seat, prompt, move)
        state = self.game.apply(state, seat, legal, context)
        return self._after(state, context, seat, [legal])

    def time_out(self, seat: int, rng: Rng | None = None) -> "Match":
        """Make the game's time-out move until the seat's turn is over, all as one step."""
        rng = rng or random.SystemRandom()
        prompt = self._prompt(seat)
        context, state, moves = self._context(), self.copy_state(), []
        context.emit(TimedOut(seat))
        for _ in range(MAX_TIMEOUT_MOVES):
            decision = Decision(seat, self.options, self.game.view(state, seat), prompt)
            move = self.game.timeout_move(decision, rng)
            moves.append(legal_move(self.game, state, seat, prompt, move))
            state = self.game.apply(state, seat, moves[-1], context)
            following = None if self.game.outcome(state) else self.game.prompts(state).get(seat)
            if following is None or following.turn != prompt.turn:
                return self._after(state, context, seat, moves)
            prompt = following
        raise RuntimeError(f"The time-out moves of {self.game.slug} never end the turn.")

    def forfeit(self, seat: int, reason: str = "resigned") -> "Match":
        """Take a seat out of the match."""
        if self.outcome or seat in self.saved.forfeited or seat not in range(self.seats):
            raise IllegalMove(f"Seat {seat} is not in play.")
        context = self._context()
        context.emit(Forfeited(seat, reason))
        state = self.game.forfeit(self.copy_state(), seat, context)
        return self._after(state, context, seat, forfeited=(seat,))

    def agree_draw(self) -> "Match":
        """End a match between two players or two teams level, where it stands."""
        if self.outcome or count_sides(self.teams, self.seats) != 2:
            raise IllegalMove("Only a match between two sides that is in play can be drawn.")
        context = self._context()
        context.emit(AgreedDraw())
        saved = msgspec.structs.replace(self.saved, seq=self.seq + 1, asked_at={}, drawn=True)
        position = (self.game, self.seats, self.options, self.key, saved, self.state)
        outcome = _agreed_draw(self.seats).settled(self.teams, saved.forfeited)
        return Match(*position, prompts={}, outcome=outcome, events=context.events)

    def bot_move(self, seat: int, level: str = "medium", rng: Rng | None = None) -> Any:
        """The move that a bot would make for the seat, as JSON values."""
        if level not in BOT_LEVELS:
            raise ValueError(f"A bot's level is one of {', '.join(BOT_LEVELS)}.")
        if not has_bots(self.game):
            raise ValueError(f"{self.game.title} has no bots.")
        rng = rng or random.Random()
        decision, guess = self.decision(seat), self.guess(seat, level, rng)
        return _as_json(bot.choose(self.game, decision, guess, level, rng))

    def guess(self, seat: int, level: str, rng: Rng) -> bytes | None:
        """Return a state for the generic search, with the seat's unknowns dealt again at random."""
        if not bot.searches(self.game, level):
            return None
        return msgspec.json.encode(self.game.redeal(self.copy_state(), seat, rng))

    def decision(self, seat: int) -> Decision[Any, Any, Any]:
        return Decision(seat, self.options, self.view(seat), self._prompt(seat))

    def frame(self, seat: int | None) -> dict[str, Any]:
        """What a seat is sent after the latest step, as JSON values. None is a spectator."""
        if seat is not None and seat not in range(self.seats):
            raise ValueError(f"This match has seats 0 to {self.seats - 1}, and no seat {seat!r}.")
        frame: dict[str, Any] = _as_json(
            {
                "view": self.view(seat),
                "events": self.events_for(seat),
                "prompt": self.prompt_for(seat),
                "outcome": self.outcome,
            }
        )
        return frame

    def view(self, seat: int | None) -> Any:
        return self.game.view(self.state, seat)

    def events_for(self, seat: int | None) -> list[Raw]:
        return [form for event in self.events if (form := event.shown_to(seat)) is not None]

    def prompt_id(self, seat: int) -> str | None:
        """Names the seat's prompt. It lasts until the seat moves or is asked something else."""
        asked_at = self.saved.asked_at.get(seat)
        return None if asked_at is None else f"{asked_at}.{seat}"

    def prompt_for(self, seat: int | None) -> dict[str, Any] | None:
        if seat is None or (prompt := self.prompts.get(seat)) is None:
            return None
        sent = {"id": self.prompt_id(seat), "kind": prompt.kind, "moves": prompt.moves}
        return sent if prompt.form is None else {**sent, "form": prompt.form}

    def _prompt(self, seat: int) -> Prompt[Any]:
        try:
            return self.prompts[seat]
        except KeyError:
            raise IllegalMove(f"Seat {seat} owes no move.") from None

    def _context(self) -> Context:
        return Context(Chance(self.key, self.saved.draw_count))

    def copy_state(self) -> Any:
        """A state that the caller may change."""
        # Copy through the stored form, so that a move does exactly the same before and after a
        # restart.
        return msgspec.json.decode(self.saved.state, type=self.game.state_type)

    def _after(
        self,
        state: Any,
        context: Context,
        mover: int | None = None,
        moves: Sequence[Move] = (),
        forfeited: tuple[int, ...] = (),
    ) -> "Match":
        game, before, seq = self.game, self.saved, self.saved.seq + 1
        out = before.forfeited + forfeited
        ending = game.outcome(state)
        outcome = ending and ending.settled(self.teams, out)
        prompts = {} if outcome else game.prompts(state)
        if not (outcome or prompts):
            raise RuntimeError(f"A dead end: {game.slug} has neither a prompt nor an outcome.")
        asked_at = {
            seat: seq if seat == mover or self.prompts.get(seat) != new else before.asked_at[seat]
            for seat, new in prompts.items()
        }
        stored, chance = Raw(msgspec.json.encode(state)), context.chance
        saved = SavedMatch(game.version, seq, stored, chance.count, asked_at, out)
        position = (game, self.seats, self.options, self.key, saved, state, prompts, outcome)
        return Match(*position, moves=moves, events=context.events, draws=chance.log)


def _agreed_draw(seats: int) -> Outcome:
    return Outcome((1,) * seats, "agreement")


def _as_json(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _checked_setup(
    game: AnyGame,
    seats: int,
    options: Mapping[str, Any] | None,
    loadouts: Sequence[str | None] | None,
) -> Setup[Any]:
    if not game.min_seats <= seats <= game.max_seats:
        counts = " to ".join(map(str, sorted({game.min_seats, game.max_seats})))
        raise BadSetup(f"{game.title} takes {counts} seats.")
    try:
        typed_options = msgspec.convert(options or {}, game.options_type)
    except msgspec.ValidationError as error:
        raise BadSetup(f"Bad options: {error}") from None
    brought = tuple(loadouts or [None] * seats)
    if len(brought) != seats:
        raise BadSetup("Give one loadout, or None, for each seat.")
    for seat, loadout in enumerate(brought):
        if loadout is not None and (errors := game.loadout_errors(loadout)):
            raise BadSetup(f"Bad loadout for seat {seat}: {' '.join(errors)}")
    return Setup(seats, typed_options, brought)
