"""What results in teams, and against the game, mean for ratings and for all who report them."""

import json
from functools import partial
from importlib import import_module

import pytest
from django.apps import apps

from accounts.refusal import Refusal
from gameservers.models import GameSession
from gameservers.sessions import agreement_transitions, store, transitions
from lobby.announcements import wording as announcements
from lobby.matchmaking import challenges, quick_match
from lobby.notifications import wording as notifications
from lobby.notifications.models import Kind, Notification
from lobby.players import export
from lobby.ratings import leaderboards, profiles, rating, voiding
from lobby.ratings.models import Rating, RatingChange
from lobby.tables import seating
from tests.support import rated, stored, team_games

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _installed(tmp_path):
    with team_games.installed(tmp_path):
        yield


@pytest.fixture
def four():
    return rated.members("Ann", "Bob", "Cat", "Dan")


def play(session_id, *numbers):
    for seat, number in enumerate(numbers):
        prompt = store.load(session_id).match.prompt_id(seat)
        move = partial(transitions.play, seat=seat, prompt=prompt, move={"number": number})
        store.apply(session_id, move)
    return GameSession.objects.get(pk=session_id)


def changes(session):
    return [each.change for each in RatingChange.objects.filter(session=session).order_by("seat")]


def test_a_team_is_rated_by_the_strength_of_both_partners(four):
    even = changes(play(rated.begun(*four, game="pairs"), 3, 1, 3, 1))
    assert even[0] == even[2] == -even[1] == -even[3] > 0
    Rating.objects.update(mu=1500, sigma=250)
    Rating.objects.filter(user=four[2]).update(mu=2100)
    carried = changes(play(rated.begun(*four, game="pairs"), 3, 1, 3, 1))
    assert 0 < carried[0] < even[0]


def test_a_larger_team_is_not_the_favourite_for_its_size():
    after = rating.estimates_after([Rating() for _ in range(4)], [1] * 4, (0, 1, 1, 1))
    assert [round(mu) for mu, _sigma in after] == [1500] * 4


def test_the_partner_who_stayed_loses_no_rating_and_voiding_undoes_it_all(four):
    session_id = rated.begun(*four, game="pairs", options={"rounds": 2})
    play(session_id, 3, 1, 3, 1)
    assert rated.resign(session_id, 0).outcome.results == ("lost", "won", "lost", "won")
    resigner, winner, partner, _ = changes(session_id)
    assert resigner < partner == 0 < winner

    voiding.void_results(four[0])
    voiding.refund_ratings(four[0].pk)
    assert not Rating.objects.exists()


def test_spades_is_rated_as_teams_and_spares_the_partner_who_stayed(four):
    session_id = rated.begun(*four, game="spades")
    for _ in four:
        stored.move(session_id)
    assert rated.resign(session_id, 3).outcome.results == ("won", "lost", "won", "lost")
    winner, partner, other_winner, resigner = changes(session_id)
    assert resigner < partner == 0 < winner == other_winner


def test_a_partner_is_not_an_opponent(four):
    ann, bob, cat, dan = four
    play(rated.begun(*four, game="pairs"), 3, 1, 3, 1)
    assert profiles.record_against(ann, bob) == {"won": 1}
    assert profiles.record_against(ann, cat) == {}
    Rating.objects.update(games=20)
    play(rated.begun(*four, game="pairs"), 3, 1, 3, 1)
    assert Rating.objects.get(user=ann).provisional
    play(rated.begun(ann, cat, bob, dan, game="pairs"), 1, 3, 1, 3)
    assert not Rating.objects.get(user=ann).provisional
    assert profiles.record_against(ann, cat) == {"lost": 1}


def test_a_game_against_the_game_is_never_rated(client, four):
    ann, bob, *_ = four
    assert {"pairs", "crew", "patience"} & leaderboards.rated_games().keys() == {"pairs"}
    with pytest.raises(Refusal, match="never rated"):
        seating.create_session(ann, game="crew", rated=True)
    with pytest.raises(Refusal, match="never rated"):
        challenges.send(ann, "Bob", "crew", rated=True)
    client.force_login(ann)
    assert "never rated" in client.get("/play/crew/").text
    for user in (ann, bob):
        quick_match.start(user, "crew")
    session = quick_match.renew(ann).session
    assert (session.rated, session.teams) == (False, (0, 0))


@pytest.mark.parametrize(
    ("game", "kinds"),
    [("pairs", {"draw", "stand_in"}), ("crew", {"stand_in"}), ("party", set())],
)
def test_draws_need_two_sides_and_stand_ins_need_bots(four, game, kinds):
    terms = store.load(rated.begun(*four, game=game, rated=False)).terms
    assert set(agreement_transitions.available_kinds(terms)) == {"pause", "resume", "undo", *kinds}


def test_two_teams_draw_when_everyone_agrees(four):
    session_id = rated.begun(*four, game="pairs")
    for seat in (1, 0, 2):
        store.apply(session_id, partial(agreement_transitions.propose, seat=seat, kind="draw"))
    assert play(session_id, 3).outcome is None
    state = store.apply(session_id, partial(agreement_transitions.propose, seat=3, kind="draw"))
    assert state.outcome.results == ("drawn",) * 4


@pytest.mark.parametrize(
    ("game", "numbers", "result", "notified", "announced"),
    [
        ("pairs", (3, 1, 3, 1), "won", "You won: Pairs with Cat against Bob, Dan.", "won against"),
        ("crew", (3, 3, 3, 3), "won", "You won: Crew with Bob, Cat, Dan.", "Dan won together"),
        ("crew", (3, 3, 3, 1), "lost", "You lost: Crew with Bob, Cat, Dan.", "Dan lost together"),
    ],
)
def test_all_who_report_a_result_agree(
    client, admin_client, four, game, numbers, result, notified, announced
):
    ann = four[0]
    session = play(rated.begun(*four, game=game, rated=False, public=True), *numbers)
    assert (
        notifications.text(Notification(user=ann, session=session, kind=Kind.GAME_ENDED))
        == notified
    )
    assert announced in announcements.message({"result": [session.id]})
    assert [each.casual for each in profiles.standings_of(ann)] == [{result: 1}]
    (exported,) = json.loads(export.download(ann).content)["games"]
    assert (exported["outcome"]["results"][0], exported["teams"]) == (result, list(session.teams))
    client.force_login(ann)
    for path in ("/history/", f"/players/{ann.pk}/"):
        assert f'class="history-result {result}"' in client.get(path).text
    admin_page = admin_client.get(f"/admin/gameservers/gamesession/{session.id}/change/").text
    assert f"<td>{result.title()}</td>" in admin_page


def test_a_lone_forfeit_that_was_stored_without_results_is_a_loss(four):
    resigned = rated.begun(four[0], game="patience", rated=False)
    rated.resign(resigned, 0)
    solved = play(rated.begun(four[0], game="patience", rated=False), 3).id
    GameSession.objects.update(outcome={"ranks": [1], "reason": "three"})
    import_module("gameservers.migrations.0013_teams").mark_lone_forfeits(apps, None)
    results = {each.id: each.outcome_json["results"] for each in GameSession.objects.all()}
    assert results == {resigned: ("lost",), solved: ("won",)}
