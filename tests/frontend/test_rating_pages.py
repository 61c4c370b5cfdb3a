import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.sanctions import Sanction
from gameservers.models import GameSession
from lobby.ratings import leaderboards
from lobby.ratings.models import Rating
from lobby.tables import seating
from tests.support.rated import members, played


@pytest.fixture
def pair(db):
    return members("Anna", "Boris")


def test_an_empty_leaderboard_says_how_to_get_on_it(client, pair):
    assert "Register to get a rating" in client.get("/leaderboard/").text
    client.force_login(pair[0])
    assert "/play/dice/?rated" in client.get("/leaderboard/dice/").text
    for url in ("leaderboard/chess", "players/0", f"players/{10**30}", "api/v1/leaderboards/%00"):
        assert client.get(f"/{url}/").status_code == 404


def test_a_leaderboard_puts_the_established_first_without_bots_or_the_banned(
    client, db, monkeypatch
):
    players = low, high, new, robot, banned = members("Low", "High", "New", "Robot", "Banned")
    for index, player in enumerate(players):
        Rating.objects.create(user=player, game="dice", mu=1400 + index, provisional=player == new)
    User.objects.filter(pk=robot.pk).update(is_bot=True)
    Sanction.objects.create(user=banned, kind="ban", reason="Cheating")

    listed = client.get("/api/v1/leaderboards/dice/").json()["results"]
    assert [row["user"]["name"] for row in listed] == ["High", "Low", "New"]
    assert [leaderboards.place_of(one.pk, "dice")[0] for one in (high, low, new)] == [1, 2, 3]

    monkeypatch.setattr(leaderboards, "MAX_PLACES", 1)
    client.force_login(new)
    assert [place for place, _ in client.get("/leaderboard/dice/").context["places"]] == [1, 3]


def test_a_profile_counts_private_games_but_names_only_public_ones(client, pair):
    anna, boris = pair
    public = played(anna, boris, public=True)
    (clara,) = members("Clara")
    private = [played(clara, anna), played(anna, clara, ranks=(1, 1), rated=False)]

    page, reply = client.get(f"/players/{anna.pk}/"), client.get(f"/api/v1/players/{anna.pk}/")
    (dice,) = reply.json()["games"]
    assert dice["rated"] == {"won": 1, "drawn": 0, "lost": 1}
    assert dice["casual"] == {"won": 0, "drawn": 1, "lost": 0}
    assert f"went from 1500 to {dice['rating']['value']} in 2 games" in page.text
    for text in (page.text, reply.text):
        assert public.id in text
        assert not any(secret in text for secret in ("Clara", *(one.id for one in private)))


def test_the_change_is_in_history_the_api_and_the_export(client, pair):
    session = played(*pair)
    client.force_login(pair[1])

    assert "-79<" in client.get("/history/").text
    changes = client.get(f"/api/v1/sessions/{session.id}/ratings/").json()["results"]
    assert [(row["seat"], row["after"]) for row in changes] == [(0, 1579), (1, 1421)]
    exported = client.get("/api/v1/me/export/").json()
    assert [row["after"] for row in exported["rating_changes"]] == [1421]
    assert [row["games"] for row in exported["ratings"]] == [1]


def test_more_games_and_players_cost_no_more_queries(client, pair):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for url in ("/leaderboard/dice/", f"/players/{pair[0].pk}/", "/history/"):
                assert client.get(url).status_code == 200
        return len(captured)

    client.force_login(pair[0])
    played(*pair, public=True)
    queries()
    few = queries()
    for other in members("Clara", "Dmitri", "Eva"):
        for game in ("dice", "connect_four"):
            played(pair[0], other, game=game, public=True)
    assert queries() <= few


def test_a_visitor_is_told_to_register_and_is_not_made_a_guest(client, pair):
    asked = {"seats": 2, "visibility": "private", "turn_seconds": 60, "rated": "on", "name": "Eva"}
    assert "This table cannot be rated" in client.post("/play/connect_four/", asked).text
    session = seating.create_session(pair[0], game="dice", rated=True)
    invitation = client.post(f"/s/{session.id}/join/", {"name": "Eva"}, follow=True)

    assert "Register to take a seat" in invitation.text
    assert (User.objects.count(), GameSession.objects.count()) == (2, 1)
