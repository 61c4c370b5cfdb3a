"""Slow sessions and banks, through the API of a real server."""

from datetime import UTC, datetime, timedelta

import pytest

from games.engine import commitment
from tests.support.clients import Guest, Table, Visitor, eventually
from tests.support.slow import DAY, SlowGame, move_once, notifications, send_once


def ids(player, query):
    return [each["id"] for each in player.get(f"sessions/?{query}").json()["results"]]


@pytest.mark.parametrize("game", ["connect_four", "dice", "skirmish"])
def test_a_slow_game_begins_with_nobody_connected_and_is_played_out_a_visit_at_a_time(server, game):
    options = {"connect_four": {"rounds": 1}, "dice": {"target": 50}}.get(game)
    slow = SlowGame(server, game=game, options=options, turn_seconds=14 * DAY, bank_seconds=DAY)
    session = slow.session
    assert (session["status"], session["slow"], session["bank_seconds"]) == ("playing", True, DAY)
    left = datetime.fromisoformat(session["due_at"]) - datetime.now(UTC)
    assert timedelta(days=14, hours=23) < left <= timedelta(days=15)
    while not (frame := slow.move())["outcome"]:
        assert frame["banks"] == {"0": DAY * 1000, "1": DAY * 1000}
    assert (slow.session["to_move"], slow.session["due_at"]) == ([], None)
    record = slow.first.record(slow.id)
    assert (record["bank_seconds"], record["seeds"]) == (DAY, ["", ""])


def test_a_bot_moves_in_a_slow_game_while_nobody_is_there(server):
    player = Guest(server)
    session_id = player.create("connect_four", turn_seconds=DAY, bots=["easy"])
    move_once(player, session_id)
    eventually(lambda: len(notifications(player, kind="your_turn")) == 2)
    assert player.session(session_id)["to_move"] == [0]


def test_seeds_answer_the_commitment_and_leave_with_their_player(server):
    host, leaver, friend, last = (Guest(server) for _ in range(4))
    session_id = host.create(seats=4, turn_seconds=DAY)
    shown = Visitor(server).session(session_id)["commitment"]
    seed = f"sessions/{session_id}/seed/"
    assert friend.post(seed, seed="ab").json()["code"] == "not_seated"
    assert host.post(seed, seed="xyz").status_code == 400
    for each in ("11", "AA"):
        host.post(seed, seed=each).raise_for_status()
    leaver.join(session_id, seed="22")
    friend.join(session_id, seed="33")
    leaver.post(f"sessions/{session_id}/leave/")
    last.join(session_id)
    host.post(f"sessions/{session_id}/start/").raise_for_status()
    assert host.post(seed, seed="44").json()["code"] == "not_open"

    for player in (host, friend):
        send_once(player, session_id, "resign")
    record = host.record(session_id)
    assert record["seeds"] == ["AA", "", "33"]
    assert commitment(bytes.fromhex(record["server_seed"])) == shown
    assert (
        host.post(f"sessions/{host.create()}/seed/", seed="1").json()["code"] == "has_ready_check"
    )


def test_a_live_game_shows_its_banks_and_who_is_to_move(server):
    table = Table(server, "connect_four", turn_seconds=3600, bank_seconds=90)
    assert table.frame["banks"] == {"0": 90_000, "1": 90_000}
    assert 3_600_000 < table.frame["clocks"]["0"] <= 3_690_000
    table.step()
    session = table.players[0].session(table.id)
    assert (session["slow"], session["to_move"], session["commitment"]) == (False, [1], None)


@pytest.mark.parametrize(
    "clock", [{"turn_seconds": 14 * DAY + 1}, {"bank_seconds": -1}, {"bank_seconds": 14 * DAY + 1}]
)
def test_a_clock_past_the_limits_is_refused(server, clock):
    player, other = Guest(server), Guest(server)
    for path in ("sessions/", "challenges/"):
        reply = player.post(path, game="dice", opponent=other.name, **clock)
        assert (reply.status_code, reply.json()["fields"].keys()) == (400, clock.keys())


def test_sessions_are_filtered_by_status_game_and_turn(server):
    me = Guest(server)
    mine, theirs = SlowGame(server, me, public=True), SlowGame(server, second=me)
    ended, waiting = SlowGame(server, me, public=True), me.create("skirmish", public=True)
    send_once(me, ended.id, "resign")
    assert ids(me, "mine=true&my_turn=true") == [mine.id]
    assert ids(me, "mine=true&status=playing") == [theirs.id, mine.id]
    assert ids(me, "mine=true&game=skirmish") == [waiting]
    assert ids(me, "status=finished&game=connect_four")[0] == ended.id
    assert ids(me, "status=open&game=skirmish")[0] == waiting
    mine.move()
    theirs.move()
    assert ids(me, "mine=true&my_turn=true") == [theirs.id]
    for query in ("status=asleep", "my_turn=true"):
        assert me.get(f"sessions/?{query}").status_code == 400


def test_a_challenge_carries_its_clock_and_options(server):
    player, friend = Guest(server), Guest(server)
    terms = {"turn_seconds": 3 * DAY, "bank_seconds": 60}
    sent = player.post(
        "challenges/", game="connect_four", opponent=friend.name, options={"rounds": 5}, **terms
    ).json()
    assert datetime.fromisoformat(sent["expires_at"]) > datetime.now(UTC) + timedelta(days=13)
    session = friend.session(friend.post(f"challenges/{sent['id']}/accept/").json()["session"])
    assert terms.items() <= session.items()
    assert (session["options"]["rounds"], session["to_move"]) == (5, [0])
    bad = player.post("challenges/", game="dice", opponent=friend.name, options={"dice": 99})
    assert bad.json()["fields"].keys() == {"options"}


def test_live_and_slow_games_cancel_none_of_each_others_requests(server):
    me, friend = Guest(server), Guest(server)
    table = me.create(public=True, turn_seconds=DAY)
    ended = SlowGame(server, me, friend)
    send_once(me, ended.id, "resign")
    me.post(f"sessions/{ended.id}/rematch/").raise_for_status()
    for seconds in (DAY, 60):
        me.post("challenges/", game="dice", opponent=friend.name, turn_seconds=seconds)

    def pending():
        return [each["slow"] for each in friend.get("challenges/").json()["received"]]

    SlowGame(server, second=me)
    assert pending() == [True, False]
    Table(server, players=[Guest(server), me], turn_seconds=600)
    assert (pending(), me.session(table)["status"]) == ([True], "open")
    successor = friend.post(f"sessions/{ended.id}/rematch/").json()["successor"]
    assert me.session(successor)["to_move"] == [0]


def test_case_27_a_deadline_passes_with_nobody_on_the_site_and_both_are_told(server, push_service):
    game = SlowGame(server)
    late, winner = (push_service.subscribe(player) for player in (game.first, game.second))
    game.pass_time(DAY - 3600)
    assert "running out" in late.expect("time_low")["body"]
    assert game.session["status"] == "playing"
    game.pass_time(3600)
    assert late.expect("game_ended")["body"].startswith("You lost")
    assert winner.expect("game_ended")["body"].startswith("You won")
    assert [step["cause"] for step in game.first.record(game.id)["steps"]] == ["forfeit"]


def test_case_33_a_reminder_quotes_nothing_that_a_spectator_may_not_see(server, push_service):
    players = [Guest(server), Guest(server)]
    devices = [push_service.subscribe(player) for player in players]
    game = SlowGame(server, *players, game="skirmish")
    hands = [player.connect(game.id).expect("frame")["view"]["hand"] for player in players]
    game.pass_time(DAY - 3600)
    for device in devices:
        device.expect("time_low")
    told = str([*map(notifications, players), *(device.accepted for device in devices)])
    assert "Skirmish" in told
    assert [card["name"] for hand in hands for card in hand if card["name"] in told] == []
