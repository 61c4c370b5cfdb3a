"""Card games: one with bids and tricks, and one with piles and cards of its own."""

from msgspec import Struct

from games import engine
from games.engine import Event, Fixed, Game, Options, Outcome, Prompt, Selection
from games.engine.layout import (
    JOKER,
    STANDARD_DECK,
    Button,
    Card,
    CardBacks,
    Choice,
    Hand,
    Layout,
    Line,
    Pile,
    Scores,
    ScoreSheet,
    Trick,
)


class Deal(Struct):
    hands: list[list[str]]
    table: list[str | None]
    stock: list[str] = []
    bids: list[int | None] = []
    taken: list[int] = []
    mover: int = 0
    turn: int = 0
    winner: int | None = None
    quitter: int | None = None


class View(Struct):
    hand: list[str] | None
    counts: list[int]
    table: list[str | None]
    stock: int
    bids: list[int | None]
    taken: list[int]
    winner: int | None
    scores: list[int]
    sheet: list[list[int]]


class Move(engine.Move, frozen=True, omit_defaults=True):
    action: str = "play"
    card: str | None = None
    bid: int | None = None
    suit: str | None = None
    cards: list[str] | None = None


class Played(Event, tag="play"):
    seat: int
    card: str


class Bid(Event, tag="bid"):
    seat: int
    bid: int


class CardGame:
    def forfeit(self, state, seat, context):
        state.quitter = seat
        return state

    def view(self, state, seat):
        hand = None if seat is None else state.hands[seat]
        counts, scores = [*map(len, state.hands)], [sum(state.taken[n::2]) for n in (0, 1)]
        shown = (state.table, len(state.stock), state.bids, state.taken, state.winner)
        return View(hand, counts, *shown, scores, [scores])

    def redeal(self, state, seat, rng):
        others = [hand for other, hand in enumerate(state.hands) if other != seat]
        unseen = [card for cards in [*others, state.stock] for card in cards]
        rng.shuffle(unseen)
        for cards in [*others, state.stock]:
            cards[:] = [unseen.pop() for _ in cards]
        return state

    def bot_move(self, decision, level, rng):
        return decision.prompt.moves[0]


class Tricks(CardGame, Game[Options, Deal, View, Move]):
    slug, title = "tricks", "Tricks"
    min_seats = max_seats = 4
    sides = engine.Teams(2)
    layout = Layout(
        Scores("scores", "Score", by_team=True),
        CardBacks("counts"),
        Scores("bids", "Bid"),
        Scores("taken", "Won"),
        Trick("table", winner="winner"),
        Hand("hand", move="card"),
        Choice("bid", labels={"0": "Nil"}),
        ScoreSheet("sheet", by_team=True, label="Deal"),
        prompts={"bid": "How many tricks will you take?", "play": "Play a card."},
        log={
            "bid": [Line("{seat} bids nil.", when={"bid": 0}), "{seat} bids {bid}."],
            "play": "{seat} plays the {card:card}.",
        },
    )

    def start(self, setup, context):
        deck = context.chance.shuffle(STANDARD_DECK)
        hands = [sorted(deck[seat::4], key=STANDARD_DECK.index) for seat in range(4)]
        return Deal(hands, [None] * 4, bids=[None] * 4, taken=[0] * 4)

    def prompts(self, state):
        if None in state.bids:
            return {state.mover: Prompt("bid", [Move(bid=n) for n in range(14)], state.turn)}
        hand = state.hands[state.mover]
        led = None if all(state.table) else state.table[(state.mover - state.turn % 4) % 4]
        cards = [card for card in hand if led and card[1] == led[1]] or hand
        return {state.mover: Prompt("play", [Move(card=card) for card in cards], state.turn)}

    def apply(self, state, seat, move, context):
        state.mover, state.turn = (seat + 1) % 4, state.turn + 1
        if move.card is None:
            state.bids[seat] = move.bid
            context.emit(Bid(seat, move.bid))
            return state
        if all(state.table):
            state.table, state.winner = [None] * 4, None
        state.hands[seat].remove(move.card)
        state.table[seat] = move.card
        context.emit(Played(seat, move.card))
        if all(state.table):
            state.mover = state.winner = state.table.index(
                max(state.table, key=STANDARD_DECK.index)
            )
            state.taken[state.winner] += 1
        return state

    def outcome(self, state):
        if state.quitter is None and any(state.hands):
            return None
        gone = [] if state.quitter is None else [state.quitter]
        return Outcome.from_team_scores((0, 1, 0, 1), self.view(state, 0).scores, "tricks", gone)


class Eights(CardGame, Game[Options, Deal, View, Move]):
    """Shed any card, and name a suit with an 8. Or draw. The third turn throws two cards away."""

    slug, title = "eights", "Eights"
    layout = Layout(
        CardBacks("counts"),
        Pile("stock", move={"action": "draw"}, label="Stock"),
        Pile("table", label="Discards"),
        Hand("hand", move=("card", "cards")),
        Choice("suit", "Name a suit", show="name"),
        Button("Throw away", move={"action": "throw"}),
        cards={"skip": Card("Miss a turn", "blue", "⊘"), "two": Card("+2", "yellow", "★")},
        names={"H": "Hearts", "S": "Spades"},
        log={"play": "{seat} plays {card:card}."},
    )

    def start(self, setup, context):
        hands = [["8C", "KH", "skip", "two", JOKER], ["8D", "QS", "JD", "TC", "AH"]]
        return Deal(hands, ["7H"], stock=context.chance.shuffle(STANDARD_DECK[:5]))

    def prompts(self, state):
        hand = state.hands[state.mover]
        suits = {card: "HS" if card[0] == "8" else [None] for card in hand}
        moves = [Move(card=card, suit=suit) for card in hand for suit in suits[card]]
        draw = [Move("draw")] if state.stock else []
        if state.turn != 2:
            return {state.mover: Prompt("play", moves + draw, state.turn)}
        form = {"action": Fixed("throw"), "cards": Selection(hand, 2, 2)}
        return {0: Prompt("throw", [Move("throw", cards=hand[:2]), *draw], state.turn, form=form)}

    def apply(self, state, seat, move, context):
        if move.action == "draw":
            state.hands[seat].append(state.stock.pop())
        for card in move.cards or filter(None, [move.card]):
            state.hands[seat].remove(card)
            state.table.append(card)
            context.emit(Played(seat, card))
        state.mover, state.turn = 1 - seat, state.turn + 1
        return state

    def outcome(self, state):
        if state.quitter is not None:
            return Outcome.from_scores([state.quitter, 1 - state.quitter], "forfeit")
        left = [-len(hand) for hand in state.hands]
        return None if all(left) else Outcome.from_scores(left, "out")
