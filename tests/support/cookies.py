"""A browser without the browser: it keeps cookies, sends the site's forms, and opens sockets."""

import re

import httpx

from tests.support.clients import PATIENCE, Socket, Visitor


class CookieUser(Visitor):
    """Its API calls carry the cookie, as those of a page's scripts do."""

    def __init__(self, server, cookies=None):
        super().__init__(server)
        self.http = httpx.Client(
            base_url=server.url, cookies=cookies, trust_env=False, timeout=PATIENCE
        )

    @property
    def cookies(self):
        return {cookie.name: cookie.value for cookie in self.http.cookies.jar}

    def csrf_token(self):
        return re.search('name="csrf-token" content="(.+?)"', self.http.get("/").text)[1]

    def request(self, method, path, **body):
        headers = {} if method == "GET" else {"X-CSRFToken": self.csrf_token()}
        return self.http.request(method, f"/api/v1/{path}", headers=headers, json=body or None)

    def submit(self, path, **fields):
        return self.http.post(path, data={"csrfmiddlewaretoken": self.csrf_token(), **fields})

    def log_in(self, name, password):
        assert self.submit("/account/login/", name=name, password=password).status_code == 302
        return self

    def create(self, game="dice", **terms):
        return self.post("sessions/", game=game, **terms).raise_for_status().json()["id"]

    def join(self, session_id, **body):
        return self.post(f"sessions/{session_id}/join/", **body)

    def open_socket(self, path):
        """A socket that knows its user by the cookie."""
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        url = f"ws://127.0.0.1:{self.server.port}{path}"
        return Socket(url, origin=self.server.url, additional_headers={"Cookie": cookie})
