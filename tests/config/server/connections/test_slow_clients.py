"""Clients that send or read too slowly, on both servers and on a host."""

import asyncio
import select
import socket
import time
from contextlib import ExitStack, suppress
from http.client import HTTPResponse, IncompleteRead
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from config.server.connections import request_timeouts
from config.server.connections.reply_limits import MAX_UNSENT_LARGE_BYTES
from config.server.connections.request_timeouts import MAX_HEADER_BYTES, MIN_BYTES_PER_SECOND, Guard
from tests.support.clients import PATIENCE, Socket, eventually
from tests.support.fetching import fetch
from tests.support.servers.host import Host
from tests.support.servers.server import Server

# The largest reply that needs no preparation.
LARGE_FILE = "drf_spectacular_sidecar/redoc/bundles/redoc.standalone.js.map"
GET_LARGE = f"GET /static/{LARGE_FILE} HTTP/1.1\r\nHost: a\r\n\r\n".encode()
GET_SMALL = b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"
HALF_A_BODY = b"POST /api/v1/guests/ HTTP/1.1\r\nHost: a\r\nContent-Length: 9000\r\n\r\n{"
SHORT_TIMEOUT = {"PARLOUR_HTTP_TIMEOUT_SECONDS": "2"}


@pytest.fixture(scope="module", params=["daphne", "uvicorn"])
def server_name(request):
    return request.param


def running(tmp_path_factory, server_name, env):
    args = ["--server", server_name, "--workers", "1"]
    server = Server(tmp_path_factory.mktemp("slow"), env, args).start()
    yield server
    server.kill()
    assert "ERROR" not in server.output()


@pytest.fixture(scope="module")
def hasty(tmp_path_factory, server_name):
    yield from running(tmp_path_factory, server_name, SHORT_TIMEOUT)


@pytest.fixture(scope="module")
def patient(tmp_path_factory, server_name):
    yield from running(tmp_path_factory, server_name, {"PARLOUR_HTTP_TIMEOUT_SECONDS": "600"})


@pytest.fixture
def send():
    """Opens a connection with a small buffer, and sends the bytes on it."""
    with ExitStack() as connections:

        def open_and_send(server, data):
            connection = connections.enter_context(socket.socket())
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32 * 1024)
            connection.settimeout(PATIENCE)
            connection.connect(("127.0.0.1", server.port))
            connection.sendall(data)
            return connection

        yield open_and_send


def read_until_closed(connection):
    received = b""
    with suppress(ConnectionError):
        while data := connection.recv(65536):
            received += data
    return received


def reply_on(connection):
    reply = HTTPResponse(connection)
    reply.begin()
    return reply


def check_slow_requests_are_closed(server, send):
    silent, idle = send(server, b""), send(server, GET_SMALL)
    half_sent = [send(server, start) for start in (b"GET /he", GET_SMALL[:-2], HALF_A_BODY)]
    trickling = {send(server, GET_SMALL[:-2] + b"X-Slow: "), send(server, HALF_A_BODY)}
    give_up = time.monotonic() + PATIENCE
    while trickling:
        assert time.monotonic() < give_up
        for connection in trickling:
            with suppress(ConnectionError):
                connection.sendall(b"a")
        trickling -= set(select.select(trickling, [], [], 0.2)[0])
    assert read_until_closed(silent) == b""
    assert read_until_closed(idle).count(b"HTTP/1.1 ") == 1
    for connection in half_sent:
        assert read_until_closed(connection).startswith(b"HTTP/1.1 408")


def test_slow_requests_and_unread_replies_are_closed_but_sockets_stay(hasty, send):
    player = Socket(f"ws{hasty.url[4:]}/ws/play/")
    unread = send(hasty, GET_LARGE)
    check_slow_requests_are_closed(hasty, send)
    player.send("ping")
    player.expect("pong")
    player.close()
    # Writing fails once the server has let go. Reading would count as progress.
    with pytest.raises(ConnectionError):
        eventually(lambda: unread.sendall(b"\r\n"))


def test_a_host_closes_them_too(server, server_name, tmp_path, send):
    with Host(server, tmp_path, "--server", server_name, env=SHORT_TIMEOUT) as host:
        check_slow_requests_are_closed(host, send)
        assert fetch(f"{host.url}/x/healthz", headers={"Daphne-Root-Path": "/x"}).status_code == 404


@pytest.mark.parametrize("value", [b"/x", b"%2Fx", b"/\xff"])
def test_no_header_sets_the_root_path(patient, value):
    for path, status in [("/x/healthz", 404), ("/healthz", 200)]:
        assert fetch(patient.url + path, headers={"Daphne-Root-Path": value}).status_code == status


def test_unread_replies_are_bounded_and_give_way_to_a_client_that_reads(patient, send):
    whole = Path(finders.find(LARGE_FILE)).read_bytes()
    fitting = MAX_UNSENT_LARGE_BYTES // len(whole) + 1
    connections = [send(patient, GET_LARGE) for _ in range(fitting + 3)]
    replies = [reply_on(connection) for connection in connections]
    assert fetch(patient.url).status_code == 200
    eventually(lambda: fetch(f"{patient.url}/static/{LARGE_FILE}").content == whole)

    def arrives(reply):
        with reply, suppress(ConnectionError, IncompleteRead):
            body = reply.read()
            assert body == whole or (reply.status, reply.headers["Retry-After"]) == (503, "5")
            return body == whole
        return False

    assert sum(map(arrives, replies)) < fitting


def test_one_connection_carries_large_replies_and_heads_in_turn(patient, send):
    head = GET_LARGE.replace(b"GET", b"HEAD")
    last = GET_SMALL[:-2] + b"Connection: close\r\n\r\n"
    received = read_until_closed(send(patient, head + GET_LARGE + last))
    _, of_head, of_get, of_last = received.split(b"HTTP/1.1 200 OK\r\n")
    assert of_head.partition(b"\r\n\r\n")[2] == b""
    assert of_get.partition(b"\r\n\r\n")[2] == Path(finders.find(LARGE_FILE)).read_bytes()
    assert b'"ok"' in of_last


def check_is_cut_off(server, connection, more):
    with pytest.raises(ConnectionError):
        for _ in range(1000):
            connection.sendall(more * (MAX_HEADER_BYTES // len(more)))
    assert fetch(f"{server.url}/healthz").status_code == 200


def test_endless_headers_are_cut_off(patient, send):
    check_is_cut_off(patient, send(patient, GET_SMALL[:-2] + b"X-Long: "), b"a")


def test_endless_requests_whose_replies_are_not_read_are_cut_off(hasty, send):
    check_is_cut_off(hasty, send(hasty, GET_LARGE), GET_SMALL)


async def test_steady_progress_and_a_slow_view_outlast_the_timeout(settings, monkeypatch):
    settings.PARLOUR_HTTP_TIMEOUT_SECONDS = 30
    loop, ended = asyncio.get_running_loop(), []
    now = int(loop.time())
    monkeypatch.setattr(loop, "time", lambda: now)

    async def pass_seconds(seconds):
        nonlocal now
        now += seconds
        for _ in range(2):
            await asyncio.sleep(0)

    guard = Guard(ended.append, lambda: ended.append("closed"), lambda: ended.append("aborted"))
    guard.headers_received()
    for _ in range(10):
        await pass_seconds(20)
        guard.body_received(20 * MIN_BYTES_PER_SECOND)
    guard.request_received()
    await pass_seconds(100)
    guard.reply_started()
    for _ in range(10):
        await pass_seconds(20)
        await guard.wait_for_room(1000 * MIN_BYTES_PER_SECOND)
    guard.pause_writing()
    assert (ended, guard.is_stalled) == ([], False)
    await pass_seconds(request_timeouts.STALL_TIMEOUT_SECONDS + 1)
    assert (ended, guard.is_stalled) == ([], True)
    await pass_seconds(30)
    assert ended == ["aborted"]
