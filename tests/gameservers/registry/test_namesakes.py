"""External servers whose games have the slugs of newer built-in games."""

import msgspec
import pytest

from accounts.models import User
from accounts.refusal import Refusal
from frontend import boards
from games.engine import catalog
from gameservers.models import GameServer
from gameservers.offers import offers
from gameservers.remote.offered_games import as_announced, compose
from lobby.matchmaking.rematch import start_successor
from lobby.tables import seating

OWN = {"slug": "reversi", "title": "Attic Reversi", "seats": 3}


@pytest.fixture
def reversi_stands_aside():
    catalog.set_slug_owners({"reversi": False})
    yield
    catalog.set_slug_owners({})


def as_a_host_offers(*slugs):
    return msgspec.to_builtins(as_announced(compose(slugs, [])))


HOSTED, HOSTED_ALONE = as_a_host_offers("dice", "reversi"), as_a_host_offers("reversi")


def test_a_game_that_a_server_describes_stays_its_own_and_is_never_rated(outsider, client):
    assert outsider.register(games=[OWN]).status_code == 200
    GameServer.objects.update(trusted=True)
    member = User.objects.create_user("Member")

    session = seating.create_session(member, game="reversi", server=outsider.id)
    assert (session.title, len(session.seats.all())) == ("Attic Reversi", 3)
    assert boards.layout_to_draw(session) is None
    with pytest.raises(Refusal, match="shares its name"):
        seating.create_session(member, game="reversi", server=outsider.id, rated=True)

    assert outsider.id not in client.get("/play/reversi/").text
    for path in ("/servers/", f"/play/reversi/?server={outsider.id}"):
        page = client.get(path).text
        assert "Attic Reversi" in page
        assert "/games/reversi/picture.svg" not in page


@pytest.mark.parametrize("told", [{"games": [{"slug": "reversi"}]}, HOSTED, HOSTED_ALONE])
def test_a_server_can_run_the_built_in_game(outsider, told):
    assert outsider.register(**told).status_code == 200
    assert offers(outsider.row)["reversi"].rules is catalog.get_game("reversi")


def test_a_hosts_built_in_game_stands_aside_with_the_lobbys(outsider, reversi_stands_aside):
    assert outsider.register(**HOSTED).status_code == 200
    assert list(offers(outsider.row)) == ["dice"]
    refused = outsider.register(**HOSTED_ALONE)
    assert refused.status_code == 400
    assert "plays none of those" in refused.text


def test_a_lobby_that_reads_only_games_hears_of_no_newer_built_in_game():
    told = as_a_host_offers()
    assert [game["slug"] for game in told["games"]] == list(catalog.ORIGINAL_SLUGS)


def test_an_option_without_its_game_means_what_it_did_before_there_were_more_games():
    offered = compose([], ["target=2000", "rounds=3", "language=ru"])
    assert {slug: game.options for slug, game in offered.items() if game.options} == {
        "dice": {"target": 2000},
        "connect_four": {"rounds": 3},
        "hints": {"language": "ru"},
    }


def test_a_rematch_of_a_servers_own_game_is_never_the_built_in_one(outsider):
    outsider.register(games=[OWN | {"seats": 2}])
    first, second = (User.objects.create_user(name) for name in ("First", "Second"))
    session = seating.create_session(first, game="reversi", server=outsider.id)
    seating.join(session.id, second)
    GameServer.objects.all().delete()
    session.refresh_from_db()
    with pytest.raises(Refusal, match="does not offer"):
        start_successor(session)
