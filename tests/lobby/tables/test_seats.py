"""Choosing and arranging seats, and so partners."""

import pytest
from rest_framework.test import APIClient

from gameservers.models import GameSession
from gameservers.sessions import store
from lobby.matchmaking import rematch
from lobby.tables import arranging, seating
from tests.support import rated, team_games

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _installed(tmp_path):
    with team_games.installed(tmp_path):
        yield


@pytest.fixture
def people():
    return rated.members("Ann", "Bob", "Cat", "Dan", "Eve")


def post(user, path, **body):
    client = APIClient()
    client.force_authenticate(user)
    return client.post(f"/api/v1/sessions/{path}", body)


def names(reply):
    return [seat["name"] for seat in reply.json()["seats"]]


def refusal(reply):
    return reply.status_code, reply.json()["code"]


@pytest.mark.parametrize(
    ("terms", "teams"),
    [
        ({"game": "pairs"}, [0, 1, 0, 1]),
        ({"game": "pairs", "seats": 6}, [0, 1, 0, 1, 0, 1]),
        ({"game": "pairs", "options": {"partners": False}}, None),
        ({"game": "crew"}, [0, 0]),
        ({"game": "patience"}, None),
        ({"game": "dice"}, None),
    ],
)
def test_a_session_has_its_teams_from_the_start(people, terms, teams):
    assert post(people[0], "", **terms).json()["teams"] == teams


def test_a_player_chooses_a_seat_and_may_move_to_a_free_one(people):
    ann, bob, cat, dan, eve = people
    join = f"{post(ann, '', game='pairs').json()['id']}/join/"
    assert names(post(bob, join, seat=2)) == ["Ann", None, "Bob", None]
    assert refusal(post(cat, join, seat=2)) == (409, "seat_taken")
    assert refusal(post(bob, join, seat=0)) == (409, "seat_taken")
    for seat in (-1, 4, 10**30, "north"):
        assert refusal(post(cat, join, seat=seat)) == (400, "invalid")
    for _ in range(2):
        assert names(post(bob, join, seat=3)) == ["Ann", None, None, "Bob"]
    assert names(post(cat, join)) == ["Ann", "Cat", None, "Bob"]
    assert post(dan, join, seat=2).json()["status"] == "playing"
    assert refusal(post(eve, join, seat=2)) == (409, "seat_taken")
    assert refusal(post(eve, join)) == (409, "full")


def test_only_the_creator_arranges_the_table_and_only_while_it_waits(people):
    ann, bob, *_ = people
    table = post(ann, "", game="pairs").json()["id"]
    post(bob, f"{table}/join/")
    assert names(post(ann, f"{table}/bots/", seat=2)) == ["Ann", "Bob", "Ada.bot", None]
    assert refusal(post(ann, f"{table}/bots/", seat=1)) == (409, "seat_taken")
    assert names(post(ann, f"{table}/swap/", seats=[0, 1])) == ["Bob", "Ann", "Ada.bot", None]
    assert names(post(ann, f"{table}/swap/", seats=[3, 2])) == ["Bob", "Ann", None, "Ada.bot"]
    for seats in ([1, 1], [0, 4], [0], [0, 1, 2]):
        assert refusal(post(ann, f"{table}/swap/", seats=seats)) == (400, "invalid")
    orders = {tuple(names(post(ann, f"{table}/shuffle/"))) for _ in range(10)}
    assert len(orders) > 1
    assert {frozenset(order) for order in orders} == {frozenset(["Ann", "Bob", "Ada.bot", None])}
    for action in ("swap", "shuffle"):
        assert refusal(post(bob, f"{table}/{action}/", seats=[0, 1])) == (403, "not_creator")
    post(ann, f"{table}/bots/")
    for action in ("swap", "shuffle"):
        assert refusal(post(ann, f"{table}/{action}/", seats=[0, 1])) == (409, "not_open")


def test_a_seed_and_a_loadout_go_with_their_player_into_a_slow_game(people):
    ann, bob, cat, dan, _ = people
    table = seating.create_session(ann, game="pairs", turn_seconds=86400, loadout="hat").id
    seating.change_seed(table, ann, "aa")
    seating.join(table, bob, "boot", "bb", seat=3)
    seating.join(table, bob, seat=2)
    seating.swap(table, ann, [0, 2])
    seating.join(table, cat, seed="cc", seat=3)
    seating.join(table, dan, seed="dd", seat=1)
    state = store.load(table)
    assert (state.seq, state.seeds) == (0, ["bb", "dd", "aa", "cc"])
    assert state.terms.loadouts == ("boot", None, "hat", None)


def test_starting_with_fewer_seats_keeps_the_partners_or_says_why_not(people):
    ann, bob, cat, dan, _ = people
    table = post(ann, "", game="pairs", seats=6).json()["id"]
    for user, seat in ((bob, 2), (cat, 4), (dan, 5)):
        post(user, f"{table}/join/", seat=seat)
    assert refusal(post(ann, f"{table}/start/")) == (409, "uneven_teams")
    post(cat, f"{table}/join/", seat=3)
    started = post(ann, f"{table}/start/")
    assert names(started) == ["Ann", "Cat", "Bob", "Dan"]
    assert (started.json()["status"], started.json()["teams"]) == ("playing", [0, 1, 0, 1])


@pytest.mark.parametrize(
    ("teams", "order"),
    [
        (None, [1, 2, 3, 0]),
        ((0, 1, 0, 1), [1, 2, 3, 0]),
        ((0, 0, 1, 1), [2, 3, 0, 1]),
        ((0, 1, 1, 1), [0, 2, 3, 1]),
        ((0, 0, 0, 0), [1, 2, 3, 0]),
    ],
)
def test_the_order_of_a_rematch(teams, order):
    assert arranging.order_for_rematch(teams, 4) == order


def test_a_rematch_keeps_teams_that_are_uneven(people):
    table = rated.begun(*people, game="pairs")
    rated.resign(table, 0)
    successor = [rematch.answer(table, user, True) for user in people][-1].successor
    seats = GameSession.objects.get(pk=successor).seats.all()
    assert [seat.name for seat in seats if seat.team == 0] == ["Cat", "Eve", "Ann"]
    assert [seat.name for seat in seats if seat.team == 1] == ["Dan", "Bob"]


def test_the_lobbys_join_button_leads_to_the_choice_of_a_team(client, people):
    ann, bob, *_ = people
    url = f"/s/{seating.create_session(ann, game='pairs').id}/"
    client.force_login(bob)
    assert client.post(f"{url}join/", follow=True).text.count("Sit here") == 3
    assert not GameSession.objects.get().seat_of(bob.pk)
    client.post(f"{url}sit/", {"seat": 2})
    assert not GameSession.objects.get().seat_of(bob.pk)
    client.post(f"{url}join/", {"seat": ""})
    client.post(f"{url}sit/", {"seat": 2})
    assert GameSession.objects.get().seat_of(bob.pk).index == 2


def test_the_waiting_rooms_buttons_arrange_the_table(client, people):
    table = seating.create_session(people[0], game="pairs")
    client.force_login(people[0])
    url = f"/s/{table.id}/"
    assert f'formaction="{url}add-bot/1/hard/"' in client.get(url).text
    client.post(f"{url}add-bot/1/hard/")
    client.post(f"{url}swap/1/", {"seat": 2})
    assert list(table.seats.values_list("bot", flat=True)) == ["", "", "hard", ""]
    assert "two different seats" in client.post(f"{url}swap/1/", follow=True).text


def test_a_visitor_who_is_beaten_to_a_seat_keeps_their_name(client, people):
    table = seating.create_session(people[0], game="pairs").id
    page = client.post(f"/s/{table}/join/", {"name": "Latecomer", "seat": 0}).text
    assert "Someone has taken that seat." in page
    assert 'value="Latecomer"' in page


def test_a_game_without_bots_offers_and_accepts_none(client, people):
    ann = people[0]
    assert refusal(post(ann, "", game="party", bots=["easy"])) == (400, "invalid")
    table = post(ann, "", game="party").json()["id"]
    assert "no bots" in post(ann, f"{table}/bots/").json()["message"]
    client.force_login(ann)
    assert "Add a bot" not in client.get(f"/s/{table}/").text
    home = client.get("/").text
    party, crew = (
        home.split(f'action="/play/{path}/"')[1].split("</form>")[0]
        for path in ("party/invite", "crew/bot")
    )
    assert "a bot" not in party
    assert "Play with a bot" in crew
    assert "This game has no bots." in client.post("/play/party/bot/", follow=True).text
