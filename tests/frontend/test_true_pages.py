"""Pages state the terms, name each state, and leave nothing behind when they refuse."""

import re
from datetime import UTC, datetime

import pytest
from django.test import Client

from accounts.models import Token, User
from accounts.refusal import Refusal
from games.engine import Outcome
from gameservers.models import GameServer, GameSession
from gameservers.registry import results, server_keys
from lobby.blocks import blocking
from lobby.decks import library
from lobby.decks.models import Deck
from lobby.site.models import SiteNotice
from lobby.tables import seating
from tests.support import stored
from tests.support.listed import list_server
from tests.support.rated import played

pytestmark = pytest.mark.django_db


@pytest.fixture
def anna(client):
    user = User.objects.create_user("Anna", "seven green tables")
    client.force_login(user)
    return user


@pytest.fixture
def boris():
    return User.objects.create_user("Boris")


def submission(page):
    return re.search(r'name="submission" value="(\w+)"', page.text)[1]


def test_a_public_row_and_the_ready_check_state_the_terms(client, anna, boris):
    terms = {"rated": True, "public": True, "turn_seconds": 7, "options": {"target": 300}}
    session = seating.create_session(boris, game="dice", **terms)
    row = re.search("<li data-session.*?</li>", client.get("/").text, re.S)[0]
    assert all(term in row for term in ("Rated", "7 seconds a turn", ": 300"))
    seating.join(session.id, anna)
    assert '"terms":["Rated","7 seconds a turn' in client.get(f"/s/{session.id}/").text


def test_a_quick_match_says_that_it_may_be_rated(client, anna):
    client.post("/play/dice/quick/")
    assert "a turn · Rated against members" in client.get("/matchmaking/").text


@pytest.mark.parametrize("path", ["/", "/api/v1/sessions/"])
@pytest.mark.parametrize("is_blocker", [True, False])
def test_a_table_that_a_block_bars_is_not_listed(client, anna, boris, path, is_blocker):
    session = seating.create_session(boris, game="dice", public=True)
    blocking.block(*((anna, boris.pk) if is_blocker else (boris, anna.pk)))
    assert session.id not in client.get(path).text
    assert session.id in Client().get(path).text


def test_a_refused_visitor_is_not_made_a_guest(client):
    table = stored.waiting()
    SiteNotice(no_new_games=True).save()
    form = {"name": "Anna", "seats": 2, "visibility": "private", "turn_seconds": 60}
    form |= {"game": "dice", "opponent": User.objects.get().name}
    for path in ("/play/dice/bot/", "/play/dice/quick/", f"/s/{table}/join/", "/challenge/"):
        page = client.post(path, form, follow=True)
        assert "Please try again later" in page.text, path
        assert (User.objects.count(), page.context["user"].is_authenticated) == (1, False)


@pytest.mark.parametrize(("language", "letters"), [("ru", "[А-яЁё ]"), ("zh-hans", "[一-鿿]")])
def test_a_guest_is_named_in_their_language(language, letters):
    for _ in range(20):
        Client().post("/play/dice/quick/", headers={"Accept-Language": language})
    names = User.objects.values_list("name", flat=True)
    assert sum(bool(re.fullmatch(rf"{letters}+ \d+", name)) for name in names) == 20


def test_a_form_that_is_sent_again_makes_nothing_more(client, anna):
    deck = library.create(anna, "Mists")
    for page, path, fields, made in [
        ("/decks/", f"/decks/{deck.pk}/copy/", {}, Deck.objects.filter(name="Mists (copy)")),
        ("/decks/new/", None, {"name": "Frost"}, Deck.objects.filter(name="Frost")),
        (
            "/account/tokens/",
            None,
            {"label": "Bot", "password": "seven green tables"},
            Token.objects,
        ),
        ("/servers/host/", None, {"name": "Attic", "url": "http://attic.test"}, GameServer.objects),
    ]:
        fields["submission"] = submission(client.get(page))
        for _ in range(2):
            client.post(path or page, fields)
        assert made.count() == 1, page


def test_saving_over_a_newer_deck_takes_a_second_press(client, anna):
    deck = library.create(anna, "Mists")
    form = {"name": "Older", "text": "", "version": deck.updated_at.isoformat()}
    library.change(deck, name="Newer")
    page = client.post(f"/decks/{deck.pk}/", form)
    assert "saved elsewhere" in page.text
    assert Deck.objects.get().name == "Newer"
    form["version"] = re.search('name="version" value="(.+?)"', page.text)[1]
    client.post(f"/decks/{deck.pk}/", form)
    assert Deck.objects.get().name == "Older"


def test_dates_are_in_the_viewers_zone_and_the_api_stays_in_utc(client, anna, boris):
    session = played(anna, boris)
    evening = datetime(2026, 3, 1, 20, tzinfo=UTC)
    GameSession.objects.update(created_at=evening, ended_at=evening)
    for zone, day in [("Asia/Tokyo", "March 2"), ("../../etc/passwd", "March 1")]:
        client.cookies["parlour_time_zone"] = zone
        assert day in client.get("/history/").text
        assert client.get(f"/api/v1/sessions/{session.id}/").json()["created_at"].endswith("Z")


@pytest.mark.parametrize(
    ("change", "to_owner", "to_players"),
    [
        ({"revoked": True}, "Revoked", "revoked"),
        ({"disabled": True}, "Disabled", "switched that server off"),
        ({"approved": False}, "Awaiting approval", "to approve it"),
    ],
)
def test_a_servers_state_is_named_to_its_owner_and_its_players(
    client, boris, change, to_owner, to_players
):
    server = list_server("Attic", "http://attic.test:8091", **change)
    client.force_login(server.owner)
    assert to_owner in client.get("/servers/host/").text
    with pytest.raises(Refusal) as refusal:
        seating.create_session(boris, game="dice", server=server.id)
    assert to_players in refusal.value.message


def test_trust_and_a_revoked_key_are_named_at_the_table(client, boris):
    server = list_server("Attic", "http://attic.test:8091", trusted=True)
    client.force_login(server.owner)
    assert "Trusted" in client.get("/servers/host/").text
    assert "Trusted" in client.get("/play/dice/").text
    session = seating.create_session(boris, game="dice", server=server.id)
    server_keys.revoke(server)
    assert "was revoked" in client.get(f"/s/{session.id}/").text


def test_a_game_that_only_an_untrusted_server_has_counts_as_casual(client, anna, boris):
    server = list_server("Attic", "http://attic.test:8091")
    session = seating.join(seating.create_session(anna, game="stones", server=server.id).id, boris)
    results.take(server, session.id, "finished", Outcome((1, 2), "stones"), "", None)
    page = client.get(f"/players/{anna.pk}/").text
    assert re.search(r"<h2>Stones</h2>.*Casual</th><td>1<", page, re.S)
