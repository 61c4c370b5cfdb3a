"""A session of dice with no database, whose time is handed in."""

from functools import partial

from gameservers.sessions import agreement_transitions, clock_transitions, transitions
from gameservers.sessions.clocks import TimeControl
from gameservers.sessions.records import Player
from gameservers.sessions.state import SessionState, Snapshot, Terms


class Session:
    def __init__(
        self, bots=(None, None), target=100_000, begin=True, clock=(60,), game="dice", **more
    ):
        players = tuple(Player(None if bot else i + 1, f"P{i}", bot) for i, bot in enumerate(bots))
        terms = Terms(
            "id",
            game,
            {"target": target} if game == "dice" else {},
            TimeControl(*clock),
            players,
            (None,) * len(bots),
            bytes(32),
            **more,
        )
        self.now, self.state = 1000.0, SessionState(terms, 0, "open", Snapshot())
        self.do(transitions.open_ready_check)
        for seat in terms.humans if begin else ():
            self.do(transitions.mark_ready, seat=seat, seed="")

    def do(self, transition, **arguments):
        after = transitions.attempt(partial(transition, **arguments), self.state, self.now)
        self.state = after or self.state
        assert not self.state.failure

    @property
    def turn(self):
        (seat,) = self.state.match.prompts
        return seat

    @property
    def time_left(self):
        return min(clock.deadline for clock in self.state.snapshot.clocks.values()) - self.now

    def wait(self, seconds):
        self.now += seconds
        self.do(agreement_transitions.expire_agreements)
        self.do(clock_transitions.warn_of_low_time)
        self.do(clock_transitions.expire_clock)

    def play(self, then="bank"):
        prompt = self.state.match.frame(self.turn)["prompt"]
        move = next(move for move in prompt["moves"] if move["then"] == then)
        self.do(transitions.play, seat=self.turn, prompt=prompt["id"], move=move)

    def go_on_without(self, *absent):
        while not self.state.has_ended:
            self.wait(60) if self.turn in absent else self.play()
