"""What the site does for every request: hosts, origins, cookies, policy and static files."""

import re

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from accounts.addresses.origins import is_same_origin
from config.web.health import healthz
from games.engine import all_games
from tests.support.fetching import fetch


def submit_login(server, host, origin, **headers):
    """Post the login form as a browser that knows the site by this name would."""
    headers = {"Host": host, **headers}
    page = fetch(f"{server.url}/admin/login/", headers=headers)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    cookie = page.headers["set-cookie"]
    reply = fetch(
        page.url,
        "POST",
        data={"csrfmiddlewaretoken": token},
        headers={**headers, "Origin": origin, "Cookie": cookie.partition(";")[0]},
    )
    return reply.status_code, cookie


@pytest.mark.parametrize("host", ["192.168.1.20:8090", "laptop.local:8090", "laptop", "[fd00::2]"])
def test_forms_work_over_plain_http_by_any_name_on_the_network(server, host):
    status, cookie = submit_login(server, host, f"http://{host}")
    assert status == 200
    assert "Secure" not in cookie


def test_a_form_from_another_site_is_refused(server):
    assert submit_login(server, "laptop.local:8090", "http://laptop.local:9000")[0] == 403


def test_a_public_https_address_narrows_the_hosts_and_secures_the_cookies(server, make_server):
    public = make_server({"PARLOUR_PUBLIC_URL": "https://games.example.org/"})
    plain = fetch(f"{public.url}/admin/")
    assert plain.headers["location"] == "https://games.example.org/admin/"
    proxy = {"X-Forwarded-Proto": "https"}
    status, cookie = submit_login(public, "games.example.org", "https://games.example.org", **proxy)
    assert status == 200
    assert "Secure" in cookie
    assert re.search(r"Create the admin.* https://games.example.org/\w", public.output())

    stranger = {"Host": "elsewhere.example.org", **proxy}
    assert fetch(public.url, headers=stranger).status_code == 400
    health = fetch(f"{public.url}/healthz", headers=stranger)
    assert (health.status_code, health.headers["access-control-allow-origin"]) == (200, "*")
    assert "Traceback" not in public.output()

    # Browsers share cookies between ports, so two sites on one machine need different names.
    other_cookie = submit_login(server, "localhost", "http://localhost")[1]
    assert cookie.partition("=")[0] != other_cookie.partition("=")[0]


async def test_the_health_check_fails_while_clocks_and_bots_are_not_running(rf):
    assert (await healthz(rf.get("/healthz"))).status_code == 503


def test_pages_may_load_only_from_the_site_and_open_only_its_sockets(server):
    header = fetch(server.url).headers["content-security-policy"]
    policy = {name: set(sources) for name, *sources in map(str.split, header.split(";"))}
    assert policy["default-src"] == {"'self'"}
    assert policy["connect-src"] == {"'self'", f"ws://127.0.0.1:{server.port}"}
    assert "unsafe" not in header


def test_only_the_sites_own_pages_may_open_a_socket_that_uses_its_cookie(server):
    sockets = f"ws://127.0.0.1:{server.port}/ws"
    for path, origin in [("lobby", server.url), ("lobby", None), ("play", "http://example.org")]:
        with connect(f"{sockets}/{path}/", origin=origin) as opened:
            assert opened.response.status_code == 101
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"{sockets}/lobby/", origin=f"http://127.0.0.1:{server.port + 1}").close()


@pytest.mark.parametrize(
    ("origin", "host", "same"),
    [
        ("http://laptop.local:8090", "Laptop.local:8090", True),
        ("https://games.example.org", "games.example.org", True),
        ("https://games.example.org", "games.example.org:443", True),
        ("http://[::1]:8090", "[::1]:8090", True),
        ("http://laptop.local", "laptop.local:8090", False),
        ("http://laptop.local:8090", "laptop.local", False),
        ("http://example.org:8090", "laptop.local:8090", False),
        ("http://laptop.local:port", "laptop.local", False),
        ("null", "laptop.local", False),
        ("", "", False),
    ],
)
def test_an_origin_must_match_in_host_and_port(origin, host, same):
    assert is_same_origin(origin, host) is same


def test_static_files_are_served_uncollected_and_revalidated(make_server):
    server, games = make_server(), all_games().values()
    boards = [f"games/{game.slug}/board/board.js" for game in games if game.board_folder()]
    for path in ["admin/js/core.js", "games/engine/board/dom.js", *boards]:
        first = fetch(f"{server.url}/static/{path}")
        assert first.status_code == 200, path
        assert "javascript" in first.headers["content-type"]
        assert "max-age=0" in first.headers["cache-control"]
        for tag in (first.headers["etag"], f"W/{first.headers['etag']}"):
            assert fetch(first.url, headers={"If-None-Match": tag}).status_code == 304


@pytest.mark.parametrize("path", ["dice/rules.py", "dice/board/%2e%2e/rules.py", "dice/board/"])
def test_nothing_of_a_game_is_served_but_its_boards_files(server, path):
    assert fetch(f"{server.url}/static/games/{path}").status_code == 404


def test_the_admin_works_under_the_content_policy(server, new_page):
    server.shell("""
        from accounts.models import User
        User.objects.create_superuser("Policy", password="a long walk home")
    """)
    page = new_page()
    page.goto(f"{server.url}/admin/login/?next=/admin/accounts/user/")
    page.fill("[name=username]", "Policy")
    page.fill("[name=password]", "a long walk home")
    page.keyboard.press("Enter")
    page.locator("#result_list tbody a").first.click()
    page.wait_for_url("**/change/**")
    assert page.locator("#user_form").is_visible()


def test_the_api_docs_work_under_the_content_policy_with_no_other_site(server, new_page):
    page = new_page()
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{server.url}/api/v1/docs/")
    page.locator('.opblock-summary-path[data-path="/api/v1/games/"]').click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    page.locator(".live-responses-table").get_by_text('"dice"').first.wait_for()
    assert [url for url in requested if not url.startswith((server.url, "data:", "blob:"))] == []
