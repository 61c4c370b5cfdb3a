"""What the page may ask for."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from config.workbench.bench import Bench
from config.workbench.messages import Step, Table

Number = Annotated[int, Meta(ge=0)]


class Action(Struct, tag_field="action", forbid_unknown_fields=True):
    pass


class NewGame(Action, tag="new_game"):
    seats: int
    options: dict[str, Any] = {}
    starters: list[str] = []
    seed: Annotated[str, Meta(max_length=64)] = ""
    """Without one, a seed is drawn."""

    def do(self, bench: Bench) -> None:
        bench.new_game(Table(self.seats, self.seed, self.options, self.starters))


class Move(Action, tag="move"):
    seat: Number
    prompt: str
    move: Any

    def do(self, bench: Bench) -> None:
        bench.take(Step(self.seat, "move", self.move), self.prompt)


class TimeOut(Action, tag="timeout"):
    seat: Number
    prompt: str

    def do(self, bench: Bench) -> None:
        bench.take(Step(self.seat, "timeout"), self.prompt)


class Resign(Action, tag="resign"):
    seat: Number

    def do(self, bench: Bench) -> None:
        bench.take(Step(self.seat, "resign"), None)


class SetPlayer(Action, tag="player"):
    seat: Number
    level: Literal["easy", "medium", "hard"] | None

    def do(self, bench: Bench) -> None:
        bench.set_player(self.seat, self.level)


class GoTo(Action, tag="go_to"):
    step: Number

    def do(self, bench: Bench) -> None:
        bench.go_to(self.step)


class PlayOn(Action, tag="play_on"):
    def do(self, bench: Bench) -> None:
        bench.play_on()


AnyAction = NewGame | Move | TimeOut | Resign | SetPlayer | GoTo | PlayOn
