import copy
from concurrent.futures import ThreadPoolExecutor

import psycopg

from tests.support.classic import Classic
from tests.support.clients import Guest, Socket, Table, Visitor, eventually
from tests.support.servers.host import Owner
from tests.support.servers.machines import lobby_page, resume_on, split_table
from tests.support.stored import backdate


def test_players_on_different_servers_play_a_game_out_and_see_every_step_once(pair):
    table = split_table(pair, game="connect_four", options={"rounds": 1})
    table.play_out()
    steps = table.players[1].record(table.id)["steps"]
    for socket in table.sockets:
        seen = [message["seq"] for message in socket.heard if message["type"] == "frame"]
        assert seen == list(range(len(steps) + 1))


def test_a_hand_that_crosses_servers_is_the_one_that_the_database_holds(pair):
    table = split_table(pair, game="skirmish")
    for _ in range(8):
        table.step()
    table.close()
    eventually(lambda: all(socket.connection.close_code for socket in table.sockets))
    for socket in table.sockets:
        again = socket.resumed()
        again.reach(0)
        assert {**again.frame, "clocks": None} == {**socket.frame, "clocks": None}


class SeededHost(Guest):
    def create(self, *args, **terms):
        session_id = super().create(*args, **terms)
        update = "UPDATE gameservers_gamesession SET server_seed = ? WHERE id = ?"
        self.server.sql(update, bytes(32), session_id)
        return session_id


def test_a_clock_fires_once_and_a_bot_moves_once(pair):
    # With this seed none of the three opens with a bust, which would pass the turn on unasked.
    terms = {"seats": 3, "bots": ["easy"], "turn_seconds": 5, "options": {"target": 100_000}}
    table = Table(pair[0], players=[SeededHost(pair[0]), Guest(pair[1])], **terms)

    def let_the_bot_play():
        while not any(socket.frame["prompt"] for socket in table.sockets):
            table.step()

    for _ in range(2):
        let_the_bot_play()
        table.reach(table.frame["seq"] + 1)
    let_the_bot_play()
    table.sockets[0].send("resign")
    table.sockets[1].send("resign")
    while table.frame["outcome"] is None:
        table.sockets[0].expect("frame")
    table.reach(table.frame["seq"])
    steps = table.players[0].record(table.id)["steps"]
    first, second = (step["seat"] for step in steps if step["cause"] == "timeout")
    assert first != second
    assert any(step["cause"] == "move" for step in steps)
    for socket in table.sockets:
        seen = [message["seq"] for message in socket.heard if message["type"] == "frame"]
        assert seen == list(range(len(steps) + 1))


def test_presence_and_watchers_add_up_over_the_servers(pair):
    table = split_table(pair, public=True)
    here = Visitor(pair[0]).connect(table.id, presence=True)
    there = Visitor(pair[1]).connect(table.id)
    here.expect("presence", present=[0, 1], watchers=2)
    there.close()
    table.sockets[1].close()
    here.expect("presence", present=[0], watchers=1)


def test_chat_and_the_list_reach_pages_on_the_other_server(pair):
    page = lobby_page(pair[1], "list", "chat:lobby")
    guest = Guest(pair[0])
    guest.post("chat/", text="Anyone for dice?").raise_for_status()
    assert page.expect("said")["message"]["text"] == "Anyone for dice?"
    session_id = guest.create(public=True)
    eventually(lambda: session_id in page.expect("list")["html"])


def test_a_command_reaches_pages_and_its_ban_closes_sockets_on_any_server(pair):
    table = split_table(pair)
    page = lobby_page(pair[1], "site")
    pair[0].shell(f"""
        from accounts.sanctions import Sanction
        from gameservers.workers import bus
        from lobby.site import notice
        Sanction.objects.create(user_id={table.players[1].id}, kind="ban", reason="Spam")
        bus.publish(notice.TOPIC, "")
    """)
    page.expect("changed", topic="site")
    assert table.sockets[1].read_until_closed()[-1]["code"] == "bad_ticket"


def test_a_ticket_from_one_server_is_good_on_the_other(pair):
    table = split_table(pair, begin=False)
    ticket = table.players[0].connection(table.id)["ticket"]
    assert Socket(table.sockets[1].url).hello(ticket=ticket).welcome["seat"] == 0


def test_classic_clients_on_different_servers_are_paired(pair):
    first, second = (Classic(server).connect() for server in pair)
    for client, other in ((first, second), (second, first)):
        eventually(lambda client=client, other=other: other.name in client.socket.recv(30))
    first.close()
    second.close()


def test_text_that_postgresql_cannot_store_is_refused(pair):
    guest = Guest(pair[0])
    assert guest.post("chat/", text="a\0b").status_code < 500
    assert guest.sign_up("a\0b").status_code == 400
    for path in ("sessions/a%00b/", "sessions/?game=a%00b", "../../s/a%00b/", "../../play/a%00/"):
        assert guest.get(path).status_code < 500, path


def test_seekers_on_different_servers_meet_and_their_result_is_rated_once(pair):
    players = [Owner(server) for server in pair]
    for player in players:
        player.post("quick-match/", game="connect_four").raise_for_status()

    def renew(player):
        return eventually(lambda: player.post("quick-match/renew/").json()["session"])

    with ThreadPoolExecutor() as pool:
        [session_id] = set(pool.map(renew, players))
    sockets = [player.connect(session_id) for player in players]
    for socket in sockets:
        socket.send("ready", seed="0")
    for seq in range(2):
        next(socket for socket in sockets if socket.reach(seq)["prompt"]).move()
    for socket in sockets:
        socket.reach(2)
    for socket in sockets:
        socket.send("resign")
    first, second = (socket.reach(3)["outcome"] for socket in sockets)
    assert first == second
    changes = players[0].get(f"sessions/{session_id}/ratings/").json()["results"]
    assert sorted(change["after"] > change["before"] for change in changes) == [False, True]


def test_a_pause_is_agreed_across_servers_and_holds_on_both(pair):
    table = split_table(pair, game="connect_four")
    for socket in table.sockets:
        socket.send("propose", kind="pause")
        socket.drain()
    for server in pair:
        socket = resume_on(server, table.mover, presence=True)
        eventually(lambda socket=socket: socket.expect("agreements")["paused_ms"])
        socket.reach(0)
        socket.move()
        socket.expect("error", code="unavailable")


def test_a_throttle_counts_over_the_servers_and_both_clean_up(make_server, site_env):
    env = {**site_env, "PARLOUR_RATE_LIMITS": "on", "PARLOUR_CLEANUP_SECONDS": 0.2}
    servers = [make_server(env, ["--workers", 1]) for _ in range(2)]
    here = Guest(servers[0])
    there = copy.copy(here)
    there.server = servers[1]
    with ThreadPoolExecutor(12) as pool:
        replies = pool.map(lambda guest: guest.post("chat/", text="Hello"), [here, there] * 6)
    assert sorted(reply.status_code for reply in replies) == [201] * 10 + [429] * 2

    healthy, unfilled = split_table(servers, turn_seconds=600), here.create()
    backdate(servers[0], unfilled)
    eventually(lambda: there.session(unfilled)["status"] == "expired")
    assert healthy.step()["seq"] == 1
    assert not any("Traceback" in server.output() for server in servers)


LOCK_THE_SESSION_ONCE_WAITED_FOR = """DO $$ BEGIN
    WHILE NOT EXISTS (
        SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))
    ) LOOP PERFORM pg_sleep(0.01); END LOOP;
    PERFORM FROM gameservers_gamesession WHERE id = '%s' FOR UPDATE;
END $$"""


def test_a_move_whose_commit_loses_a_deadlock_is_stored_all_the_same(pair):
    def table_whose_commit_lost():
        table = split_table(pair, game="connect_four", turn_seconds=600)
        with psycopg.connect(pair[0].env["DATABASE_URL"]) as rival:
            rival.execute("SET deadlock_timeout = '10s'; SET statement_timeout = '30s'")
            step = "INSERT INTO gameservers_step (session_id, seq, data) VALUES (%s, 1, '')"
            rival.execute(step, [table.id])
            table.mover.move()
            try:
                rival.execute(LOCK_THE_SESSION_ONCE_WAITED_FOR % table.id)
            except psycopg.errors.DeadlockDetected:
                # The commit looks for a deadlock once, after a second. A later rival is the loser.
                return None
            finally:
                rival.rollback()
        return table

    assert eventually(table_whose_commit_lost).reach(1)["seq"] == 1
