from datetime import timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from lobby.blocks import blocking
from lobby.tournaments import director, organising, rounds, seating
from lobby.tournaments.api import results
from lobby.tournaments.formats import FORMATS
from lobby.tournaments.locking import locked
from lobby.tournaments.models import Entrant
from tests.support.tournaments import Event, draw, member

pytestmark = pytest.mark.django_db

NEW = {"name": "Thursday", "game": "connect_four", "format": "swiss"}


def call(user, method, path, **body):
    client = APIClient()
    client.force_authenticate(user)
    return getattr(client, method)(f"/api/v1/{path}", body)


def act(event, user, action, **body):
    return call(user, "post", f"tournaments/{event.id}/{action}/", **body)


def read(event):
    return call(None, "get", f"tournaments/{event.id}/").json()


def listed(user=None, **filters):
    return [each["id"] for each in call(user, "get", "tournaments/", **filters).json()["results"]]


def refusal(reply):
    return reply.status_code, reply.json()["code"], *reply.json().get("fields", ())


@pytest.mark.parametrize("format", FORMATS)
def test_a_member_sets_one_up_and_does_not_play(format):
    organiser = member()
    reply = call(organiser, "post", "tournaments/", **NEW | {"format": format}, turn_seconds=45)
    assert reply.status_code == 201
    wanted = NEW | {"format": format, "status": "open", "rounds": [], "standings": []}
    assert (
        reply.json().items() >= (wanted | {"organiser": organiser.pk, "turn_seconds": 45}).items()
    )


def test_a_round_has_its_tables_by_seat_and_its_byes():
    event = Event(3, rounds=2).start()
    [game] = event.games
    first, second = event.seated(game)
    [resting] = set(event.players) - {first, second}
    assert read(event)["rounds"][0]["tables"][0]["places"] is None

    draw(game.session_id)
    director.run_due()

    shown = read(event)
    table = {"session": game.session_id, "players": [first.pk, second.pk], "points": [0.5, 0.5]}
    assert shown["rounds"][0]["tables"][0].items() >= table.items()
    assert shown["rounds"][0]["byes"] == [resting.pk]
    assert [each["number"] for each in shown["rounds"]] == [1, 2]
    line = next(each for each in shown["standings"] if each["user"]["id"] == resting.pk)
    assert line["user"] == {"id": resting.pk, "name": resting.name}
    assert (line["points"], line["buchholz"], line["sonneborn_berger"]) == (1, 0, 0)
    assert call(None, "get", "tournaments/").json() == {"results": [shown], "next": None}


def test_a_round_is_hidden_until_all_its_sessions_exist(monkeypatch):
    monkeypatch.setattr(seating, "TABLES_PER_COMMIT", 1)
    event = Event(5)
    organising.start(event.id, event.organiser)
    with locked(event.id) as tournament:
        rounds.store(tournament, FORMATS["swiss"].pair(rounds.event_of(tournament)))

    seating.seat_some(event.row)
    assert read(event)["rounds"] == []
    assert {line["points"] for line in read(event)["standings"]} == {0}

    seating.seat_some(event.row)
    assert len(read(event)["rounds"][0]["tables"]) == 2


def test_the_lists_are_built_once_for_a_revision(django_assert_num_queries):
    event = Event(4).start()
    before = event.row
    event.play_round()
    [latest] = results.describe([event.row])
    with django_assert_num_queries(0):
        assert results.describe([before]) == [latest]


def test_the_cache_forgets_the_oldest(monkeypatch):
    monkeypatch.setattr(results, "MAX_CACHED_TOURNAMENTS", 1)
    first, second, cache = Event(0).row, Event(0).row, results.SnapshotCache()
    forgotten, kept = cache.get(first), cache.get(second)
    assert cache.get(second) is kept
    assert cache.get(first) is not forgotten


def test_pairs_enter_together_and_built_in_bots_have_no_id():
    event, one, other = Event(0, game="spades", table_size=4, fill_to=2), member(), member()
    assert refusal(act(event, one, "join")) == (400, "invalid", "partner")
    assert act(event, one, "join", partner=other.name).json()["standings"] == []
    [asking] = call(other, "get", f"tournaments/{event.id}/entries/").json()["results"]
    assert (asking["players"][0]["id"], asking["invited"]["id"]) == (one.pk, other.pk)

    [line] = act(event, other, "join").json()["standings"]
    assert (line["user"]["id"], line["partner"]["id"]) == (one.pk, other.pk)

    shown = read(event.start())
    players = shown["rounds"][0]["tables"][0]["players"]
    assert players in ([one.pk, None, other.pk, None], [None, one.pk, None, other.pk])
    assert shown["standings"][1]["user"]["id"] is None


def test_an_incomplete_pair_is_shown_only_to_those_it_concerns():
    event, one, other = Event(0, game="spades", table_size=4), member(), member()
    blocking.block(other, one.pk)
    event.enter(one, partner=other.name)
    for viewer, count in ((one, 1), (event.organiser, 1), (other, 0), (member(), 0)):
        assert (
            len(call(viewer, "get", f"tournaments/{event.id}/entries/").json()["results"]) == count
        )


def test_a_loadout_is_kept_and_never_shown():
    event, player = Event(1, game="skirmish"), member()
    deck = call(player, "get", "decks/starters/", game="skirmish").json()["results"][0]["text"]
    assert refusal(act(event, player, "join", loadout="9 Nothing")) == (400, "invalid", "loadout")
    replies = [
        act(event, player, "join", loadout=deck),
        act(event.start(), player, "join"),
        call(event.organiser, "get", f"tournaments/{event.id}/entries/"),
    ]
    kept = Entrant.objects.get(user_id=player.pk).loadout
    assert kept
    for reply in replies:
        assert reply.status_code == 200
        assert kept.splitlines()[-1] not in reply.content.decode()


def test_the_list_is_filtered():
    playing, dice = Event(2).start(), Event(0, game="dice")
    assert listed() == [dice.id, playing.id]
    assert listed(status="playing") == listed(playing.players[0], mine="true") == [playing.id]
    assert listed(game="dice") == listed(dice.organiser, mine="true") == [dice.id]
    assert call(None, "get", "tournaments/", mine="true").status_code == 401
    assert refusal(call(None, "get", "tournaments/", status="x")) == (400, "invalid", "status")
    assert refusal(call(None, "get", "tournaments/", game="\0")) == (400, "invalid", "game")


def test_the_organiser_changes_the_name_and_time_together_or_not_at_all():
    event, soon = Event(0), (timezone.now() + timedelta(hours=1)).isoformat()

    def change(**asked):
        return call(event.organiser, "patch", f"tournaments/{event.id}/", **asked)

    assert refusal(change(name="New", repeats_weekly=True)) == (400, "invalid", "starts_at")
    assert refusal(change(name="New", rounds=3)) == (400, "invalid", "rounds")
    assert read(event)["name"] == "Club night"
    starts_at = change(name="New", starts_at=soon).json()["starts_at"]
    wanted = {"name": "New", "starts_at": starts_at, "repeats_weekly": True}
    assert change(repeats_weekly=True).json().items() >= wanted.items()


def test_the_organiser_removes_and_readmits():
    event = Event(1)
    [player], entry = event.players, read(event)["standings"][0]["entry"]
    assert act(event, event.organiser, "remove", entry=entry).json()["standings"] == []
    assert refusal(act(event, player, "join")) == (403, "removed")
    act(event, event.organiser, "readmit", entry=entry)
    assert len(act(event, player, "join").json()["standings"]) == 1
    assert act(event, player, "withdraw").json()["standings"] == []
    assert act(event, event.organiser, "cancel").json()["status"] == "cancelled"


def test_a_correction_and_an_early_end_are_shown_with_their_reasons():
    event = Event(2, rounds=1)
    assert act(event, event.organiser, "start").json()["status"] == "playing"
    director.run_due()
    loser, winner = event.seated(event.games[0])
    act(event, event.organiser, "correct", round=1, table=1, places=[2, 1], reason="Power cut")
    shown = act(event, event.organiser, "finish").json()
    assert [line["user"]["id"] for line in shown["standings"]] == [winner.pk, loser.pk]
    assert shown["rounds"][0]["tables"][0]["note"] == "corrected"
    wanted = {"round": 1, "table": 1, "before": None, "after": [2, 1], "reason": "Power cut"}
    assert shown["corrections"][0].items() >= wanted.items()
    assert shown["end_reason"] == "ended_early"
    assert shown["end_message"] == "The organiser or a moderator ended it."


def test_only_the_organiser_manages_it():
    event = Event(2)
    body = {"entry": 1, "round": 1, "table": 1, "places": [1, 2], "reason": "Why not"}
    for action in ("start", "finish", "cancel", "remove", "readmit", "correct"):
        assert refusal(act(event, event.players[0], action, **body)) == (403, "not_organiser")
        assert act(event, None, action, **body).status_code == 401
    change = call(event.players[0], "patch", f"tournaments/{event.id}/")
    assert refusal(change) == (403, "not_organiser")


def test_a_bad_setting_is_named():
    organiser = member()
    for field, value in [
        ("name", "a\0b"),
        ("name", " "),
        ("game", "chess"),
        ("format", ["swiss"]),
        ("rounds", 10**30),
        ("table_size", 3),
        ("break_seconds", -1),
        ("fill_to", 10**30),
        ("starts_at", "0001-01-01T00:00:00+23:00"),
        ("starts_at", "9999-12-31T23:59:59-23:00"),
        ("time_zone", "../etc"),
        ("options", {"rows": "many"}),
    ]:
        reply = call(organiser, "post", "tournaments/", **NEW | {field: value})
        assert refusal(reply) == (400, "invalid", field)


def test_numbers_too_large_for_a_column_are_refused():
    event, huge = Event(2).start(), 10**30
    assert refusal(call(None, "get", f"tournaments/{huge}/")) == (404, "not_found")
    assert refusal(call(member(), "post", f"tournaments/{huge}/join/")) == (404, "not_found")
    assert refusal(act(event, event.organiser, "remove", entry=huge)) == (400, "invalid", "entry")
    reply = act(event, event.organiser, "correct", round=huge, table=-huge, places=[], reason="x")
    assert refusal(reply) == (400, "invalid", "table")


def test_a_game_says_which_formats_suit_it():
    def sizes(game):
        formats = call(None, "get", f"games/{game}/formats/").json()["results"]
        return {each["format"]: each["table_sizes"] for each in formats}

    assert sizes("connect_four") == {format: [2] for format in FORMATS}
    assert sizes("dice")["round_robin"] == [2]
    assert 4 in sizes("dice")["swiss"]
    assert call(None, "get", "games/chess/formats/").status_code == 404
    unsuitable = NEW | {"game": "dice", "format": "round_robin", "table_size": 4}
    reply = call(member(), "post", "tournaments/", **unsuitable)
    assert "for two players" in reply.json()["fields"]["format"][0]


def test_a_ladders_challenge_is_made_found_and_accepted():
    ladder = Event(3, "ladder").start()
    top, middle, bottom = ladder.players
    path = f"tournaments/{ladder.id}/challenges/"

    made = call(bottom, "post", path, entry=ladder.entry_of(top).pk).json()
    assert made["answer_by"] and made["table"] is None
    assert call(middle, "get", path, to_answer=True).json()["results"] == []
    assert call(top, "get", path, to_answer=True).json()["results"] == [made]

    accepted = call(top, "post", f"{path}{made['id']}/accept/").json()
    assert accepted["table"]["session"] == ladder.games[0].session_id
    assert refusal(call(bottom, "delete", f"{path}{made['id']}/")) == (409, "answered")


def test_a_ladders_challenge_is_taken_back_or_declined():
    ladder = Event(2, "ladder").start()
    top, bottom = ladder.players
    path, entry = f"tournaments/{ladder.id}/challenges/", ladder.entry_of(top).pk

    first = call(bottom, "post", path, entry=entry).json()["id"]
    assert call(bottom, "delete", f"{path}{first}/").status_code == 204
    second = call(bottom, "post", path, entry=entry).json()["id"]
    assert call(top, "post", f"{path}{second}/decline/").json()["table"]["note"] == "ignored"

    assert [line["user"]["id"] for line in read(ladder)["standings"]] == [bottom.pk, top.pk]
