"""The rules of Spades. Seats 0 and 2 are team 0, so `[team::2]` picks a team out of a list."""

from games.engine import (
    About,
    Context,
    Decision,
    Game,
    Outcome,
    Prompt,
    Rng,
    SafeMoves,
    Setup,
    Teams,
    gettext_noop,
)
from games.engine.layout import STANDARD_DECK
from games.spades import bot, tricks
from games.spades.layout import LAYOUT
from games.spades.scoring import BAG_LIMIT, MAX_DEALS, NIL, Scoring, is_decided, score_deal
from games.spades.tricks import SEATS, SPADES, TRICKS, Trick
from games.spades.types import (
    BagsScored,
    Bid,
    Dealt,
    Move,
    NilScored,
    Options,
    Played,
    Scored,
    State,
    Taken,
    View,
)

TEAMS = (0, 1)


class Spades(Game[Options, State, View, Move]):
    slug = "spades"
    title = gettext_noop("Spades")
    summary = gettext_noop("Bid your tricks and take them with a partner. Spades are trumps.")
    about = About(minutes=25, picture="picture.svg")
    min_seats = max_seats = SEATS
    sides = Teams(2)
    turn_seconds = 45
    searching_levels = ("hard",)
    takebacks = SafeMoves("bid")
    layout = LAYOUT

    def start(self, setup: Setup[Options], context: Context) -> State:
        state = State(setup.options.target, scores=[0, 0], bags=[0, 0])
        _deal(state, context)
        return state

    def prompts(self, state: State) -> dict[int, Prompt[Move]]:
        seat = state.mover
        if None in state.bids:
            most = TRICKS - (state.bids[tricks.partner_of(seat)] or 0)
            return {seat: Prompt("bid", [Move(bid=bid) for bid in range(most + 1)], state.turn)}
        cards = tricks.playable(state.hands[seat], state.played)
        return {seat: Prompt("play", [Move(card=card) for card in cards], state.turn)}

    def apply(self, state: State, seat: int, move: Move, context: Context) -> State:
        state.mover, state.turn = (seat + 1) % SEATS, state.turn + 1
        if move.bid is not None:
            state.bids[seat], state.on_table = move.bid, None
            context.emit(Bid(seat, move.bid))
        elif move.card is not None:
            _play(state, seat, move.card, context)
        if not any(state.hands):
            _score(state, context)
            if not self.outcome(state):
                _deal(state, context)
        return state

    def forfeit(self, state: State, seat: int, context: Context) -> State:
        state.forfeited.append(seat)
        return state

    def outcome(self, state: State) -> Outcome | None:
        if not (state.forfeited or is_decided(state.scores, len(state.history), state.target)):
            return None
        reason = "forfeit" if state.forfeited else "points"
        return Outcome.from_team_scores(TEAMS * 2, state.scores, reason, state.forfeited)

    def view(self, state: State, seat: int | None) -> View:
        bids, taken = [bid or 0 for bid in state.bids], tricks.tricks_taken(state.played)
        is_bidding, table, last = None in state.bids, state.on_table, state.last_deal
        in_play = not is_bidding and any(state.hands)
        rows = {row: [getattr(team, row) for team in last] for row in Scoring.__struct_fields__}
        return View(
            hand=None if seat is None else state.hands[seat],
            deal=state.deal,
            target=state.target,
            bids=state.bids,
            taken=[None if is_bidding else count for count in taken],
            played=state.played,
            table=table.by_seat() if table else [None] * SEATS,
            winner=table.winner if table and table.is_full else None,
            scores=state.scores,
            bags=state.bags,
            team_bids=[sum(bids[team::2]) for team in TEAMS] if in_play else None,
            team_taken=[sum(taken[team::2]) for team in TEAMS] if in_play else None,
            just_scored=[f"{team.points:+}" for team in last] if last and is_bidding else None,
            last_deal=rows if last else None,
            history=state.history,
        )

    def redeal(self, state: State, seat: int | None, rng: Rng) -> State:
        others = [hand for other, hand in enumerate(state.hands) if other != seat]
        unseen = [card for hand in others for card in hand]
        rng.shuffle(unseen)
        for hand in others:
            hand[:] = tricks.in_order(unseen.pop() for _ in hand)
        return state

    def bot_move(self, decision: Decision[Options, View, Move], level: str, rng: Rng) -> Move:
        return bot.choose(decision, level, rng)

    def timeout_move(self, decision: Decision[Options, View, Move], rng: Rng) -> Move:
        return bot.choose(decision, "medium", rng)

    def max_turns(self, options: Options, seats: int) -> int:
        return MAX_DEALS * SEATS * (1 + TRICKS)


def _deal(state: State, context: Context) -> None:
    deck = context.chance.shuffle(STANDARD_DECK)
    state.hands = [tricks.in_order(deck[seat * TRICKS :][:TRICKS]) for seat in range(SEATS)]
    state.bids, state.played = [None] * SEATS, []
    state.mover, state.deal = state.deal % SEATS, state.deal + 1
    own = {seat: Dealt(state.deal, state.mover, hand) for seat, hand in enumerate(state.hands)}
    context.emit(Dealt(state.deal, state.mover), private=own)


def _play(state: State, seat: int, card: str, context: Context) -> None:
    is_first_spade = tricks.suit(card) == SPADES and not tricks.spades_are_broken(state.played)
    context.emit(Played(seat, card, is_first_spade))
    if not tricks.open_trick(state.played):
        state.played.append(Trick(seat, []))
    trick = state.on_table = state.played[-1]
    state.hands[seat].remove(card)
    trick.cards.append(card)
    if trick.is_full:
        winner = state.mover = trick.winner
        is_first_trick = tricks.tricks_taken(state.played)[winner] == 1
        context.emit(Taken(winner, breaks_nil=is_first_trick and state.bids[winner] == NIL))


def _score(state: State, context: Context) -> None:
    bids, taken = [bid or 0 for bid in state.bids], tricks.tricks_taken(state.played)
    state.last_deal = [score_deal(bids[t::2], taken[t::2], state.bags[t]) for t in TEAMS]
    state.history.append([deal.points for deal in state.last_deal])
    for team, deal in enumerate(state.last_deal):
        state.scores[team] += deal.points
        state.bags[team] = (state.bags[team] + deal.for_bags) % BAG_LIMIT
        seats, made, score = [team, team + 2], deal.taken >= deal.bid, state.scores[team]
        for seat in seats:
            if bids[seat] == NIL:
                context.emit(NilScored(seat, made=not taken[seat]))
        if deal.penalty:
            context.emit(BagsScored(team, seats, -deal.penalty))
        context.emit(Scored(team, seats, deal.bid, deal.taken, made, deal.points, score))
