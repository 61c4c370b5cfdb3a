"""Liar's Dice: bid on everyone's dice, seeing only your own."""

from typing import Annotated

from msgspec import Meta, Struct

from games import engine
from games.engine import Context, Decision, Event, Game, Outcome, Prompt, Rng, Setup
from games.engine.layout import Button, Choice, Counter, Dice, Layout, Line, Note, Scores

FACES = ("ones", "twos", "threes", "fours", "fives", "sixes")


class Options(engine.Options, frozen=True):
    dice: Annotated[int, Meta(title="Dice each", ge=1, le=5)] = 3


class Move(engine.Move, frozen=True, omit_defaults=True):
    count: int = 0
    face: int = 0
    liar: bool = False


class Showdown(Struct):
    bid: str
    found: int
    loser: int
    hands: list[list[int]]


class State(Struct):
    hands: list[list[int]]
    mover: int = 0
    turn: int = 0
    bid: tuple[int, int] = (0, 6)
    bidder: int = 0
    showdown: Showdown | None = None
    beaten: list[int] = []
    forfeited: list[int] = []


class Bid(Event, tag="bid"):
    seat: int
    count: int
    face: int


class Called(Event, tag="call"):
    seat: int


class Lost(Event, tag="lose"):
    seat: int
    found: int


class View(Struct, omit_defaults=True, kw_only=True):
    your_dice: list[int] | None = None
    bid: str | None
    to_beat: Bid | None
    dice_in_play: int
    lives: list[int]
    last_round: Showdown | None = None


def spoken(count: int, face: int) -> str:
    return f"{count} × {FACES[face - 1]}"


def next_seat(state: State, seat: int) -> int:
    playing = [other for other, hand in enumerate(state.hands) if hand]
    return next((other for other in playing if other > seat), playing[0])


def new_round(state: State, opener: int, context: Context) -> State:
    state.mover = opener if state.hands[opener] else next_seat(state, opener)
    state.bid, state.turn = (0, 6), state.turn + 1
    state.hands = [sorted(context.chance.roll(len(hand))) if hand else [] for hand in state.hands]
    return state


LAYOUT = Layout(
    Scores("lives", "Dice"),
    Note("{to_beat.seat} bids {to_beat.count} × {to_beat.face:die}", large=True),
    Dice("last_round.hands", label="Last round", by_seat=True),
    Dice("your_dice", label="Your dice"),
    Counter("dice_in_play", "In play"),
    Choice("count", "How many"),
    Choice("face", "Of which face", show="die"),
    Button("Liar!", move={"liar": True}, primary=True),
    prompts={"open_the_bidding": "Open the bidding.", "call_or_raise": "Raise the bid, or call."},
    names=dict(zip("123456", FACES, strict=True)),
    log={
        "bid": "{seat} bids {count} × {face:name}.",
        "call": Line("{seat}: “Liar!”", sound="hit"),
        "lose": Line("The table has {found} of them, so {seat} loses a die.", announce=True),
    },
    help=[
        "Everyone rolls in secret. In turn, bid that the table holds at least so many of one face.",
        "Each bid must be higher: more dice, or as many of a higher face. Or call “Liar!”",
        "After a call, whoever was wrong loses a die. The last player with dice wins.",
    ],
)


class LiarsDice(Game[Options, State, View, Move]):
    slug = "liars_dice"
    title = "Liar’s Dice"
    summary = "Bid on everyone’s dice, seeing only your own. Raise the bid, or call it a lie."
    max_seats = 6
    layout = LAYOUT

    def start(self, setup: Setup[Options], context: Context) -> State:
        return new_round(State([[1] * setup.options.dice] * setup.seats), 0, context)

    def prompts(self, state: State) -> dict[int, Prompt[Move]]:
        count, in_play = state.bid[0], sum(map(len, state.hands))
        counts = range(count, min(count + 2, in_play) + 1)
        bids = [Move(n, face) for n in counts for face in range(1, 7) if (n, face) > state.bid]
        if not count:
            return {state.mover: Prompt("open_the_bidding", bids, state.turn)}
        return {state.mover: Prompt("call_or_raise", [Move(liar=True), *bids], state.turn)}

    def apply(self, state: State, seat: int, move: Move, context: Context) -> State:
        if not move.liar:
            state.bid, state.bidder, state.showdown = (move.count, move.face), seat, None
            state.mover, state.turn = next_seat(state, seat), state.turn + 1
            context.emit(Bid(seat, *state.bid))
            return state
        count, face = state.bid
        found = sum(hand.count(face) for hand in state.hands)
        loser = seat if found >= count else state.bidder
        state.showdown = Showdown(spoken(count, face), found, loser, [[*h] for h in state.hands])
        context.emit(Called(seat))
        context.emit(Lost(loser, found))
        state.hands[loser].pop()
        if not state.hands[loser]:
            state.beaten.append(loser)
        return state if self.outcome(state) else new_round(state, loser, context)

    def forfeit(self, state: State, seat: int, context: Context) -> State:
        state.forfeited.append(seat)
        had_dice, state.hands[seat] = bool(state.hands[seat]), []
        return new_round(state, seat, context) if had_dice and not self.outcome(state) else state

    def outcome(self, state: State) -> Outcome | None:
        playing = [seat for seat, hand in enumerate(state.hands) if hand]
        if len(playing) > 1:
            return None
        worst_first = state.forfeited + state.beaten + playing
        places = [worst_first.index(seat) for seat in range(len(state.hands))]
        return Outcome.from_scores(places, "last_standing")

    def view(self, state: State, seat: int | None) -> View:
        return View(
            your_dice=None if seat is None else state.hands[seat],
            bid=spoken(*state.bid) if state.bid[0] else None,
            to_beat=Bid(state.bidder, *state.bid) if state.bid[0] else None,
            dice_in_play=sum(map(len, state.hands)),
            lives=[len(hand) for hand in state.hands],
            last_round=state.showdown,
        )

    def redeal(self, state: State, seat: int | None, rng: Rng) -> State:
        for other, hand in enumerate(state.hands):
            if other != seat:
                state.hands[other] = sorted(rng.randrange(6) + 1 for _ in hand)
        return state

    def timeout_move(self, decision: Decision[Options, View, Move], rng: Rng) -> Move:
        return decision.prompt.moves[0]
