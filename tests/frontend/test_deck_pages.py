import pytest

from accounts.models import User
from games.skirmish.starters import STARTERS
from gameservers.models import Seat
from lobby.decks import library
from lobby.decks.models import Deck
from lobby.tables import seating

OWN = STARTERS[0].text.replace("1 Rain", "2 Rain")


@pytest.fixture
def deck(db, client):
    client.post("/decks/new/", {"name": "<b>Mine", "text": OWN})
    return Deck.objects.get()


@pytest.mark.parametrize("path", ["/games/skirmish/", "/play/skirmish/", "/decks/", "/decks/{}/"])
def test_a_decks_name_stays_text(client, deck, path):
    page = client.get(path.format(deck.pk)).content.decode()
    assert "&lt;b&gt;Mine" in page
    assert "<b>Mine" not in page


def test_editing_a_deck_does_not_change_a_game_against_a_bot(client, deck):
    client.post("/play/skirmish/bot/", {"deck": deck.pk})
    client.post(f"/decks/{deck.pk}/", {"name": "Less", "text": "1 Fog"})
    assert Seat.objects.get(user_id=deck.owner_id).loadout == OWN
    assert (
        b"still a draft"
        in client.post("/play/skirmish/bot/", {"deck": deck.pk}, follow=True).content
    )


def test_joining_asks_for_a_deck_and_takes_only_ones_own(client, deck):
    host = User.objects.create_guest("Host")
    session = seating.create_session(host, game="skirmish")
    path, mine = f"/s/{session.id}/join/", Seat.objects.filter(user_id=deck.owner_id)
    assert b"Your deck" in client.post(path, follow=True).content
    client.post(path, {"deck": library.create(host, "Theirs", OWN).pk})
    assert not mine.exists()
    client.post(path, {"deck": deck.pk})
    assert mine.get().loadout == OWN


def test_a_deck_deleted_in_another_window_is_saved_again(client, deck):
    client.post(f"/decks/{deck.pk}/delete/")
    client.post(f"/decks/{deck.pk}/", {"name": "Kept", "text": "1 Fog"})
    assert Deck.objects.get().name == "Kept"
