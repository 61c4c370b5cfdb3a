"""The list and the socket, on a real server."""

import psycopg
import pytest

from tests.support.clients import Guest, Socket, Table, Visitor
from tests.support.servers.server import shared_services
from tests.support.slow import DAY, SlowGame, notification_socket, notifications, send_once


def kinds(player, **only):
    return [each["kind"] for each in notifications(player, **only)]


def test_a_slow_game_is_told_from_its_challenge_to_its_rematch(server):
    player, friend = Guest(server), Guest(server)
    sent = player.post("challenges/", game="connect_four", opponent=friend.name, turn_seconds=DAY)
    [told] = notifications(friend)
    assert told["text"] == f"{player.name} challenges you to Connect Four."
    assert (told["challenge"], told["session"], told["read"]) == (sent.json()["id"], None, False)

    session_id = friend.post(f"challenges/{told['challenge']}/accept/").json()["session"]
    seats = [seat["user"] for seat in friend.session(session_id)["seats"]]
    first, second = sorted((player, friend), key=lambda each: seats.index(each.id))
    assert kinds(first, read=False) == ["game_started", "your_turn"]
    assert notifications(first)[-1]["url"] == f"{server.url}/s/{session_id}/"

    send_once(first, session_id, "propose", kind="draw")
    assert notifications(second)[-1]["text"] == f"{first.name} offers a draw in Connect Four."
    send_once(second, session_id, "answer", kind="draw", agree=False)
    assert kinds(second, read=False) == ["game_started"]
    assert notifications(first)[-1]["text"].startswith("Your proposal was not taken up")
    for each in (first, second):
        send_once(each, session_id, "propose", kind="pause")
    assert notifications(first)[-1]["text"].startswith("Your pause has begun")

    send_once(first, session_id, "resign")
    first.post(f"sessions/{session_id}/rematch/")
    assert kinds(second, read=False) == ["game_ended", "proposal"]
    assert kinds(first, read=False) == []


def test_a_live_game_tells_of_its_start_and_its_end_but_not_of_turns(server):
    table = Table(server, "connect_four", turn_seconds=600, options={"rounds": 1})
    table.play_out()
    for player in table.players:
        assert kinds(player) == ["game_started", "game_ended"]


def test_the_list_is_the_callers_own_in_their_language_and_can_be_marked_as_read(server):
    game = SlowGame(server)
    started, turn = notifications(game.first)
    assert game.first.get(f"notifications/?after={started['id']}").json()["results"] == [turn]
    assert game.first.get("notifications/?after=soon").status_code == 400
    assert Visitor(server).get("notifications/").status_code == 401

    game.second.post("notifications/read/")
    game.first.post("notifications/read/", up_to=started["id"])
    game.first.headers["Accept-Language"] = "ru"
    assert [each["text"][:7] for each in notifications(game.first, read=False)] == ["Ваш ход"]


def test_nothing_is_listed_from_someone_who_is_blocked(server):
    player, pest = Guest(server), Guest(server)
    pest.post("challenges/", game="dice", opponent=player.name, turn_seconds=DAY)
    player.post("blocks/", user=pest.id).raise_for_status()
    pest.post("challenges/", game="dice", opponent=player.name).raise_for_status()
    assert notifications(player) == []


def test_the_socket_sends_what_came_after_an_id_and_then_each_new_one_once(server):
    game = SlowGame(server)
    started, turn = notifications(game.first)
    resumed = notification_socket(game.first, after=started["id"])
    assert resumed.expect("notification") == {"type": "notification", **turn}
    fresh = notification_socket(game.first)
    game.move()
    game.move()
    for socket in (resumed, fresh):
        news = socket.expect("notification")
        assert (news["kind"], news["session"]) == ("your_turn", game.id)
        assert news["id"] > turn["id"]
        assert socket.drain() == socket.heard[-1] and socket.heard[-2] == news


def test_the_socket_catches_up_on_more_than_a_batch(server):
    game = SlowGame(server)
    server.shell(f"""
        from lobby.notifications.models import Notification
        one = {{"user_id": {game.second.id}, "kind": "your_turn", "session_id": "{game.id}"}}
        Notification.objects.bulk_create(Notification(**one) for _ in range(249))
    """)
    socket = notification_socket(game.second, after=0)
    ids = [socket.expect("notification")["id"] for _ in range(250)]
    assert ids == [each["id"] for each in notifications(game.second)]


@pytest.mark.parametrize("token", ["parlour_wrong", None, 7])
def test_the_socket_refuses_a_bad_token(server, token):
    socket = Socket(f"ws://127.0.0.1:{server.port}/ws/notifications/")
    socket.connection.send("{")
    socket.send("hello", token=token)
    assert [each["code"] for each in socket.read_until_closed()] == ["bad_message", "bad_token"]
    assert socket.connection.close_code == 4401


def test_the_socket_closes_when_its_token_is_revoked(server):
    player = Guest(server)
    socket = notification_socket(player)
    player.request("DELETE", "tokens/current/")
    assert socket.read_until_closed()[-1]["code"] == "logged_out"


def test_with_two_workers_a_move_on_one_reaches_a_socket_on_the_other_and_is_pushed_once(
    make_server, push_service
):
    env = {**shared_services(), "PARLOUR_SECRET_KEY": "k" * 64}
    one, other = make_server(env), make_server(env)
    game = SlowGame(one)
    assert game.first.get("push/key/").json() == Visitor(other).get("push/key/").json()
    game.second.server = other
    socket, device = notification_socket(game.second), push_service.subscribe(game.second)
    for _ in range(3):
        game.move()
        assert socket.expect("notification")["kind"] == "your_turn"
        device.expect("your_turn")
        game.move()
    send_once(game.first, game.id, "resign")
    device.expect("game_ended")
    assert device.kinds == [*["your_turn"] * 3, "game_ended"]


def test_a_blocked_player_is_told_of_proposals_as_ever_and_so_learns_nothing(server):
    game = SlowGame(server)
    game.first.post("blocks/", user=game.second.id).raise_for_status()
    send_once(game.first, game.id, "propose", kind="draw")
    assert "proposal" in kinds(game.second)


def test_a_rematch_offer_after_a_change_of_mind_is_announced_but_not_again_and_again(server):
    game = SlowGame(server)
    send_once(game.first, game.id, "resign")
    for wants in (False, True, False, True):
        game.first.post(f"sessions/{game.id}/rematch/", wants=wants).raise_for_status()
    assert kinds(game.second).count("proposal") == 1


def test_on_postgresql_a_move_never_waits_for_a_notification_that_is_locked(make_server):
    server = make_server({**shared_services(), "PARLOUR_SECRET_KEY": "k" * 64})
    game = SlowGame(server)
    with psycopg.connect(server.env["DATABASE_URL"]) as other:
        other.execute("SELECT 1 FROM lobby_notification WHERE kind = 'game_started' FOR UPDATE")
        assert game.move()["seq"] == 1
    assert kinds(game.first, read=True) == ["your_turn"]
