"""Case 45: each way in which a game can fail to be played has its score, and the round goes on."""

import time
from functools import partial

import pytest

from accounts import sanctions
from accounts.refusal import Refusal
from gameservers.admin import interventions
from gameservers.models import GameSession
from gameservers.sessions import agreement_transitions, clock_transitions, store, transitions
from lobby.players.deletion import delete_account
from lobby.ratings.models import Rating
from lobby.tournaments import director, entering
from tests.support import stored
from tests.support.jobs import run_due_jobs
from tests.support.slow import DAY
from tests.support.tournaments import Event, get_ready, run_clocks, win

pytestmark = pytest.mark.django_db

READY_CHECK = 121


class Round:
    """The first of two rounds, in which only one game is still to be played."""

    def __init__(self, **terms):
        self.event = Event(rounds=2, rated=True, **terms).start()
        self.game, other = self.event.games
        self.id = self.game.session_id
        self.first, self.second = self.event.seated(self.game)
        win(other.session_id)

    @property
    def session(self):
        return GameSession.objects.get(pk=self.id)

    def ends_with(self, places, note):
        director.run_due()
        self.game.refresh_from_db()
        assert (self.game.places, self.game.note) == (places, note)
        assert self.event.row.seated_round == 2
        assert not Rating.objects.exists()


def test_one_player_does_not_turn_up():
    round = Round()
    get_ready(round.id, 1)
    run_clocks(round.id, READY_CHECK)
    round.ends_with([None, 1], "no_show")
    assert round.session.parsed_outcome.results == ("lost", "won")
    assert [round.event.points(user) for user in (round.first, round.second)] == [0, 1]


def test_neither_turns_up():
    round = Round()
    run_clocks(round.id, READY_CHECK)
    round.ends_with([None, None], "no_show")
    assert [round.event.points(user) for user in (round.first, round.second)] == [0, 0]


def test_both_leave_after_getting_ready():
    round = Round()
    get_ready(round.id)
    while not round.session.has_ended:
        run_clocks(round.id, 3600)
    round.ends_with([None, None], "abandoned")


def test_losing_a_slow_game_on_time_without_a_move_is_not_turning_up():
    round = Round(turn_seconds=DAY)
    stored.move(round.id)
    run_clocks(round.id, 2 * DAY)
    round.ends_with([1, None], "no_show")


def test_losing_on_time_after_a_move_is_an_ordinary_loss():
    event = Event(2, turn_seconds=DAY).start()
    (game,) = event.games
    for _ in range(2):
        stored.move(game.session_id)
    run_clocks(game.session_id, 2 * DAY)
    director.run_due()
    game.refresh_from_db()
    assert (game.places, game.note) == ([2, 1], "")


@pytest.mark.parametrize("intervention", [interventions.end, interventions.delete])
def test_a_moderator_ends_the_game(intervention):
    round = Round()
    get_ready(round.id)
    intervention(round.session)
    round.ends_with([1, 1], "stopped")
    assert round.event.points(round.first) == 0.5


def test_the_rules_raise():
    round = Round()
    get_ready(round.id)
    store.apply(round.id, partial(transitions.set_aside, error=ZeroDivisionError()))
    round.ends_with([1, 1], "rules_failed")
    assert (round.session.status, round.session.failure) == ("aborted", "ZeroDivisionError")


def ban(user):
    sanctions.impose(user, "ban", "Cheating")


def delete(user):
    delete_account(user)
    run_due_jobs()


@pytest.mark.parametrize("lose_account", [ban, delete])
@pytest.mark.parametrize("has_begun", [False, True])
def test_a_player_is_banned_or_deletes_their_account(lose_account, has_begun):
    round = Round()
    entry = round.event.entry_of(round.first)
    if has_begun:
        get_ready(round.id)
    lose_account(round.first)
    run_clocks(round.id)
    round.ends_with(*(([2, 1], "") if has_begun else ([None, 1], "no_show")))
    assert all(entry.pk not in game.entries for game in round.event.games)


def test_someone_who_misses_two_games_is_withdrawn_and_may_come_back():
    event = Event(6, rounds=4, break_seconds=60).start()
    absent = event.players[0]
    for withdrawn in ("", "absent"):
        game = event.game_of(absent)
        get_ready(game.session_id, 1 - event.seated(game).index(absent))
        run_clocks(game.session_id, READY_CHECK)
        director.run_due()
        event.play_round()
        assert event.entry_of(absent).withdrawn == withdrawn
        event.start()
    assert all(absent not in event.seated(game) for game in event.games)
    event.play_round()
    entering.join(event.id, absent)
    assert event.start().game_of(absent)


def test_at_a_larger_table_the_others_play_on_without_the_absent():
    event = Event(4, game="dice", table_size=4, rounds=1).start()
    (game,) = event.games
    get_ready(game.session_id, 0, 2)
    run_clocks(game.session_id, READY_CHECK)
    state = store.load(game.session_id)
    assert state.is_running and state.match.saved.forfeited == (1, 3)
    # Coming late changes nothing, least of all the dice.
    get_ready(game.session_id, 1)
    assert store.load(game.session_id).key == state.key
    store.apply(game.session_id, partial(transitions.forfeit, seat=0, reason="resigned"))
    director.run_due()
    game.refresh_from_db()
    assert game.places == [2, None, 1, None]


def test_a_pair_loses_if_one_of_them_does_not_turn_up():
    event = Event(0, game="spades")
    for _ in range(2):
        event.enter_pair()
    (game,) = event.start().games
    get_ready(game.session_id, 0, 1, 3)
    run_clocks(game.session_id, READY_CHECK)
    director.run_due()
    game.refresh_from_db()
    assert game.places == [None, 1]


def test_a_built_in_bot_beats_someone_who_does_not_turn_up():
    event = Event(1, fill_to=2).start()
    run_clocks(event.games[0].session_id, READY_CHECK)
    director.run_due()
    assert event.entry_of(event.players[0]).place == 2


def test_a_game_that_was_played_moves_ratings():
    event = Event(2, rated=True).start()
    (game,) = event.games
    get_ready(game.session_id)
    for _ in range(2):
        stored.move(game.session_id)
    event.play_round()
    assert Rating.objects.count() == 2


def test_an_outage_in_the_ready_check_starts_it_afresh():
    """Case 48."""
    round = Round()
    stored.pass_time(round.id, 110)
    state = store.apply(round.id, partial(clock_transitions.give_back_time, since=time.time() - 5))
    assert min(state.seconds_left(time.time()).values()) > 100


@pytest.mark.parametrize("kind", ["pause", "stand_in", "undo"])
def test_a_live_game_cannot_be_held_up_or_handed_to_a_bot(kind):
    session_id = Event(2).start().games[0].session_id
    get_ready(session_id)
    stored.move(session_id)
    with pytest.raises(Refusal, match="part of a tournament"):
        store.apply(session_id, partial(agreement_transitions.propose, seat=0, kind=kind))
