import json
import resource
import socket
from ipaddress import ip_network

import pytest
from rest_framework.test import APIClient
from websockets.exceptions import ConnectionClosed

from accounts.models import User
from config.server.connections.request_limits import MAX_BODY_BYTES, client_behind_proxies
from gameservers.live.socket import MAX_SOCKETS_PER_USER
from lobby.tables.eligibility import MAX_SESSIONS_PER_USER
from tests.support.clients import Guest, Socket, Table, Visitor, http
from tests.support.servers.server import Server, run_parlour


@pytest.fixture(scope="module", params=["daphne", "uvicorn"])
def site(request, tmp_path_factory):
    env = {"PARLOUR_RATE_LIMITS": "on", "PARLOUR_TRUSTED_PROXIES": "127.0.0.1"}
    server = Server(tmp_path_factory.mktemp("limits"), env, ["--server", request.param]).start()
    yield server
    assert "Traceback" not in server.output()
    server.kill()


def test_a_large_body_is_refused_before_it_is_sent(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=20) as connection:
        connection.sendall(
            b"POST /api/v1/guests/ HTTP/1.1\r\nHost: a\r\nContent-Length: 9000000000\r\n\r\n"
        )
        assert connection.recv(4096).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize("chunked", [False, True])
def test_a_client_that_sends_a_large_body_anyway_reads_why_it_was_refused(site, chunked):
    body = b" " * (3 * MAX_BODY_BYTES)
    reply = http.post(f"{site.url}/api/v1/guests/", content=iter([body]) if chunked else body)
    assert (reply.status_code, reply.json()["code"]) == (413, "too_large")


def test_a_body_that_comes_in_chunks_is_read(site):
    session, boris = Guest(site).create("skirmish"), Guest(site)
    reply = http.post(
        f"{site.url}/api/v1/sessions/{session}/join/",
        content=iter([b'{"loadout": ', b'"3 Cave Spyder"}']),
        headers={"Authorization": f"Bearer {boris.token}", "Content-Type": "application/json"},
    )
    assert "Cave Spyder" in reply.json()["fields"]["loadout"][0]


def test_a_socket_message_over_16_kib_closes_its_socket(site):
    client = Socket(f"ws{site.url[4:]}/ws/play/")
    client.send("ping", padding="x" * 16_000)
    client.expect("pong")
    client.send("ping", padding="x" * 17_000)
    with pytest.raises(ConnectionClosed):
        client.receive()


def test_one_user_can_open_only_so_many_sockets(site):
    table = Table(site)
    more = [table.sockets[0].resumed() for _ in range(MAX_SOCKETS_PER_USER - 1)]
    refused = Socket(more[0].url)
    refused.send("hello", resume=more[0].welcome["resume"])
    assert [message["code"] for message in refused.read_until_closed()] == ["rate_limited"]
    assert table.step()["seq"] == 1
    for client in more:
        client.close()
    table.sockets[0].resumed().close()
    table.close()


def test_behind_a_proxy_each_client_is_counted_by_its_own_address(site):
    def wrong_password(forwarded_for):
        visitor = Visitor(site)
        visitor.headers = {"X-Forwarded-For": forwarded_for}
        return visitor.post("tokens/", name="Nobody", password="not the password").status_code

    assert [wrong_password(f"10.0.0.{n}, 192.0.2.1") for n in range(11)][-1] == 429
    assert wrong_password("192.0.2.2") != 429


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client"),
    [
        ("192.0.2.9", "198.51.100.1", "192.0.2.9"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "198.51.100.7, 192.0.2.9", "192.0.2.9"),
        ("::ffff:10.0.0.1", "198.51.100.7,192.0.2.9:4711, 10.0.0.2", "192.0.2.9"),
        ("10.0.0.1", "[2001:db8::1]:443", "2001:db8::1"),
        ("10.0.0.1", "192.0.2.9, unknown", "10.0.0.1"),
    ],
)
def test_only_a_trusted_proxys_word_is_taken(settings, peer, forwarded_for, client):
    settings.PARLOUR_TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    assert client_behind_proxies(peer, forwarded_for) == client


@pytest.mark.parametrize("name", ["daphne", "uvicorn"])
def test_a_client_that_does_not_read_is_dropped_and_its_table_goes_on(make_server, name):
    server = make_server(args=["--server", name])
    table = Table(server, "connect_four")
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(30)
    connection.connect(("127.0.0.1", server.port))
    connection.sendall(
        b"GET /ws/play/ HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    assert b" 101 " in connection.recv(4096)

    def frame(text):
        return b"\x81\xfe" + len(text).to_bytes(2) + bytes(4) + text.encode()

    ticket = Visitor(server).connection(table.id)["ticket"]
    connection.sendall(frame(json.dumps({"type": "hello", "ticket": ticket})))
    # Each of these is answered with an error that quotes it.
    nonsense = frame(json.dumps({"type": "x" * 200})) * 100
    with connection, pytest.raises(ConnectionError):
        # Far more than the kernel's buffers, which can take in tens of megabytes unread.
        for batch in range(5000):
            connection.sendall(nonsense)
            if batch < 6:
                table.step()
    assert table.step()["seq"] == 7


def test_one_user_can_sit_at_only_so_many_tables(db, settings):
    settings.PARLOUR_RATE_LIMITS = True
    client = APIClient()
    client.force_authenticate(User.objects.create_guest("Busy"))
    made = [
        client.post("/api/v1/sessions/", {"game": "dice"}) for _ in range(MAX_SESSIONS_PER_USER + 1)
    ]
    assert [reply.status_code for reply in made[-2:]] == [201, 429]
    client.post(f"/api/v1/sessions/{made[0].json()['id']}/cancel/")
    assert client.post("/api/v1/sessions/", {"game": "dice"}).status_code == 201
    rematch = f"/api/v1/sessions/{made[0].json()['id']}/rematch/"
    assert client.post(rematch).json()["code"] == "too_many_sessions"
    assert client.post(rematch, {"wants": False}).status_code == 200


@pytest.mark.sqlite
def test_a_full_disk_acknowledges_nothing_and_play_goes_on_once_there_is_room(make_server):
    server = make_server()
    table, guest = Table(server, "connect_four"), Guest(server)
    unlimited = (resource.RLIM_INFINITY, resource.RLIM_INFINITY)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))

    table.mover.move()
    assert table.mover.expect("error")["code"] == "unavailable"
    assert table.waiter.drain()["seq"] == 0
    reply = guest.post("sessions/", game="dice")
    assert (reply.status_code, reply.json()["code"]) == (503, "unavailable")

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert table.step()["seq"] == 1
    assert guest.create()


def test_the_deployment_checks_are_clean_with_an_https_address(tmp_path):
    env = {"PARLOUR_PUBLIC_URL": "https://games.example.org"}
    done = run_parlour(tmp_path, "check", "--deploy", "--fail-level", "WARNING", env=env)
    assert done.returncode == 0, done.stderr
