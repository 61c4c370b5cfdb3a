"""What the lobby's pages make of a plug-in that is unlike the built-in games."""

from typing import Annotated

import pytest
from msgspec import Meta

from accounts.refusal import Refusal
from games import engine
from games.engine.loadouts import Starter
from gameservers.models import GameSession
from lobby.ratings import leaderboards
from lobby.tables import terms
from tests.games.engine.high_card import HighCard
from tests.support import plugins

pytestmark = pytest.mark.django_db

FORM = {"name": "Anna", "seats": 2, "visibility": "private", "turn_seconds": 60}
OPTIONS = {"option_rounds": 3, "option_odds": "0.25", "option_motto": "<b>Hi</b>"}


class Options(engine.Options, frozen=True):
    rounds: int = 3
    odds: Annotated[float, Meta(ge=0, le=1)] = 0.5
    motto: Annotated[str, Meta(max_length=12)] = "Good luck"


class Solo(HighCard):
    slug = "solo"
    min_seats = max_seats = 1


class Duel(HighCard):
    slug = "duel"
    min_seats = 1
    options_type = Options
    starters = (Starter("lucky", "Lucky", "", "a rabbit's foot"),)


@pytest.fixture(autouse=True)
def _installed(tmp_path):
    plugins.declare(tmp_path, solo=f"{__name__}:Solo", duel=f"{__name__}:Duel")
    with plugins.visible(tmp_path):
        yield


def form_of(client, slug):
    return client.get("/").text.split(f'action="/play/{slug}/bot/"')[1].split("</form>")[0]


def test_a_game_for_one_offers_no_opponent(client):
    solo, duel = form_of(client, "solo"), form_of(client, "duel")
    assert "Start a game" in solo
    for label in ("Quick match", "Play against a bot"):
        assert label in duel
        assert label not in solo
    challenge = client.get("/challenge/").text
    assert 'value="duel"' in challenge
    assert 'value="solo"' not in challenge
    assert "A rated game needs an opponent." in client.get("/play/solo/").text


@pytest.mark.parametrize(("slug", "bots"), [("solo", [False]), ("duel", [False, True])])
def test_one_click_seats_a_bot_if_there_is_a_seat_for_one(client, slug, bots):
    client.post(f"/play/{slug}/bot/")
    made = GameSession.objects.get()
    assert made.status == "playing"
    assert [bool(seat.bot) for seat in made.seats.all()] == bots


def test_only_skirmish_links_to_the_deck_editor(client):
    duel = client.get("/games/duel/").text
    assert 'value="lucky"' in duel
    assert "Edit decks" not in duel
    assert "Edit decks" in client.get("/games/skirmish/").text


def test_the_form_takes_a_float_and_a_text(client):
    blank = client.get("/play/duel/").text
    assert 'name="option_odds" value="0.5"' in blank
    assert 'name="option_motto" value="Good luck"' in blank
    page = client.post("/play/duel/", FORM | OPTIONS, follow=True).text
    assert GameSession.objects.get().options == {"rounds": 3, "odds": 0.25, "motto": "<b>Hi</b>"}
    assert "<dd>&lt;b&gt;Hi&lt;/b&gt;</dd>" in page


@pytest.mark.parametrize("motto", ["", "Play"])
def test_a_text_may_be_empty_and_is_never_translated(client, motto):
    url = client.post("/play/duel/", FORM | OPTIONS | {"option_motto": motto}).url
    assert f"<dd>{motto}</dd>" in client.get(url, headers={"accept-language": "ru"}).text


@pytest.mark.parametrize(
    ("name", "value"),
    [("odds", "1.5"), ("odds", "nan"), ("odds", ""), ("motto", "x" * 13), ("motto", "a\0")],
)
def test_a_bad_float_or_text_is_explained_at_its_field(client, name, value):
    page = client.post("/play/duel/", FORM | OPTIONS | {f"option_{name}": value}).text
    assert f'id="id_option_{name}_error"' in page
    assert not GameSession.objects.exists()


@pytest.mark.parametrize("motto", ["\ud800", "a\0b"])
def test_text_that_could_not_be_stored_is_refused_as_an_option(motto):
    with pytest.raises(Refusal):
        terms.checked_options(terms.checked_game("duel"), {"motto": motto})


def test_a_game_for_one_has_no_leaderboard():
    assert {"solo", "duel"} & leaderboards.rated_games().keys() == {"duel"}
