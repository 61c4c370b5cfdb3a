"""Whatever header a proxy drops or adds, the site works or names the cause."""

import pytest

from config.env import variables
from tests.support.clients import Guest, Table
from tests.support.fetching import fetch
from tests.support.servers.server import Server

PUBLIC = "https://games.example.org:8443"
HTTPS = {"X-Forwarded-Proto": "https"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    env = {"PARLOUR_PUBLIC_URL": PUBLIC, "PARLOUR_RATE_LIMITS": "on"}
    server = Server(tmp_path_factory.mktemp("proxied"), env).start()
    yield server
    server.kill()


@pytest.fixture(scope="module")
def table(site):
    table = Table(site, begin=False)
    for _ in range(3):
        owner = Guest(site)
        for _ in range(17):
            owner.create(public=True)
    yield table
    table.close()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "games.example.org:8443", **HTTPS},
        {"Host": "games.example.org", **HTTPS},
        {"Host": "games.example.org"},
        {"Host": "games.example.org", "X-Forwarded-Host": "elsewhere.example.org", **HTTPS},
        HTTPS,
        {"X-Forwarded-For": "203.0.113.5"},
    ],
)
def test_every_address_comes_from_the_public_url(site, table, headers):
    headers = {**headers, **table.players[0].headers}
    connect = fetch(f"{site.url}/api/v1/sessions/{table.id}/connect/", "POST", headers=headers)
    assert connect.json()["url"] == "wss://games.example.org:8443/ws/play/"
    page = fetch(f"{site.url}/api/v1/sessions/", headers=headers).json()
    assert page["next"].startswith(f"{PUBLIC}/api/v1/sessions/?")


def test_a_program_on_the_same_machine_keeps_its_direct_address(site, table):
    assert table.players[0].connection(table.id)["url"] == f"ws://127.0.0.1:{site.port}/ws/play/"


@pytest.mark.parametrize("proto", [{}, {"X-Forwarded-Proto": "http"}, HTTPS])
def test_a_browser_on_https_is_never_redirected(site, proto):
    headers = {"Host": "games.example.org:8443", "Sec-Fetch-Mode": "navigate", **proto}
    assert fetch(site.url, headers=headers).status_code == 200


@pytest.mark.parametrize(
    "sign", [{"X-Forwarded-Proto": "http"}, {"Upgrade-Insecure-Requests": "1"}]
)
def test_a_browser_on_plain_http_is_redirected(site, sign):
    reply = fetch(f"{site.url}/history/", headers={"Host": "games.example.org", **sign})
    assert reply.headers["location"] == f"{PUBLIC}/history/"


@pytest.mark.parametrize(
    ("path", "headers", "status", "cause"),
    [
        ("/", {"Host": "games.example.org:8443"}, 400, "X-Forwarded-Proto"),
        ("/", {"Host": "parlour", **HTTPS}, 400, "Host header"),
        ("/ws/play/", HTTPS, 426, "Upgrade header"),
    ],
)
def test_a_dropped_header_is_named_in_the_reply_and_once_in_the_log(
    site, path, headers, status, cause
):
    for _ in range(2):
        reply = fetch(site.url + path, headers=headers)
        assert (reply.status_code, cause in reply.text) == (status, True)
    assert site.output().count(reply.text) == 1


def test_a_proxy_that_is_not_trusted_is_named_in_the_log(site):
    fetch(site.url, headers={"X-Forwarded-For": "203.0.113.5", **HTTPS})
    assert "not in PARLOUR_TRUSTED_PROXIES" in site.output()


def test_a_host_name_is_spelt_as_browsers_send_it(monkeypatch):
    assert variables.as_origin("URL", "https://Straße.example") == "https://xn--strae-oqa.example"
    monkeypatch.setenv("HOSTS", ".straße.example, my_laptop")
    assert variables.hosts("HOSTS") == [".xn--strae-oqa.example", "my_laptop"]
