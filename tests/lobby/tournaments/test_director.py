from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.refusal import Refusal
from gameservers.models import GameSession
from gameservers.sessions import store
from lobby.notifications.models import Notification
from lobby.site.models import SiteNotice
from lobby.tables import eligibility
from lobby.tournaments import director, entering, organising, rounds, seating
from lobby.tournaments.formats import FORMATS
from lobby.tournaments.models import Entry, Tournament
from tests.support.slow import DAY
from tests.support.tournaments import Event, draw, get_ready, run_clocks, win

pytestmark = pytest.mark.django_db

HOUR = 3600


def in_an_hour():
    return timezone.now() + timedelta(hours=1)


def news_for(user):
    told = Notification.objects.filter(user=user, kind="tournament").order_by("pk")
    return list(told.values_list("subject", flat=True))


def sessions_of(event):
    return GameSession.objects.filter(tournament_id=event.id)


@pytest.mark.parametrize(
    ("format", "terms", "round_count", "games"),
    [
        ("swiss", {"rounds": 3}, 3, 6),
        ("round_robin", {}, 5, 10),
        ("round_robin", {"double": True}, 10, 20),
        ("knockout", {}, 3, 4),
    ],
)
def test_a_field_of_five_is_played_to_its_end(format, terms, round_count, games):
    event = Event(5, format, **terms).start().play_out()
    tournament = event.row
    assert (tournament.status, tournament.end_reason) == ("finished", "complete")
    assert tournament.seated_round == tournament.planned_rounds == round_count
    assert sessions_of(event).count() == games
    assert tournament.due_at is None
    stored = dict(Entry.objects.values_list("pk", "place"))
    assert stored == {line.entry: line.place for line in rounds.standings_of(tournament)}
    assert {"started", "finished"} <= set(news_for(event.players[0]))


def test_it_starts_at_its_time():
    event = Event(starts_at=in_an_hour())
    event.pass_time(HOUR - 60)
    assert event.row.status == "open"
    event.pass_time(60)
    assert (event.row.status, len(event.games)) == ("playing", 2)


def test_it_is_called_off_if_too_few_have_entered_by_its_time():
    event = Event(1, starts_at=in_an_hour())
    with pytest.raises(Refusal, match="Too few"):
        event.start()
    event.pass_time(HOUR)
    assert (event.row.status, event.row.end_reason) == ("cancelled", "too_few_entered")
    assert news_for(event.players[0]) == ["cancelled"]


def test_the_next_round_pairs_itself_after_the_break_with_whoever_is_then_in():
    event = Event(rounds=3, break_seconds=300).start()
    event.play_round()
    assert event.games == []
    late = event.enter()
    entering.withdraw(event.id, event.players[0])
    event.pass_time(200)
    assert event.games == []
    event.pass_time(100)
    seated = [user for game in event.games for user in event.seated(game)]
    assert late in seated and event.players[0] not in seated
    assert event.row.next_round_at is None


def test_the_organiser_can_cut_a_break_short_and_there_is_none_after_the_last_round():
    event = Event(rounds=2, break_seconds=300).start()
    with pytest.raises(Refusal, match="already"):
        event.start()
    event.play_round()
    event.start().play_round()
    assert event.row.status == "finished"


def test_a_slow_league_begins_all_its_games_at_once_whatever_the_limit(settings, monkeypatch):
    settings.PARLOUR_RATE_LIMITS = True
    monkeypatch.setattr(eligibility, "MAX_SLOW_SESSIONS_PER_USER", 1)
    event = Event(4, "round_robin", turn_seconds=DAY, double=True).start()
    *others, last = event.games
    assert (len(others), event.row.seated_round) == (11, 6)
    assert store.load(last.session_id).match is not None
    for game in others:
        win(game.session_id)
    director.run_due()
    assert event.row.status == "playing"
    assert event.play_out().row.end_reason == "complete"


def test_larger_tables_score_by_place():
    event = Event(7, game="dice", table_size=4, rounds=1).start()
    full, short = sorted(event.games, key=lambda game: -len(game.entries))
    assert (len(full.entries), len(short.entries)) == (4, 3)
    event.play_round()
    points = [event.points(user) for user in event.seated(full)]
    assert points[0] == 3 and sum(points) == 6


def test_pairs_sit_as_partners_and_score_together():
    event = Event(0, "knockout", game="spades")
    pairs = [event.enter_pair() for _ in range(2)]
    (game,) = event.start().games
    seated = event.seated(game)
    assert {tuple(seated[0::2]), tuple(seated[1::2])} == set(pairs)
    event.play_round()
    assert [event.entry_of(user).place for user in seated] == [1, 2, 1, 2]


def test_built_in_bots_fill_the_field_and_need_no_ready_check():
    event = Event(1, fill_to=10, bot_level="easy").start()
    assert len(set(event.row.entrants.values_list("name", flat=True))) == 10
    states = [store.load(game.session_id) for game in event.games]
    assert sorted(state.match is not None for state in states) == [False, True, True, True, True]
    assert {player.bot for state in states for player in state.terms.players} == {None, "easy"}


def test_a_round_that_two_workers_pair_at_once_is_stored_once(monkeypatch):
    """Case 41."""
    swiss = FORMATS["swiss"]

    class Overtaken:
        round_count = staticmethod(swiss.round_count)

        def pair(self, so_far):
            monkeypatch.undo()
            director.run_due()
            return swiss.pair(so_far)

    monkeypatch.setitem(FORMATS, "swiss", Overtaken())
    event = Event(6).start()
    assert (event.row.paired_round, event.row.pairings.count()) == (1, 3)
    assert sessions_of(event).count() == 3


def test_a_worker_that_dies_while_seating_leaves_each_pairing_one_session(monkeypatch):
    """Case 41."""
    seat, calls = seating.seat, []

    def dying(*arguments):
        seat(*arguments)
        calls.append(arguments)
        if len(calls) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(seating, "TABLES_PER_COMMIT", 2)
    monkeypatch.setattr(seating, "seat", dying)
    event = Event(10)
    with pytest.raises(KeyboardInterrupt):
        event.start()
    assert (sessions_of(event).count(), event.row.seated_round) == (2, 0)
    director.run_due()
    assert event.row.seated_round == 1
    sessions = sessions_of(event).values_list("pk", flat=True)
    assert sorted(game.session_id for game in event.games) == sorted(sessions)
    assert len(sessions) == 5


def test_a_fault_in_one_tournament_holds_up_no_other(monkeypatch, caplog):
    broken, sound = Event(format="knockout"), Event()
    organising.start(broken.id, broken.organiser)
    monkeypatch.setitem(FORMATS, "knockout", None)
    assert len(sound.start().games) == 2
    assert f"Tournament {broken.id} could not go on." in caplog.text
    monkeypatch.undo()
    broken.pass_time(60)
    assert len(broken.games) == 2


def test_leaving_and_coming_back_earns_no_second_bye_and_a_late_entry_no_points():
    """Case 42."""
    event = Event(5, rounds=4, break_seconds=60).start()
    rested = event.players[-1]
    assert event.points(rested) == 1 and "bye" in news_for(rested)
    event.play_round()
    entering.withdraw(event.id, rested)
    entering.join(event.id, rested)
    assert [event.points(event.enter()) for _ in range(2)] == [0, 0]
    for _ in range(3):
        event.start().play_round()
    byes = [pairing.entries[0] for pairing in event.row.pairings.all() if pairing.is_bye]
    assert len(byes) == len(set(byes)) == 4


@pytest.mark.parametrize("turn_seconds", [60, DAY])
def test_it_ends_and_says_why_when_everyone_withdraws(turn_seconds):
    """Case 43."""
    event = Event(turn_seconds=turn_seconds).start()
    for player in event.players:
        entering.withdraw(event.id, player)
    assert (event.row.status, event.row.end_reason) == ("finished", "too_few_left")


def test_it_ends_and_says_why_when_only_repeats_are_left():
    """Case 43."""
    tournament = Event(2, rounds=5).start().play_out().row
    assert (tournament.status, tournament.end_reason) == ("finished", "no_pairing")


def test_a_round_of_nothing_but_byes_is_followed_by_the_next():
    event = Event(format="round_robin").start()
    staying = event.seated(event.games[0])
    event.play_round()
    # Round two is under way, and each of these two is due to meet one who stays in round three.
    for user in set(event.players) - set(staying):
        entering.withdraw(event.id, user)
    for pairing in event.games:
        run_clocks(pairing.session_id)
    director.run_due()

    assert [pairing.is_bye for pairing in event.row.pairings.filter(round=3)] == [True, True]
    assert (event.row.status, event.row.end_reason) == ("finished", "complete")
    assert [event.points(user) for user in staying] == [3, 2]


def test_the_standings_wait_for_the_last_game():
    """Case 44."""
    event = Event(rounds=1).start()
    quick, long = event.games
    win(quick.session_id)
    get_ready(long.session_id)
    director.run_due()
    event.pass_time(DAY)
    assert event.row.status == "playing"
    assert not Entry.objects.exclude(place=None).exists()
    win(long.session_id, seat=1)
    director.run_due()
    assert [event.entry_of(user).place for user in event.seated(long)] == [3, 1]


def test_the_higher_seed_goes_through_from_a_drawn_knockout_game():
    """Case 46."""
    event = Event(4, "knockout").start()
    for game in event.games:
        draw(game.session_id)
    director.run_due()
    (final,) = event.games
    assert event.seated(final) == [event.players[1], event.players[0]]


def test_after_a_short_outage_everyone_has_the_whole_ready_check():
    """Case 48."""
    event = Event(starts_at=in_an_hour())
    event.pass_time(HOUR + 9 * 60)
    for game in event.games:
        run_clocks(game.session_id, 100)
    director.run_due()
    assert len(event.games) == 2


@pytest.mark.parametrize("in_break", [False, True])
def test_after_a_long_outage_it_waits_for_its_organiser(in_break):
    """Case 48."""
    event = Event(starts_at=in_an_hour(), break_seconds=60, rounds=2)
    if in_break:
        event.start().play_round()
    event.pass_time(3 * HOUR)
    assert event.row.on_hold and event.games == []
    assert news_for(event.organiser) == ["on_hold"]
    assert len(event.start().games) == 2
    assert not event.row.on_hold and not Entry.objects.filter(absences__gt=0).exists()


def test_a_tournament_that_nobody_resumes_ends_after_a_week():
    event = Event(starts_at=in_an_hour())
    event.pass_time(3 * HOUR)
    event.pass_time(7 * DAY)
    assert (event.row.status, event.row.end_reason) == ("cancelled", "never_resumed")


def test_maintenance_puts_off_the_next_round_and_not_the_end():
    last, longer = Event(rounds=1).start(), Event(rounds=2).start()
    SiteNotice(no_new_games=True).save()
    last.play_round()
    longer.play_round()
    assert (last.row.status, longer.games) == ("finished", [])
    SiteNotice.objects.update(no_new_games=False)
    director.run_due()
    assert len(longer.games) == 2


def test_an_idle_site_costs_the_director_two_queries(django_assert_num_queries):
    Event(turn_seconds=DAY).start()
    assert Tournament.objects.get().due_at is None
    with django_assert_num_queries(2):
        director.run_due()
