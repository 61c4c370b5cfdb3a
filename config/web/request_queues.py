"""Queues for slow requests, so that pages never wait for them.

One is for requests that hash a password, and one for those that wait for the sign-on provider.
"""

import re
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.addresses.client import client_network
from accounts.refusal import Refusal
from gameservers.threads import lower_thread_priority

THREADS = 2
MAX_WAITING = 200
# This leaves room for a whole club on one address, but one address cannot fill the queue.
MAX_WAITING_PER_ADDRESS = 100
RETRY_SECONDS = 10

PATHS = re.compile(
    r"/(login|register)"
    r"|/account/(login|register|password|email|tokens|delete|first-admin/.+|reset/.+)/"
    r"|/invite/.+"
    r"|/api/v1/(accounts|tokens|me/(tokens|email|delete))/"
    r"|/admin/(login|password_change|accounts/user/(add|.+/password))/"
)


def waits_for_provider(request: HttpRequest) -> bool:
    return request.path_info.startswith("/account/sso/")


def hashes_a_password(request: HttpRequest) -> bool:
    return request.method not in ("GET", "HEAD") and PATHS.fullmatch(request.path_info) is not None


class RequestQueue:
    def __init__(self, name: str) -> None:
        self.threads = ThreadPoolExecutor(THREADS, name, lower_thread_priority)
        self._waiting: Counter[str] = Counter()

    def has_room_for(self, request: HttpRequest) -> bool:
        here = self._waiting[client_network(request)]
        return here < MAX_WAITING_PER_ADDRESS and self._waiting.total() < MAX_WAITING

    @contextmanager
    def place_for(self, request: HttpRequest) -> Iterator[None]:
        place = Counter([client_network(request)])
        self._waiting += place
        try:
            yield
        finally:
            self._waiting -= place


def refusal(request: HttpRequest) -> HttpResponse:
    language = translation.get_language_from_request(request)
    with translation.override(language):
        message = _("Many people are logging in just now. Try again in a few seconds.")
    busy = Refusal("rate_limited", message, 429, retry_after=RETRY_SECONDS)
    if request.path_info.startswith(("/account/", "/admin/", "/invite/")):
        text = "text/plain; charset=utf-8"
        return HttpResponse(message, status=busy.status, headers=busy.headers, content_type=text)
    return busy.as_response()
