"""External servers whose games have the slugs of newer built-in games."""

import msgspec
import pytest

from accounts.models import User
from accounts.refusal import Refusal
from frontend import boards
from games.engine import catalog
from gameservers.models import GameServer
from gameservers.offers import offers
from gameservers.remote.offered_games import compose
from lobby.tables import seating

OWN = {"slug": "reversi", "title": "Attic Reversi", "seats": 3}


@pytest.fixture
def reversi_stands_aside():
    catalog.set_slug_owners({"reversi": False})
    yield
    catalog.set_slug_owners({})


def as_a_host_offers(*slugs):
    return msgspec.to_builtins(list(compose(slugs, []).values()))


HOSTED = as_a_host_offers("dice", "reversi")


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
        assert "/static/games/reversi/" not in page


@pytest.mark.parametrize("games", [[{"slug": "reversi"}], HOSTED])
def test_a_server_can_run_the_built_in_game(outsider, games):
    assert outsider.register(games=games).status_code == 200
    assert offers(outsider.row)["reversi"].rules is catalog.get_game("reversi")


def test_a_hosts_built_in_game_stands_aside_with_the_lobbys(outsider, reversi_stands_aside):
    assert outsider.register(games=HOSTED).status_code == 200
    assert list(offers(outsider.row)) == ["dice"]
    refused = outsider.register(games=HOSTED[1:])
    assert refused.status_code == 400
    assert "another game has the slug" in refused.text
