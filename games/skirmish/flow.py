"""The course of a match: redraws, turns and rounds. It works on any `State`, so bots use it too."""

from collections.abc import Sequence

import msgspec

from games.engine import Context, Prompt
from games.skirmish import dealing, types
from games.skirmish.field import Field, by_id, unit_face
from games.skirmish.play import Play
from games.skirmish.script import Run, Unanswered
from games.skirmish.state import Script, State, Suspended, Table
from games.skirmish.types import Move, RoundResult
from games.skirmish.views import shown

# By round.
DRAWS = (10, 2, 1)
REDRAWS = (3, 1, 1)

KEEP = Move("keep")
PASS = Move("pass")

_tables = msgspec.json.Decoder(Table)


def start(decks: Sequence[Sequence[str]], context: Context) -> State:
    state = State(dealing.deal(decks, context.chance))
    _open_round(state, Run(context))
    return state


def prompts(state: State) -> dict[int, Prompt[Move]]:
    number = state.turn_number
    if state.turn is None:
        return {
            seat: Prompt(
                "redraw", [*(Move("redraw", c.id) for c in dealing.redrawable(side)), KEEP], number
            )
            for seat, side in enumerate(state.table.sides)
            if side.redraws
        }
    if state.suspended:
        choice = state.suspended.choice
        return {state.turn: Prompt(choice.asking.kind, choice.moves, number)}
    field = Field(state.table, state.turn)
    moves = [move for card in field.own.hand for move in field.ways_to_play(card)]
    return {state.turn: Prompt("play", [*moves, PASS], number)}


def apply(state: State, seat: int, move: Move, context: Context) -> State:
    """Change the state by a legal move, and by all that follows until a decision is owed."""
    state.picks = []
    run = Run(context)
    if state.turn is None:
        _redraw(state, seat, move, run)
    elif move == PASS:
        state.table.sides[seat].passed = True
        run.emit(types.Passed(seat))
        _take_turns(state, 1 - seat, run)
    else:
        _play_card(state, seat, move, context)
        if not state.suspended:
            _take_turns(state, 1 - seat, run)
    state.picks += run.open_picks
    return state


def _play_card(state: State, seat: int, move: Move, context: Context) -> None:
    script = Script()
    if suspended := state.suspended:
        suspended.script.answers.append(move)
        state.table, move, script = suspended.before, suspended.move, suspended.script
    before = msgspec.json.encode(state.table)
    play = Play(state.table, seat, context, script)
    try:
        play.play_from(play.own.hand, move, "hand")
    except Unanswered as question:
        state.suspended = Suspended(_tables.decode(before), move, script, question.choice)
    else:
        state.suspended = None
    state.picks += play.run.open_picks


def _open_round(state: State, run: Run) -> None:
    state.turn = None
    state.turn_number += 1
    run.emit(types.RoundStart(state.round))
    for seat, side in enumerate(state.table.sides):
        side.passed = False
        play = Play(state.table, seat, run)
        for _ in range(DRAWS[state.round - 1]):
            play.draw(seat)
        side.redraws = REDRAWS[state.round - 1] if dealing.redrawable(side) else 0
    _begin_after_redraws(state, run)


def _redraw(state: State, seat: int, move: Move, run: Run) -> None:
    side = state.table.sides[seat]
    if move == KEEP:
        side.redraws = 0
    else:
        side.redraws -= 1
        returned = by_id(side.hand, move.card)
        card = dealing.redraw(side, returned)
        run.emit(types.Redrew(seat), {seat: types.Redrew(seat, shown(returned), shown(card))})
    if not side.redraws:
        run.emit(types.Kept(seat))
    _begin_after_redraws(state, run)


def _begin_after_redraws(state: State, run: Run) -> None:
    if any(side.redraws for side in state.table.sides):
        return
    starter = state.results[-1].winner if state.results else None
    if starter is None:
        starter = run.pick((0, 1), int)
        run.emit(types.CoinFlipped(starter))
    _take_turns(state, starter, run)


def _take_turns(state: State, seat: int, run: Run) -> None:
    """Go through turns, starting with this seat's, until one needs a move or the round ends."""
    while not all(side.passed for side in state.table.sides):
        play = Play(state.table, seat, run)
        _start_turn(play)
        if not play.own.passed:
            if play.own.hand:
                state.turn = seat
                state.turn_number += 1
                return
            play.own.passed = True
            run.emit(types.Passed(seat, empty_hand=True))
        seat = 1 - seat
    _end_round(state, run)


def _start_turn(play: Play) -> None:
    play.emit(types.TurnStart(play.seat))
    for weather in ("frost", "fog", "rain"):
        for row in play.enemy.rows:
            if row.weather == weather:
                play.strike(row)
    for unit in play.each(unit for unit in play.own.units if unit.timer):
        play.set_timer(unit, unit.timer - 1)
        if not unit.timer:
            face = unit_face(unit)
            play.set_timer(unit, face.timer)
            face.on_timer(play)


def _end_round(state: State, run: Run) -> None:
    first, second = (side.total for side in state.table.sides)
    winner = None if first == second else int(second > first)
    state.results.append(RoundResult((first, second), winner))
    run.emit(types.RoundOver(state.round, (first, second), winner, state.points))
    if not state.is_over:
        _clear_board(Play(state.table, 0, run))
        state.round += 1
        _open_round(state, run)


def _clear_board(play: Play) -> None:
    for row in play.rows:
        if row.weather:
            row.weather = None
            play.emit(types.WeatherSet(row.side, row.name, None))
    rows = [row for side in play.table.sides for row in reversed(side.rows)]
    for unit in play.each(unit for row in rows for unit in row.units):
        play.destroy(unit)
