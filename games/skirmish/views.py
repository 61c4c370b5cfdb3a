"""What one viewer may know."""

from collections.abc import Iterable

from games.skirmish.state import Piece, Side, State
from games.skirmish.types import Card, Leader, Phase, RowView, SideView, View


def view(state: State, seat: int | None) -> View:
    sides, over = state.table.sides, state.is_over
    own = None if seat is None else sides[seat]
    choice = state.suspended.choice if state.suspended and not over else None
    phase: Phase = "over" if over else "redraw" if state.turn is None else "play"
    return View(
        round=state.round,
        phase=phase,
        turn=None if over else state.turn,
        sides=[_side(side, points) for side, points in zip(sides, state.points, strict=True)],
        results=list(state.results),
        asking=choice.asking if choice else None,
        picks=list(state.picks),
        hand=_cards(own.hand) if own else [],
        offered=list(choice.offered) if choice and seat == state.turn else [],
        barred=list(own.barred) if own else [],
    )


def shown(piece: Piece, on_board: bool = False) -> Card:
    """A card as it is sent. Off the board, only a special card has no power."""
    power = piece.power if on_board else piece.power or None
    return Card(piece.id, piece.name, power, piece.armour, piece.shield, piece.timer)


def _cards(pieces: Iterable[Piece]) -> list[Card]:
    return [shown(piece) for piece in pieces]


def _side(side: Side, points: int) -> SideView:
    return SideView(
        leader=Leader(side.leader, played=all(card.name != side.leader for card in side.hand)),
        rows={row.name: RowView(_cards(row.units), row.weather, row.total) for row in side.rows},
        total=side.total,
        points=points,
        passed=side.passed,
        redraws=side.redraws,
        hand_size=len(side.hand),
        deck_size=len(side.deck),
        graveyard=_cards(side.graveyard),
        banished=_cards(side.banished),
    )
