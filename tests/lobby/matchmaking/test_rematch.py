from concurrent.futures import ThreadPoolExecutor

from tests.support.clients import Guest, Table, Visitor


def finished(server, **terms):
    table = Table(server, **terms)
    table.sockets[0].send("resign")
    # A bot's move may come first, if the player opened with a bust.
    while not table.frame["outcome"]:
        table.sockets[0].expect("frame")
    return table


def ask(player, table, **body):
    return player.post(f"sessions/{table.id}/rematch/", **body)


def test_two_players_asking_at_once_from_two_tabs_each_get_one_rematch(server):
    table = finished(server, options={"target": 300}, turn_seconds=45, public=True)
    first, second = table.players
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda player: ask(player, table).json(), [first, second] * 2))

    (successor,) = {reply["successor"] for reply in replies} - {None}
    assert [s["id"] for s in first.get("sessions/?mine=true").json()["results"]] == [
        successor,
        table.id,
    ]
    old, new = first.session(table.id), first.session(successor)
    assert [seat["user"] for seat in new["seats"]] == [second.id, first.id]
    assert all(new[term] == old[term] for term in ("options", "turn_seconds", "public"))

    spectator = Visitor(server)
    assert spectator.get(f"sessions/{table.id}/rematch/").json()["successor"] == successor
    welcome = spectator.connect(successor).welcome
    assert welcome["commitment"] != table.sockets[0].welcome["commitment"]


def test_a_rematch_needs_everyones_yes_and_a_no_can_be_taken_back(server):
    table = finished(server)
    first, second = table.players
    assert ask(first, table).json() == {"accepted": [0], "declined": [], "successor": None}
    assert ask(second, table, wants=False).json()["declined"] == [1]
    assert ask(first, table, wants=False).json()["accepted"] == []
    assert ask(second, table).json()["successor"] is None
    successor = ask(first, table).json()["successor"]
    assert successor
    assert ask(second, table, wants=False).json()["successor"] == successor


def test_a_bot_always_accepts_and_then_starts(server):
    table = finished(server, bots=["easy"])
    player = table.players[0]
    successor = ask(player, table).json()["successor"]
    assert [seat["bot"] for seat in player.session(successor)["seats"]] == ["easy", None]
    socket = player.connect(successor)
    socket.send("ready", seed="1")
    assert socket.expect("frame")["events"][0]["seat"] == 0


def test_only_the_players_of_an_ended_game_can_ask(server):
    table = Table(server)
    assert ask(table.players[0], table).json()["code"] == "not_ended"
    assert ask(Guest(server), table).status_code == 403
    assert ask(Visitor(server), table).status_code == 401


def test_a_cancelled_table_with_a_free_seat_has_no_rematch(server):
    player = Guest(server)
    session_id = player.create()
    player.post(f"sessions/{session_id}/cancel/").raise_for_status()
    assert player.post(f"sessions/{session_id}/rematch/").json()["successor"] is None


def test_guest_clean_up_spares_those_on_a_result_page(server):
    table, idle = finished(server), Guest(server)
    ids = [idle.id, *(player.id for player in table.players)]
    server.shell(f"""
        from datetime import timedelta
        from django.utils import timezone
        from accounts.models import User
        from gameservers.cleanup.purges import Purge
        from lobby.purges import stale_guests
        now = timezone.now()
        User.objects.filter(pk__in={ids}).update(last_seen=now - timedelta(days=400))
        Purge("Guests", stale_guests(now - timedelta(days=1))).run(stop_at=float("inf"))
    """)
    assert idle.get("me/").status_code == 401
    assert [ask(player, table).json()["successor"] for player in table.players][-1]
