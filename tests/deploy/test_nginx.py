"""The shipped configuration in the real nginx, in front of two servers that share one site."""

import re
import ssl
from contextlib import ExitStack
from functools import partial

import pytest

from tests.support import classic, clients
from tests.support.clients import Guest, Table, eventually
from tests.support.metrics import BEARER, TOKEN, Scrape
from tests.support.servers.host import Owner
from tests.support.servers.nginx import Nginx
from tests.support.servers.server import Server
from tests.support.servers.services import PostgreSQL, Redis

MIB = 1024 * 1024


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    with ExitStack() as running:
        proxy = Nginx(tmp_path_factory.mktemp("nginx"))
        env = {
            "DATABASE_URL": running.enter_context(PostgreSQL(durable=False)).url,
            "REDIS_URL": running.enter_context(Redis()).url,
            "PARLOUR_SECRET_KEY": "one key for both of the servers behind the proxy",
            "PARLOUR_PUBLIC_URL": proxy.url,
            "PARLOUR_TRUSTED_PROXIES": "127.0.0.1",
            "PARLOUR_RATE_LIMITS": "on",
            "PARLOUR_METRICS_TOKEN": TOKEN,
        }
        proxy.servers = []
        for name in ("daphne", "uvicorn"):
            server = Server(tmp_path_factory.mktemp(name), env, ["--server", name])
            running.callback(server.kill)
            proxy.servers.append(server.start())
        proxy.start(*proxy.servers)
        running.callback(proxy.stop)
        yield proxy


@pytest.fixture(autouse=True)
def web(proxy, monkeypatch):
    """Players trust the proxy's certificate."""
    with proxy.client() as client:
        monkeypatch.setattr(clients, "http", client)
        tls = ssl.create_default_context(cafile=proxy.folder / "fullchain.pem")
        # The socket client reads and writes on two threads. Under TLS 1.3, a session ticket that
        # arrives just as it writes its request now and then hangs it.
        tls.maximum_version = ssl.TLSVersion.TLSv1_2
        for module in (clients, classic):
            monkeypatch.setattr(module, "connect", partial(module.connect, ssl=tls))
        yield client


def test_pages_static_files_and_forms_work_over_https(proxy, web):
    plain = web.get(f"http://127.0.0.1:{proxy.plain_port}/history/")
    assert plain.headers["Location"] == "https://127.0.0.1/history/"

    page = web.get("/account/register/").raise_for_status()
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert "Content-Encoding" not in page.headers
    for kind in ("css", "js"):
        file = web.get(re.search(rf'"(/assets/[^"]+\.{kind})"', page.text)[1])
        assert file.raise_for_status().headers["Content-Encoding"] == "gzip"

    form = {
        "name": "Proxied",
        "password": "a long walk to the parlour",
        "csrfmiddlewaretoken": re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1],
    }
    done = web.post("/account/register/", data=form, headers={"Origin": proxy.url})
    assert done.status_code == 302
    assert "Secure" in done.headers["Set-Cookie"]


def test_a_game_over_wss_spans_both_servers_and_outlives_one(proxy):
    table = Table(proxy, "connect_four", options={"rounds": 1})
    assert table.sockets[0].url == f"wss://127.0.0.1:{proxy.port}/ws/play/"
    table.close()
    # Two connections in a row go to different servers.
    table.resume()
    table.step()
    eventually(
        lambda: (
            [one.value for one in Scrape(proxy.servers[0]).select("sockets", path="/ws/play/")]
            == [1, 1]
        )
    )
    proxy.servers[1].stop()
    try:
        table.resume()
        assert table.play_out()
    finally:
        table.close()
        proxy.servers[1].start()


def test_the_classic_socket_is_upgraded(proxy):
    blue, red = classic.Classic(proxy), classic.Classic(proxy)
    classic.pair(blue, red)
    assert len(set(map(str, classic.play(blue, red, [1, 2])))) == 2
    blue.close()
    red.close()


def test_only_a_result_may_be_larger_than_a_mebibyte(proxy, web):
    made = Owner(proxy).post("server-keys/", name="Big records").json()
    results = f"/api/v1/servers/{made['id']}/results/"
    headers = {"Authorization": f"Bearer {made['key']}", "Content-Type": "application/json"}

    def code(path, size):
        return web.post(path, content=b"{}".ljust(size), headers=headers).json()["code"]

    assert code(results, 16 * MIB) == code(results, 2) != "too_large"
    assert code(results, 16 * MIB + 1) == code("/api/v1/guests/", MIB + 1) == "too_large"


def test_a_content_policy_that_names_many_servers_gets_through(proxy, web):
    player = classic.Classic(proxy)
    token = web.post("/api/v1/tokens/", json={"name": player.name, "password": classic.PASSWORD})
    headers = {"Authorization": f"Bearer {token.json()['token']}"}
    tables = [
        web.post("/api/v1/sessions/", json={"game": "dice"}, headers=headers).json()["id"]
        for _ in range(25)
    ]
    long_name, owner = "long-name." * 17 + "invalid", Guest(proxy).id
    proxy.servers[0].shell(f"""
        from gameservers.models import GameServer, GameSession
        for number, table in enumerate({tables}):
            url = f"https://{{number}}.{long_name}"
            server = GameServer.objects.create(owner_id={owner}, key_digest=table, url=url)
            GameSession.objects.filter(pk=table).update(server=server)
    """)
    page = player.http.get("/").raise_for_status()
    assert len(page.headers["Content-Security-Policy"]) > 8192


def test_a_client_cannot_forge_its_address(proxy):
    def wrong_password(address, claim):
        with proxy.client(address, headers={"X-Forwarded-For": claim}) as client:
            return client.post("/api/v1/tokens/", json={"name": "Nobody", "password": "wrong"})

    tries = [wrong_password("127.0.0.2", f"192.0.2.{n}").status_code for n in range(11)]
    assert tries.index(429) == 10
    assert wrong_password("127.0.0.3", "127.0.0.2").status_code == tries[0]


@pytest.mark.parametrize("path", ["/metrics", "/%6detrics", "/metrics?a", "/metrics/"])
def test_metrics_are_not_public_even_with_the_token(web, path):
    assert web.get(path, headers=BEARER).status_code == 404


def test_one_time_links_stay_out_of_the_proxys_logs(proxy, web):
    for link in ("/account/reset/1/swordfish/", "/account/first-admin/swordfish/"):
        web.get(link)
        web.get(f"/account/login/?next={link}", headers={"Referer": proxy.url + link})
        web.get(f"http://127.0.0.1:{proxy.plain_port}{link}")
    eventually(lambda: proxy.logs().count("/account/first-admin/[hidden]") == 2)
    assert "swordfish" not in proxy.logs()
