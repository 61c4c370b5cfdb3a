import asyncio
import threading

import pytest
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse
from django.urls import reverse

from config.web import request_queues
from config.web.handler import RequestHandler


def request(method, path, address="203.0.113.1"):
    scope = {"method": method, "path": path, "headers": [], "client": (address, 0)}
    return ASGIRequest(scope, None)


@pytest.mark.parametrize(
    "route",
    [
        ["login"],
        ["register"],
        ["password_change"],
        ["email_change"],
        ["delete_account"],
        ["first_admin", "secret"],
        ["password_reset_link", 1, "secret"],
        ["admin:login"],
        ["admin:password_change"],
    ],
)
def test_forms_with_a_password_join_the_queue_but_their_pages_do_not(route):
    path = reverse(route[0], args=route[1:])
    assert request_queues.hashes_a_password(request("POST", path))
    assert not request_queues.hashes_a_password(request("GET", path))


async def test_pages_are_answered_while_the_queue_is_full(monkeypatch):
    hashing = threading.Event()

    def respond(self, request):
        assert request.method == "GET" or hashing.wait(30)
        return HttpResponse()

    monkeypatch.setattr(RequestHandler, "_through_django", respond)
    answer = RequestHandler()._answer

    def log_in(address):
        return asyncio.ensure_future(answer(request("POST", "/api/v1/tokens/", address)))

    waiting = [log_in("203.0.113.1") for _ in range(request_queues.MAX_WAITING_PER_ADDRESS)]
    waiting.append(log_in("203.0.113.2"))
    refused = await log_in("203.0.113.1")
    assert (refused.status_code, refused["Retry-After"]) == (429, "10")
    assert (await answer(request("GET", "/"))).status_code == 200
    hashing.set()
    assert {reply.status_code for reply in await asyncio.gather(*waiting)} == {200}
    assert (await log_in("203.0.113.1")).status_code == 200
