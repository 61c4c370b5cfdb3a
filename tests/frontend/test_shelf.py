"""The front page's games, and each game's own page."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from accounts.models import User
from games.engine import About, NoBots, Teams, Together, all_games
from gameservers.models import GameSession
from lobby.blocks import blocking
from lobby.ratings.models import Rating
from lobby.site.models import Identity
from lobby.tables import listing, seating
from tests.games.engine.high_card import HighCard
from tests.support import plugins, stored
from tests.support.layout_games.grids import Flips

pytestmark = pytest.mark.django_db


class Roomy(HighCard):
    """Any number can sit down. No test here plays it."""

    def start(self, setup, context):
        return super().start(replace(setup, seats=2), context)

    def view(self, state, seat):
        return super().view(state, None)


class Party(Roomy):
    slug, title = "party", "<Party>"
    min_seats, max_seats = 3, 8
    sides, bots = Together(), NoBots()
    about = About(minutes=25)


class Pairs(Roomy):
    slug = "pairs"
    min_seats = max_seats = 4
    sides = Teams(2)


@pytest.fixture(autouse=True, scope="module")
def _installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shelf")
    fillers = "".join(f"class F{n}(HighCard): slug = 'filler{n}'\n" for n in range(20))
    (folder / "fillers.py").write_text(f"from {HighCard.__module__} import HighCard\n{fillers}")
    plugins.declare(
        folder,
        party=f"{__name__}:Party",
        pairs=f"{__name__}:Pairs",
        flips=f"{Flips.__module__}:Flips",
        **{f"filler{n}": f"fillers:F{n}" for n in range(20)},
    )
    with plugins.visible(folder):
        yield


@pytest.fixture
def anna(client):
    user = stored.guest()
    client.force_login(user)
    return user


def tiles(html):
    return re.findall(r'<h2 id="game-([\w-]+)"', html)


def set_identity(**fields):
    Identity.objects.update_or_create(pk=Identity.current().pk, defaults=fields)


def test_eight_games_are_shown_and_the_rest_are_folded(client):
    shown, folded = client.get("/").text.split('<details class="more-games">')
    assert (tiles(shown), tiles(folded)) == ([*all_games()][:8], [*all_games()][8:])
    assert f"{len(all_games()) - 8} more games" in folded
    assert "<span>3–8 players</span> <span>25 min</span>" in folded
    assert "<span>4 players</span></p>" in folded
    assert "<Party>" not in folded


def test_recent_games_come_first_and_then_the_admins_order(client, anna):
    for game in ("party", "dice", "filler7", "party"):
        seating.create_session(anna, game=game)
    seating.create_session(stored.guest(), game="filler3")
    set_identity(game_order=["skirmish", "filler7"], games_not_offered=["dice"])
    order = tiles(client.get("/").text)
    assert order[:4] == ["party", "filler7", "skirmish", "connect_four"]
    assert sorted(order) == sorted(all_games().keys() - {"dice"})


def test_only_the_last_few_tables_make_a_game_recent(anna, monkeypatch):
    monkeypatch.setattr(listing, "MAX_RECENT_SEATS", 2)
    for game in ("party", "dice", "dice"):
        seating.create_session(anna, game=game)
    assert listing.recent_games_of(anna) == ["dice"]


def test_the_front_page_asks_no_more_for_many_games_than_for_few(client, anna):
    def queries():
        client.get("/")
        with CaptureQueriesContext(connection) as asked:
            client.get("/")
        return len(asked)

    many = queries()
    set_identity(games_not_offered=[slug for slug in all_games() if slug.startswith("filler")])
    assert queries() == many


def test_one_press_fills_every_seat_that_a_game_needs_with_bots(client):
    assert "Play with bots" in client.get("/games/pairs/").text
    client.post("/play/pairs/bot/", {"level": "hard"})
    assert [seat.bot for seat in GameSession.objects.get().seats.all()][1:] == ["hard"] * 3


def test_one_press_opens_a_table_with_its_invitation_for_a_game_without_bots(client):
    assert 'action="/play/party/invite/"' in client.get("/").text
    assert 'class="qr"' in client.post("/play/party/invite/", follow=True).text
    table = GameSession.objects.get()
    assert (table.status, table.public, table.seats.count()) == ("open", False, 8)


def test_one_press_takes_the_words_from_the_viewers_language(client):
    client.post("/play/hints/invite/", headers={"accept-language": "ru"})
    assert GameSession.objects.get().options["language"] == "ru"


def test_one_press_brings_the_usual_deck_and_a_decks_play_button_chooses_another(client):
    first, second = all_games()["skirmish"].starters[:2]
    assert f'name="deck" value="{first.slug}"' in client.get("/").text
    assert (
        f'value="{second.slug}" selected' in client.get(f"/?deck={second.slug}", follow=True).text
    )
    set_identity(games_not_offered=["skirmish"])
    assert client.get(f"/?deck={second.slug}").status_code == 200


def test_a_game_that_is_unknown_or_not_offered_has_no_page_and_no_links_to_one(client, anna):
    paths = (f"/s/{seating.create_session(anna, game='dice').id}/", "/leaderboard/dice/", "/")
    assert all('href="/games/dice/"' in client.get(path).text for path in paths)
    set_identity(games_not_offered=["dice"])
    assert not any('/games/dice/"' in client.get(path).text for path in paths)
    assert client.get("/games/dice/").status_code == client.get("/games/go/").status_code == 404
    assert "does not offer" in client.post("/play/dice/invite/", follow=True).text


def test_the_page_holds_a_layout_for_its_help_or_says_that_there_is_none(client):
    page = client.get("/games/flips/").text
    setting = json.loads(re.search(r"<parlour-rules.*?><script.*?>(.*?)</script>", page)[1])
    assert {"heading": "Winning"} in setting["layout"]["help"]
    assert "This game comes without instructions." in client.get("/games/party/").text


def test_the_page_lists_only_its_own_open_tables_that_the_viewer_may_join(client, anna):
    def table(host=None, **terms):
        terms = {"game": "dice", "public": True, **terms}
        return seating.create_session(host or stored.guest(), **terms).id

    wanted, rude = table(), stored.guest()
    table(public=False), table(game="party"), table(bots=["easy"]), table(rude)
    blocking.block(anna, rude.pk)
    assert re.findall(r'data-session="(\w+)"', client.get("/games/dice/").text) == [wanted]


def test_the_page_has_five_leaders_unless_the_game_is_never_rated(client):
    members = [User.objects.create_user(f"Member {letter}") for letter in "abcdef"]
    for mu, member in enumerate(members):
        Rating.objects.create(user=member, game="dice", mu=mu)
    page = client.get("/games/dice/").text
    assert re.findall(r"<bdi>Member (\w)", page) == list("fedcb")
    assert 'href="/leaderboard/dice/"' in page
    assert "First place is free" in client.get("/games/pairs/").text
    assert "Best players" not in client.get("/games/party/").text
