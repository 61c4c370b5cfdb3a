import base64

import pytest
from rest_framework.test import APIClient

from accounts.models import User
from games.skirmish.starters import STARTERS
from gameservers.models import Seat
from lobby.decks import library
from lobby.decks.models import Deck
from lobby.matchmaking import rematch

DECKS = "/api/v1/decks/"
OWN = STARTERS[0].text.replace("1 Rain", "2 Rain")


def client_of(name):
    client = APIClient()
    client.force_authenticate(User.objects.create_guest(name))
    return client


@pytest.fixture
def owner(db):
    return client_of("Owner")


def check_file(content):
    return APIClient().post(DECKS + "check/", {"file": base64.b64encode(content).decode()}).json()


def test_a_draft_is_saved_finished_copied_and_deleted_by_its_owner_alone(owner):
    draft = owner.post(DECKS, {"text": "Mists\nfog x5"}).json()
    assert (draft["name"], draft["cards"], draft["legal"]) == ("Mists", {"Fog": 5}, False)
    path, other = f"{DECKS}{draft['id']}/", client_of("Other")
    assert {other.get(path).status_code, other.delete(path).status_code} == {404}

    assert owner.patch(path, {"text": OWN}).json()["legal"]
    assert owner.patch(path, {"name": "Lost", "text": "1 Fgo"}).status_code == 400
    assert owner.post(path + "copy/").status_code == 201
    assert owner.delete(path).status_code == 204
    (left,) = owner.get(DECKS).json()["results"]
    assert (left["name"], left["text"]) == ("Mists (copy)", OWN)


@pytest.mark.parametrize("form", ["txt", "cg"])
def test_an_export_reads_back_and_its_name_stays_text(owner, form):
    deck = owner.post(DECKS, {"name": '../"Ü";\r\nX: y', "text": OWN}).json()
    reply = owner.get(f"{DECKS}{deck['id']}/export/?form={form}")
    assert reply["Content-Disposition"].endswith(f"''__%C3%9C_%3B%20X_%20y.{form}")
    assert check_file(reply.content)["text"] == OWN


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_is_read_in_any_usual_encoding(db, encoding):
    deck = check_file("Brüder\r\n• Fog ×2\r\n".encode(encoding))
    assert (deck["name"], deck["cards"]) == ("Brüder", {"Fog": 2})


@pytest.mark.parametrize(
    ("language", "encoding", "title", "line"),
    [("ru", "cp1251", "Пауки", "3 Пещерный паук"), ("zh-hans", "gbk", "我的蜘蛛", "3 洞穴蜘蛛")],
)
def test_a_file_in_the_code_page_of_the_readers_language_is_not_garbled(
    db, client, language, encoding, title, line
):
    for cards in (line, "3 Cave Spider"):
        for used in (encoding, "utf-8", "utf-16"):
            file = base64.b64encode(f"{title}\r\n{cards}\r\n".encode(used)).decode()
            reply = client.post(
                f"{DECKS}check/", {"file": file}, "application/json", HTTP_ACCEPT_LANGUAGE=language
            ).json()
            assert (reply["name"], reply["cards"]) == (title, {"Cave Spider": 3})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n", "image"),
        (b"PK\x03\x04", "Word"),
        (b"\x7fELF\x02\x01", "not plain text"),
        (b"Fog\n" * 9000, "32 KB"),
    ],
    ids=lambda value: value[:4],
)
def test_another_kind_of_file_is_refused_with_the_cause(db, content, cause):
    assert cause in check_file(content)["message"]


def test_the_number_of_decks_is_limited_unless_limits_are_off(owner, settings):
    settings.PARLOUR_RATE_LIMITS = True
    for _ in range(library.MAX_DECKS):
        assert owner.post(DECKS, {}).status_code == 201
    assert owner.post(DECKS, {}).json()["code"] == "too_many_decks"
    settings.PARLOUR_RATE_LIMITS = False
    assert owner.post(DECKS, {}).status_code == 201


def test_a_seat_keeps_a_secret_canonical_loadout_until_the_table_fills(owner):
    asked = {"game": "skirmish", "loadout": "3 Fog"}
    assert "A deck needs a leader." in owner.post("/api/v1/sessions/", asked).json()["message"]
    session = owner.post("/api/v1/sessions/", {"game": "skirmish"}).json()["id"]
    path = f"/api/v1/sessions/{session}/"
    assert owner.post(path + "loadout/", {"loadout": OWN.lower()}).status_code == 200
    assert client_of("Other").post(path + "loadout/", {}).status_code == 403
    assert b"Storm King" not in owner.post(path + "bots/", {}).content
    assert owner.post(path + "loadout/", {}).json()["code"] == "not_open"

    mine, bots = Seat.objects.filter(session=session).order_by("index")
    assert mine.loadout == OWN
    assert bots.loadout in [starter.text for starter in STARTERS]
    rematches = [rematch.start_successor(mine.session).seats.all() for _ in range(20)]
    assert {seats[1].loadout for seats in rematches} == {OWN}
    assert len({seats[0].loadout for seats in rematches}) > 1


def test_a_change_undoes_neither_another_change_nor_a_deletion(db):
    deck = library.create(User.objects.create_guest("Owner"), "Old")
    library.change(Deck.objects.get(), text=OWN)
    library.change(deck, name="New")
    assert Deck.objects.filter(name="New", text__contains="2 Rain").exists()
    Deck.objects.all().delete()
    library.change(deck, name="Newer")
    assert not Deck.objects.exists()
