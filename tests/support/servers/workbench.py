"""The real `parlour dev`, run as a process, and a small game to open in it."""

import signal
import subprocess
from contextlib import contextmanager

import httpx

from tests.support.clients import eventually
from tests.support.servers.processes import PATIENCE, dying_with_us, free_port
from tests.support.servers.server import PARLOUR, environment

RULES = '''\
"""Count to the target together, each with a secret die. Whoever gets there wins."""

from typing import Annotated

from msgspec import Meta, Struct

from games import engine
from games.engine import Event, Game, NumberInput, Outcome, Phrase, Prompt
from games.engine.layout import Counter, Dice, Layout, TextField


class Options(engine.Options, frozen=True):
    target: Annotated[int, Meta(title="Target", ge=5, le=99)] = 20


class Move(engine.Move, frozen=True):
    add: int


class State(Struct):
    target: int
    dice: list[int]
    total: int = 0
    turn: int = 0
    winner: int | None = None


class View(Struct):
    total: int
    die: int | None


class Added(Event, tag="add"):
    seat: int
    add: int


class Counting(Game[Options, State, View, Move]):
    slug = "counting"
    title = "Counting"
    max_seats = 8
    layout = Layout(
        Counter("total", "Total"),
        Dice("die", label="Your die"),
        TextField("add", "How many", submit="Add"),
        log={"add": "{seat:player} adds {add}."},
        help=["Count to {target}."],
    )

    def start(self, setup, context):
        return State(setup.options.target, context.chance.roll(setup.seats))

    def prompts(self, state):
        prompt = Prompt("add", [Move(1), Move(2)], state.turn, form={"add": NumberInput(1, 9)})
        return {state.turn % len(state.dice): prompt}

    def move_error(self, state, seat, move):
        return Phrase("%(add)d is unlucky.", add=7) if move.add == 7 else None

    def apply(self, state, seat, move, context):
        state.total += move.add
        state.turn += 1
        context.emit(Added(seat, move.add))
        if state.total >= state.target:
            state.winner = seat
        return state

    def forfeit(self, state, seat, context):
        state.winner = (seat + 1) % len(state.dice)
        return state

    def view(self, state, seat):
        return View(state.total, None if seat is None else state.dice[seat])

    def redeal(self, state, seat, rng):
        state.dice = [d if n == seat else rng.randrange(6) + 1 for n, d in enumerate(state.dice)]
        return state

    def outcome(self, state):
        if state.winner is None:
            return None
        return Outcome.from_scores([n == state.winner for n in range(len(state.dice))], "target")
'''


def edited(old, new, rules=RULES):
    assert rules.count(old) == 1, old
    return rules.replace(old, new)


def on_each_move(line):
    """The rules, with one more line at the start of `apply`."""
    return edited("state.total += move.add", f"{line}\n        state.total += move.add")


def save(file, text):
    """Save as many editors do, by renaming a new file over the old one."""
    draft = file.with_name(f".{file.name}.swp")
    draft.write_text(text, "utf-8")
    draft.replace(file)


class Workbench:
    def __init__(self, process, http):
        self.process, self.http = process, http
        self.url = str(http.base_url)

    def state(self):
        return self.http.get("/state").json()

    def until(self, holds):
        return eventually(lambda: holds(state := self.state()) and state)

    def post(self, action, **fields):
        return self.http.post("/act", json={"action": action, **fields})

    def act(self, action, **fields):
        reply = self.post(action, **fields)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def owed(self):
        """The seat that must move and its prompt, as fields of an action."""
        [(seat, prompt)] = self.state()["position"]["prompts"].items()
        return {"seat": int(seat), "prompt": prompt}

    def add(self, *numbers):
        return [self.act("move", **self.owed(), move={"add": number}) for number in numbers][-1]

    def save(self, file, text):
        """Returns the state after the reload."""
        loads = self.state()["loads"]
        save(file, text)
        return self.until(lambda state: state["loads"] > loads)


@contextmanager
def workbench(folder, *args, env=None):
    """Run the command in this folder."""
    port = free_port()
    with (
        subprocess.Popen(
            [PARLOUR, "dev", *map(str, args), "--port", str(port)],
            cwd=folder,
            env=environment(folder / "real-data", env),
            stdout=subprocess.PIPE,
            text=True,
            preexec_fn=dying_with_us(signal.SIGTERM),
        ) as process,
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}", trust_env=False, verify=False, timeout=PATIENCE
        ) as http,
    ):
        try:
            assert f"http://127.0.0.1:{port}" in process.stdout.readline()
            yield Workbench(process, http)
        finally:
            process.terminate()
