"""Requests and processes that really run at once, against one database."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from accounts.backends import MAX_FAILURES_PER_NAME
from tests.support.servers.server import Server

PASSWORD = "seven green tables"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    limited = Server(tmp_path_factory.mktemp("server"), {"PARLOUR_RATE_LIMITS": "on"}).start()
    yield limited
    limited.stop()


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        yield client


def statuses_at_once(send, values):
    with ThreadPoolExecutor(len(values)) as pool:
        return sorted(reply.status_code for reply in pool.map(send, values))


def test_one_of_several_who_race_for_a_name_gets_it(http):
    # Hashing the password leaves a wide gap between checking the name and storing it.
    def register(name):
        return http.post("/api/v1/accounts/", json={"name": name, "password": PASSWORD})

    assert statuses_at_once(register, ["Anna", "anna", "\u0391\u039d\u039d\u0391"]) == [
        201,
        400,
        400,
    ]


def test_guesses_sent_at_once_with_forged_addresses_are_still_limited(http):
    def guess(number):
        return http.post(
            "/api/v1/tokens/",
            json={"name": "Boris", "password": f"guess {number}"},
            headers={"X-Forwarded-For": f"192.0.2.{number}"},
        )

    statuses = statuses_at_once(guess, range(MAX_FAILURES_PER_NAME + 4))
    assert statuses == [401] * MAX_FAILURES_PER_NAME + [429] * 4


def test_the_admin_link_opened_twice_at_once_makes_one_admin(server, http):
    link = next(word for word in server.output().split() if "/first-admin/" in word)
    csrf = http.get(link).text.split('name="csrfmiddlewaretoken" value="')[1].split('"')[0]
    form = {"password": PASSWORD, "csrfmiddlewaretoken": csrf}
    # Built beforehand, since the winner's reply replaces the cookie that goes with this token.
    posts = [http.build_request("POST", link, data={**form, "name": n}) for n in ("One", "Two")]

    assert statuses_at_once(http.send, posts) == [302, 404]


def test_processes_share_a_limit_exactly(server):
    allowed = server.shell("""
        import os
        from django.db import connections
        from accounts import throttles

        connections.close_all()
        for _ in range(4):
            if os.fork() == 0:
                for _ in range(30):
                    try:
                        throttles.check("race", "key", 50, 600)
                        os.write(1, b"y")
                    except throttles.Throttled:
                        os.write(1, b"n")
                os._exit(0)
        for _ in range(4):
            os.wait()
    """)
    assert (allowed.count("y"), allowed.count("n")) == (50, 70)
