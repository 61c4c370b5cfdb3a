"""The messages of the classic socket, in both directions. Their spelling is fixed."""

from typing import Any

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.refusal import Refusal
from games.connect_four.grid import COLUMNS
from games.engine import Outcome

COLOURS = ("blue", "red")
_COLUMNS: dict[float | str, int] = {
    spelt: number for number in range(1, COLUMNS + 1) for spelt in (number, str(number))
}


class Message(Struct, tag_field="status"):
    pass


class Ready(Message, tag="ready"):
    pass


class ColumnChosen(Message, tag="collumnChoosed"):
    collumn: int | float | str

    def move(self) -> dict[str, int]:
        if self.collumn not in _COLUMNS:
            message = _("Choose a column from 1 to %(last)d.") % {"last": COLUMNS}
            raise Refusal("illegal_move", message)
        return {"column": _COLUMNS[self.collumn]}


class PlayAgain(Message, tag="playAgain"):
    answer: bool


ClientMessage = Ready | ColumnChosen | PlayAgain
_decode = msgspec.json.Decoder(ClientMessage).decode


def parse(text: str) -> ClientMessage:
    try:
        message: ClientMessage = _decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        problem = _("That message was not understood: %(problem)s") % {"problem": str(error)[:200]}
        raise Refusal("bad_message", problem) from None
    return message


def encode(status: str, **fields: Any) -> str:
    return msgspec.json.encode({"status": status, **fields}).decode()


def error(message: str) -> str:
    return encode("error", message=message)


def ready(seat: int, round_number: int, starter: int, enemy: str) -> str:
    return encode(
        "ready",
        isMyTurn=seat == starter,
        chipColor=COLOURS[seat],
        roundNum=round_number,
        enemyName=enemy,
    )


def change_turn(seat: int, dropper: int, cell: int) -> str:
    # Clients tell a disc's colour from `isMyTurn`, so it flips after a round's last disc too.
    return encode("changeTurn", isMyTurn=seat != dropper, filledCell=cell)


def round_over(seat: int, winner: int | None, wins: tuple[int, int]) -> str:
    return _result("roundOver", wins[seat], won=winner == seat, drawn=winner is None)


def game_over(seat: int, outcome: Outcome | None, wins: tuple[int, int]) -> str:
    if outcome is None:
        return encode("gameOver", win=False, roundWins=wins[seat], aborted=True)
    result = outcome.result_of(seat)
    return _result("gameOver", wins[seat], won=result == "won", drawn=result == "drawn")


def _result(status: str, round_wins: int, *, won: bool, drawn: bool) -> str:
    draw = {"draw": True} if drawn else {}
    return encode(status, win=won, roundWins=round_wins, **draw)
