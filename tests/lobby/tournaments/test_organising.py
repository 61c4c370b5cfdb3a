from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone

from accounts import sanctions
from accounts.refusal import Refusal
from gameservers.sessions import store
from lobby.tournaments import corrections, director, entering, organising, rounds
from lobby.tournaments.models import Entry, Organisers
from tests.support.stored import guest
from tests.support.tournaments import Event, get_ready, member, run_clocks, win

pytestmark = pytest.mark.django_db

SWISS = {"name": "Club night", "game": "connect_four", "format": "swiss"}


def refusal(action, *arguments, **asked):
    with pytest.raises(Refusal) as raised:
        action(*arguments, **asked)
    return raised.value


def moderator():
    user = member(is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="change_tournament"))
    return user


def correct(event, game, places, reason="The wrong player resigned."):
    corrections.correct(event.id, event.organiser, game.round, game.number, places, reason)
    director.run_due()


@pytest.mark.parametrize(
    ("asked", "field"),
    [
        ({"name": " \n"}, "name"),
        ({"name": "x" * 81}, "name"),
        ({"game": "chess"}, "game"),
        ({"format": "arena"}, "format"),
        ({"game": "hints"}, "format"),
        ({"game": "dice", "table_size": 3, "format": "round_robin"}, "format"),
        ({"game": "dice", "table_size": 3, "format": "ladder"}, "format"),
        ({"table_size": 3}, "table_size"),
        ({"rounds": 0}, "rounds"),
        ({"break_seconds": -1}, "break_seconds"),
        ({"turn_seconds": 1}, "turn_seconds"),
        ({"format": "round_robin", "all_at_once": True}, "all_at_once"),
        ({"fill_to": 8, "rated": True}, "fill_to"),
        ({"fill_to": 8, "bot_level": "perfect"}, "bot_level"),
        ({"starts_at": timezone.now() - timedelta(hours=1)}, "starts_at"),
        ({"starts_at": timezone.now() + timedelta(days=400)}, "starts_at"),
        ({"repeats_weekly": True}, "starts_at"),
        ({"time_zone": "Mars/Olympus"}, "time_zone"),
    ],
)
def test_a_bad_setting_names_its_field(asked, field):
    assert list(refusal(organising.create, member(), **SWISS | asked).fields) == [field]


def test_the_admin_decides_who_may_organise():
    chosen, other = member(), member()
    assert refusal(organising.create, guest(), **SWISS).code == "members_only"
    assert organising.may_organise(other)
    Organisers.objects.create(any_member=False).chosen.add(chosen)
    assert refusal(organising.create, other, **SWISS).code == "not_organiser"
    assert organising.may_organise(chosen) and organising.may_organise(moderator())


def test_a_muted_member_names_no_tournament():
    muted = member()
    sanctions.impose(muted, "mute", "Rude")
    assert refusal(organising.create, muted, **SWISS).code == "muted"


def test_one_organiser_runs_only_so_many_at_once(settings, monkeypatch):
    settings.PARLOUR_RATE_LIMITS = True
    monkeypatch.setattr(organising, "MAX_UNDER_WAY_PER_ORGANISER", 1)
    event = Event(0)
    assert refusal(organising.create, event.organiser, **SWISS).status == 429


@pytest.mark.parametrize("action", [organising.start, organising.finish, organising.cancel])
def test_only_its_organiser_and_moderators_run_it(action):
    event = Event(2)
    if action is organising.finish:
        event.start()
    before = event.row.status
    assert refusal(action, event.id, event.players[0]).status == 403
    assert action(event.id, moderator()).status != before


def test_a_new_time_replaces_the_old():
    now = timezone.now()
    event = Event(starts_at=now + timedelta(hours=1))
    organising.reschedule(event.id, event.organiser, now + timedelta(hours=2), False)
    event.pass_time(3600)
    assert event.row.status == "open"
    event.pass_time(3600)
    assert event.row.status == "playing"
    assert refusal(organising.reschedule, event.id, event.organiser, None, False).code == "not_open"


@pytest.mark.parametrize("has_begun", [False, True])
def test_someone_who_is_removed_stays_out_until_readmitted(has_begun):
    event = Event(rounds=2)
    player = event.players[0]
    entry = event.entry_of(player)
    if has_begun:
        game = event.start().game_of(player)
        get_ready(game.session_id)
    organising.remove(event.id, event.organiser, entry.pk)
    if has_begun:
        assert store.load(game.session_id).has_ended
    assert (entry.pk in rounds.event_of(event.row).entries) == has_begun
    assert refusal(entering.join, event.id, player).code == "removed"
    organising.readmit(event.id, event.organiser, entry.pk)
    entering.join(event.id, player)
    assert event.row.entries.active().count() == 4


def test_ending_early_keeps_the_results_so_far_and_lets_begun_games_play_on():
    event = Event(6, rounds=3).start()
    won, begun, waiting = event.games
    win(won.session_id)
    get_ready(begun.session_id)
    organising.finish(event.id, event.organiser)
    assert (event.row.status, event.row.end_reason) == ("finished", "ended_early")
    assert store.load(waiting.session_id).has_ended
    assert store.load(begun.session_id).is_running
    win(begun.session_id)
    director.run_due()
    assert Entry.objects.get(place=1) == event.entry_of(event.seated(won)[0])
    assert event.points(event.seated(begun)[0]) == 0


def test_a_cancelled_tournament_has_no_places():
    event = Event(rounds=2).start()
    event.play_round()
    for _ in range(2):
        organising.cancel(event.id, event.organiser)
    director.run_due()
    assert (event.row.status, event.games) == ("cancelled", [])
    assert not Entry.objects.exclude(place=None).exists()


def test_a_correction_after_the_end_changes_the_places_and_is_stored_once():
    event = Event(2).start()
    (game,) = event.games
    event.play_round()
    for _ in range(2):
        correct(event, game, [2, 1])
    assert [event.entry_of(user).place for user in event.seated(game)] == [2, 1]
    correction = event.row.corrections.get()
    assert (correction.before, correction.after) == ([1, 2], [2, 1])


def test_a_correction_settles_a_game_that_runs_on():
    event = Event(2).start()
    (game,) = event.games
    get_ready(game.session_id)
    correct(event, game, [2, 2])
    assert store.load(game.session_id).end_reason == "organiser"
    assert (event.row.status, event.points(event.players[0])) == ("finished", 0.5)


def test_a_correction_takes_back_an_absence():
    event = Event(rounds=2).start()
    game = event.games[0]
    run_clocks(game.session_id, 121)
    director.run_due()
    correct(event, game, [1, None])
    assert [event.entry_of(user).absences for user in event.seated(game)] == [0, 1]


def test_corrections_that_are_refused():
    event = Event(4, "knockout").start()
    game = event.games[0]
    assert "reason" in refusal(correct, event, game, [1, 2], " ").fields
    assert "places" in refusal(correct, event, game, [1]).fields
    assert "places" in refusal(correct, event, game, [0, 1]).fields
    event.play_round()
    assert refusal(correct, event, game, [2, 1]).code == "final"
