"""Takebacks in sessions with no database, whose time is handed in."""

import json
from functools import partial

import pytest
from msgspec.structs import replace

from accounts.refusal import Refusal
from games.engine import Match, catalog
from gameservers.live import messages
from gameservers.sessions import takeback_transitions, transitions
from gameservers.sessions.agreement_transitions import answer, propose
from gameservers.sessions.news import news_of
from gameservers.sessions.revisions import Revision
from gameservers.sessions.rewinding import find_rewind
from gameservers.sessions.steps import decode_step, encode_step
from gameservers.sessions.takeback_transitions import RewindNeeded, can_ask
from tests.support.pile_games import Pile
from tests.support.timed_session import Session


@pytest.fixture(autouse=True)
def pile(monkeypatch):
    monkeypatch.setitem(catalog.all_games(), "pile", Pile())


class Table(Session):
    """Each revision passes through its stored form, as after a restart or between workers."""

    def __init__(self, **terms):
        self.steps = []
        super().__init__(game="pile", has_takebacks=True, **terms)

    def do(self, transition, **arguments):
        before = self.state
        super().do(transition, **arguments)
        if self.state.seq > max(before.seq, 0):
            self.steps.append(decode_step(encode_step(self.state.step)))
        self.news = news_of(before, self.state)
        self.state = Revision.decode(Revision.of(self.state).encode()).onto(before)

    def play(self, action="add", **how):
        prompt = self.state.match.prompt_id(self.turn)
        self.do(transitions.play, seat=self.turn, prompt=prompt, move={"action": action}, **how)

    def ask(self, seat):
        try:
            self.do(propose, seat=seat, kind="undo")
        except RewindNeeded:
            self.do(
                propose, seat=seat, kind="undo", rewind=find_rewind(self.state, seat, self.steps)
            )

    def answer(self, seat, agrees=True):
        self.do(answer, seat=seat, kind="undo", agrees=agrees)

    @property
    def played(self):
        return self.state.match.state.played

    @property
    def can_ask(self):
        return [seat for seat in self.state.terms.humans if can_ask(self.state, seat)]


def refused(act, *args, **kwargs):
    with pytest.raises(Refusal) as refusal:
        act(*args, **kwargs)
    return refusal.value.code


def test_accepted_50_seconds_later_and_after_a_reply_it_returns_to_the_askers_decision():
    table = Table(clock=(30, 100))
    table.wait(40)
    table.play()
    table.ask(0)
    table.wait(45)
    table.play()
    table.wait(5)
    table.answer(1)
    assert (table.played, table.state.step.cause, table.state.seq) == ([], "undo", 3)
    assert table.state.banks_left(table.now) == {0: 90, 1: 85}
    assert table.state.seconds_left(table.now) == {0: 30 + 90}


def test_a_request_outlasts_a_time_out_of_the_asker():
    table = Table(clock=(20,))
    table.play()
    table.ask(0)
    table.wait(10)
    table.play()
    table.wait(20)
    assert table.state.step.cause == "timeout"
    table.answer(1)
    assert (table.played, table.turn, table.time_left) == ([], 0, 20)
    assert not table.state.snapshot.timeouts


def test_bots_agree_at_once_and_no_bank_is_refilled():
    table = Table(bots=(None, "easy"), clock=(30, 100))
    for bank in (90, 80):
        table.wait(40)
        table.play()
        table.play(by_bot=True)
        table.ask(0)
        assert (table.played, table.state.banks_left(table.now)[0]) == ([], bank)


def test_neither_a_resent_move_nor_a_thinking_bot_lands_on_the_restored_position():
    table = Table(bots=(None, "easy"))
    play = partial(table.do, transitions.play, move={"action": "add"})
    own = table.state.match.prompt_id(0)
    table.play()
    bots = table.state.match.prompt_id(1)
    table.ask(0)
    assert refused(play, seat=0, prompt=own) == "stale_prompt"
    table.play()
    assert refused(play, seat=1, prompt=bots, by_bot=True) == "stale_prompt"


def test_every_other_person_must_agree():
    table = Table(bots=(None, None, None))
    table.play()
    table.ask(0)
    table.answer(1)
    assert table.played == ["add"]
    table.answer(2)
    assert table.played == []


def test_moves_go_back_one_after_another_as_far_as_the_last_draw():
    table = Table(bots=(None, "easy"))
    for action in ("add", "roll", "add", "add", "undo", "add"):
        table.play(action)
    for left in (4, 2):
        assert table.can_ask == [0]
        table.ask(0)
        assert len(table.played) == left
    assert (table.can_ask, refused(table.ask, 0)) == ([], "illegal_move")


@pytest.mark.parametrize("what", ["roll", "shuffle", "forfeit"])
def test_a_request_lapses_at_a_draw_or_a_forfeit(what):
    table = Table(bots=(None, None, None))
    table.play()
    table.ask(0)
    if what == "forfeit":
        table.do(transitions.forfeit, seat=2, reason="resigned")
    else:
        table.play(what)
    assert (table.state.agreements.proposals, table.can_ask) == ({}, [])
    assert table.news.turned_down == {0}
    assert refused(table.answer, 1) == "stale_prompt"


def test_the_askers_next_move_withdraws_a_request():
    table = Table()
    table.play()
    table.ask(0)
    table.play()
    table.play()
    assert refused(table.answer, 1) == "stale_prompt"


def test_a_position_that_was_found_before_the_latest_step_is_not_used():
    table = Table()
    table.play()
    rewind = find_rewind(table.state, 0, table.steps)
    table.play()
    table.play()
    with pytest.raises(RewindNeeded):
        table.do(propose, seat=0, kind="undo", rewind=rewind)


def test_asking_again_needs_a_wait_and_ends_after_five_refusals():
    table = Table(clock=(3600,))
    table.play()
    for wait in (30, 60, 120, 240):
        table.ask(0)
        table.answer(1, agrees=False)
        table.wait(wait - 1)
        assert refused(table.ask, 0) == "rate_limited"
        table.wait(1)
    table.ask(0)
    table.answer(1, agrees=False)
    table.wait(1000)
    assert (table.can_ask, refused(table.ask, 0)) == ([], "illegal_move")


def test_a_game_has_a_limited_number_of_takebacks(monkeypatch):
    monkeypatch.setattr(takeback_transitions, "MAX_TAKEBACKS", 1)
    table = Table(bots=(None, "easy"))
    table.play()
    table.ask(0)
    table.play()
    assert refused(table.ask, 0) == "illegal_move"


def test_a_rated_game_has_none_and_stores_nothing_for_them():
    table = Table(rated=True)
    table.play()
    assert "undo" not in json.loads(messages.welcome(table.state, 0, ""))["agreements"]
    assert (refused(table.ask, 0), table.state.snapshot.takebacks) == ("illegal_move", None)


def test_a_move_that_an_older_release_stored_can_be_taken_back():
    table = Table()
    table.play()
    table.state = table.state.with_snapshot(takebacks=None)
    assert refused(table.ask, 1) == "illegal_move"
    table.ask(0)
    table.answer(1)
    assert table.played == []


def test_steps_that_changed_rules_do_not_reproduce_are_not_taken_back():
    table = Table()
    table.play()
    elsewhere = Match.start("pile", key=table.state.key).play(0, {"action": "undo"})
    table.state = replace(table.state, match=elsewhere)
    assert find_rewind(table.state, 0, table.steps) is None
