import random
from functools import partial

import pytest
from django.core.management import call_command
from django.db import connection
from rest_framework.test import APIClient

from accounts.models import User
from games.engine import Outcome
from gameservers.models import GameSession
from gameservers.sessions import store, transitions
from lobby.matchmaking import rematch
from lobby.players import deletion, withdrawal
from lobby.ratings import rating
from lobby.ratings.models import Rating, RatingChange
from lobby.ratings.rating import strength
from tests.support.jobs import run_due_jobs
from tests.support.rated import begun, members, played, resign, seated, under_way
from tests.support.stored import move


@pytest.fixture
def pair(db):
    return members("Anna", "Boris")


def values(players, game="connect_four"):
    return [round(strength(player.pk, game)) for player in players]


def movers(session_id):
    steps = store.steps_between(session_id, 1, store.load(session_id).seq)
    return {step.seat for step in steps}


def test_a_result_moves_ratings_once_and_in_its_own_game_only(pair):
    session_id = under_way(*pair)
    assert store.load(session_id).terms.rated
    resign(session_id, 1)
    resign(session_id, 0)

    assert not rating.rate(GameSession.objects.get(pk=session_id))
    assert values(pair) == [1579, 1421]
    assert values(pair, "skirmish") == [1500, 1500]


def test_casual_aborted_and_expired_games_move_nothing(pair):
    played(*pair, rated=False)
    resign(seated(*pair), 0)
    for status in ("aborted", "expired"):
        ended = store.apply(under_way(*pair), partial(transitions.end, reason="x", status=status))
        assert ended.status == status
    assert not Rating.objects.exists()


@pytest.mark.parametrize(("opponents", "established"), [(2, False), (3, True)])
def test_a_rating_is_established_by_ten_games_against_three_opponents(db, opponents, established):
    anna, *others = members("Anna", "Boris", "Clara", "Dmitri")
    for number in range(10):
        played(anna, others[number % opponents])
    marks = [change.provisional for change in anna.rating_changes.order_by("pk")]
    assert marks == [True] * 9 + [not established]


@pytest.mark.parametrize("moves", [0, 1])
def test_a_game_in_which_someone_never_moved_moves_no_rating(pair, client, moves):
    session_id = begun(*pair, game="connect_four")
    for _ in range(moves):
        move(session_id)
    resign(session_id, 0)

    assert not (Rating.objects.exists() or rating.missed().exists())
    assert "never moved" in client.get(f"/api/v1/sessions/{session_id}/ratings/").json()["note"]
    (standing,) = client.get(f"/api/v1/players/{pair[0].pk}/").json()["games"]
    assert (standing["rated"]["lost"], standing["casual"]["lost"]) == (0, 1)


def test_a_tie_does_not_rest_on_how_openskill_treats_one(monkeypatch):
    rate = type(rating.MODEL).rate

    def refusing_ties(model, teams, ranks):
        assert len(set(ranks)) == len(ranks)
        return rate(model, teams, ranks=ranks)

    monkeypatch.setattr(type(rating.MODEL), "rate", refusing_ties)
    (high, _), (low, _) = rating.estimates_after([Rating(mu=1700), Rating(mu=1400)], [1, 1])
    assert 1700 - high == pytest.approx(low - 1400)


def test_among_equals_a_better_rank_earns_more_and_a_tie_the_same():
    rng = random.Random(1)
    for _ in range(300):
        scores = [rng.randrange(5) for _ in range(rng.randint(2, 8))]
        ranks = Outcome.from_scores(scores, "").ranks
        after = [round(mu, 6) for mu, _ in rating.estimates_after([Rating() for _ in ranks], ranks)]
        assert Outcome.from_scores(after, "").ranks == ranks


def test_a_draw_brings_two_ratings_closer():
    (high, _), (low, _) = rating.estimates_after([Rating(mu=1700), Rating(mu=1400)], [1, 1])
    assert 1400 < low < high < 1700


def test_all_eight_seats_are_rated(db):
    players = members("Anna", "Boris", "Clara", "Dmitri", "Eva", "Fang", "Greta", "Hugo")
    played(*players, ranks=(8, 1, 1, 3, 4, 5, 6, 7))
    last, first, also_first, *rest = values(players, "dice")
    assert first == also_first > max(rest) > min(rest) > last


def test_being_withdrawn_or_deleting_ones_account_loses_the_game(pair):
    anna, boris = pair
    under_way(anna, boris)
    withdrawal.withdraw(boris, "banned")
    assert values(pair) == [1579, 1421]

    under_way(anna, boris)
    deletion.delete_account(boris)
    run_due_jobs()
    assert [(row.user, row.games) for row in Rating.objects.all()] == [(anna, 2)]


def test_a_player_deleted_before_the_end_still_counts_as_an_opponent(db):
    anna, boris, clara = members("Anna", "Boris", "Clara")
    session_id = begun(anna, boris, clara, options={"target": 100_000})
    while len(movers(session_id)) < 3:
        move(session_id)
    deletion.delete_account(clara)
    run_due_jobs()
    resign(session_id, 1)

    assert {change.user for change in RatingChange.objects.all()} == {anna, boris}
    assert values([anna], "dice") == [1579]


def test_a_fault_in_rating_keeps_the_result_and_can_be_made_good(pair, capsys):
    def refuse_changes(execute, sql, params, many, context):
        broken = sql.replace('INTO "lobby_ratingchange"', 'INTO "missing"')
        return execute(broken, params, many, context)

    session_id = under_way(*pair)
    with connection.execute_wrapper(refuse_changes):
        resign(session_id, 1)
    assert store.load(session_id).status == "finished"
    assert values(pair) == [1500, 1500]

    for count in (1, 0):
        call_command("rate_missed_results")
        assert f"Results rated: {count}" in capsys.readouterr().out
    assert values(pair) == [1579, 1421]


def test_a_passing_fault_is_made_good_after_the_commit(
    pair, monkeypatch, django_capture_on_commit_callbacks
):
    session_id = under_way(*pair)
    with django_capture_on_commit_callbacks(execute=True), monkeypatch.context() as broken:
        broken.setattr(rating, "MODEL", None)
        resign(session_id, 1)
    assert values(pair) == [1579, 1421]


def test_a_rated_table_seats_members_only(pair):
    member, guest = APIClient(), APIClient()
    member.force_authenticate(pair[0])
    guest.force_authenticate(User.objects.create_guest("Clara"))
    url, asked = "/api/v1/sessions/", {"game": "dice", "rated": True}

    assert member.post(url, {"game": "dice"}).json()["rated"] is False
    session = member.post(url, asked).json()
    assert session["rated"] is True
    for refused in (guest.post(url, asked), guest.post(f"{url}{session['id']}/join/")):
        assert (refused.status_code, refused.json()["code"]) == (403, "members_only")
    assert member.post(url, asked | {"bots": ["easy"]}).status_code == 400
    assert member.post(f"{url}{session['id']}/bots/").status_code == 400


def test_the_rematch_of_a_rated_game_is_rated(pair):
    assert rematch.start_successor(played(*pair)).rated
