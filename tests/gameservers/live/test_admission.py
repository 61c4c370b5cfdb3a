import json
import socket as sockets
import time

import jwt
import pytest

from tests.support.clients import Guest, Socket, Table, Visitor, http


def refused(url, **hello):
    socket = Socket(url)
    socket.send("hello", **hello)
    return [(m["type"], m["code"]) for m in socket.read_until_closed()] == [("error", "bad_ticket")]


def test_nothing_that_another_player_can_see_works_as_a_credential(server):
    table = Table(server)
    own, (first, second) = table.sockets[0], table.players
    visible = [table.id, first.id, str(first.id), first.name, own.welcome["commitment"], "0abc"]
    visible += [table.mover.frame["prompt"]["id"], second.token, "", None, {}, "a.b.c", "é:é"]
    for value in visible:
        assert refused(own.url, ticket=value)
        assert refused(own.url, resume=value)
    assert refused(own.url, ticket=own.welcome["resume"])
    assert refused(own.url, resume=first.connection(table.id)["ticket"])


class SlowLine(sockets.socket):
    delay = 0

    def recv(self, size):
        time.sleep(self.delay)
        self.delay = 0
        return super().recv(size)


def test_a_client_that_reads_late_still_learns_why_it_was_closed(server):
    line = SlowLine()
    line.connect(("127.0.0.1", server.port))
    late = Socket(f"ws://127.0.0.1:{server.port}/ws/play/", sock=line)
    line.delay = 1.2
    late.send("hello")

    assert [message["code"] for message in late.read_until_closed()] == ["bad_ticket"]


def test_a_ticket_cannot_be_altered_to_name_another_seat(server):
    table = Table(server)
    connection = table.players[1].connection(table.id)
    head, _, signature = connection["ticket"].split(".")
    _, other_claims, _ = table.players[0].connection(table.id)["ticket"].split(".")
    claims = jwt.decode(connection["ticket"], options={"verify_signature": False})

    assert refused(connection["url"], ticket=f"{head}.{other_claims}.{signature}")
    unsigned = jwt.encode(
        claims, None, "none", jwt.get_unverified_header(connection["ticket"]) | {"alg": "none"}
    )
    assert refused(connection["url"], ticket=unsigned)


def test_a_ticket_has_the_published_claims_and_checks_against_the_published_keys(server):
    table = Table(server, bots=["easy"], begin=False)
    (player,) = table.players
    ticket = player.connection(table.id)["ticket"]
    keys = jwt.PyJWKSet.from_dict(http.get(f"{server.url}/.well-known/jwks.json").json())
    key = keys[jwt.get_unverified_header(ticket)["kid"]]

    claims = jwt.decode(ticket, key, ["EdDSA"], audience="built-in", issuer=server.url)
    assert (claims["sub"], claims["name"], claims["seat"]) == (str(player.id), player.name, 0)
    assert claims["session"]["seats"] == player.session(table.id)["seats"]


def test_an_expired_ticket_and_a_deactivated_player_are_refused(server):
    table = Table(server)
    expired = server.shell(f"""
        from accounts.models import User
        from gameservers.models import GameSession
        from gameservers.registry import tickets
        User.objects.filter(pk={table.players[1].id}).update(is_active=False)
        tickets.TICKET_LIFETIME_SECONDS = -1
        user = User.objects.get(pk={table.players[0].id})
        print(tickets.issue(GameSession.objects.get(pk="{table.id}"), user, "{server.url}"))
    """)

    assert refused(table.sockets[0].url, ticket=expired)
    assert refused(table.sockets[1].url, resume=table.sockets[1].welcome["resume"])


def test_a_socket_without_a_ticket_hears_nothing_of_a_game_and_is_closed_in_time(server):
    table = Table(server)
    stranger = Socket(table.sockets[0].url)
    stranger.send("resign")
    table.step()

    assert [message["code"] for message in stranger.read_until_closed()] == ["not_seated"]


@pytest.mark.parametrize("begun", [False, True])
def test_the_server_seed_is_in_no_output_until_the_game_ends(server, begun):
    table = Table(server, public=True, begin=False)
    spectator, visitor = Visitor(server).connect(table.id, presence=True), Visitor(server)
    # Long enough not to turn up in the commitment by chance.
    players_seed = "0abc" * 8
    table.sockets[0].send("ready", seed=players_seed)
    spectator.expect("presence", ready=[0])
    assert players_seed not in json.dumps(spectator.heard)
    if begun:
        table.begin()
        table.step()
    sealed = visitor.get(f"sessions/{table.id}/record/")
    assert sealed.status_code == 409
    ticket = table.players[0].connection(table.id)["ticket"]
    outputs = [sealed.text, visitor.get("sessions/").text, visitor.session(table.id)]
    outputs += [jwt.decode(ticket, options={"verify_signature": False}), server.output()]
    outputs += [http.get(f"{server.url}/s/{table.id}/").text]
    for socket in (*table.sockets, spectator):
        socket.drain()
        outputs.append(list(socket.heard))
    table.sockets[0].send("resign")
    table.sockets[0].drain()

    seed = visitor.record(table.id)["server_seed"]
    assert len(seed) == 64
    assert seed not in json.dumps(outputs)


def test_a_player_stays_present_while_any_of_their_devices_is(server):
    table = Table(server)
    opponent = table.sockets[1].resumed(presence=True)
    opponent.expect("presence", present=[0, 1])
    laptop, phone = table.sockets[0], table.players[0].connect(table.id)
    laptop.close()
    spectator = Guest(server).connect(table.id)

    assert opponent.expect("presence", watchers=1)["present"] == [0, 1]
    assert all(m["present"] == [0, 1] for m in opponent.heard if m["type"] == "presence")
    phone.close()
    spectator.close()
    opponent.expect("presence", present=[1], watchers=0)
