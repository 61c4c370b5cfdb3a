"""A spectator's first and second visit to a table, in Chromium."""

import random
from typing import NamedTuple

from playwright.sync_api import Page

from benchmarks.pages.slow_link import SlowLink, slow_link_to
from games.engine import all_games
from tests.support.browser.chromium import open_chromium
from tests.support.clients import Table
from tests.support.servers.server import Server

COUNTED_AFTER_FRAME_MS = 2500

# Both times are on the page's own clock, which starts when the link is followed.
NOTE_TIMES = """
globalThis.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      if (JSON.parse(data).type === "frame") globalThis.frameAt ??= performance.now();
    });
  }
};
new MutationObserver(() => {
  if (document.querySelector(".table.begun")) globalThis.boardAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["class"] });
"""


class Visit(NamedTuple):
    frame_seconds: float
    board_seconds: float
    requests: list[str]
    kib: float


def table_under_way(server: Server, game: str, steps: int) -> str:
    """Play random moves at a new table, and return its path."""
    seats, rng = max(2, all_games()[game].min_seats), random.Random(game)
    table = Table(server, game, seats=seats, turn_seconds=3600)
    while table.frame["seq"] < steps and not table.frame["outcome"]:
        table.step(rng.choice(table.mover.frame["prompt"]["moves"]))
    table.close()
    return f"/s/{table.id}/?watch"


def first_and_return_visit(server: Server, path: str, language: str) -> tuple[Visit, Visit]:
    # The whole browser, since the headless shell fetches neither the manifest nor icons.
    with slow_link_to(server.port) as link, open_chromium(with_notifications=True) as visitors:
        page = visitors.new_page(phone=True, locale=language)
        page.add_init_script(NOTE_TIMES)
        first = _visit(page, link, path)
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        second = _visit(page, link, path)
        assert page.evaluate("navigator.serviceWorker.controller !== null")
        assert not visitors.problems, visitors.problems
    return first, second


def _visit(page: Page, link: SlowLink, path: str) -> Visit:
    page.goto("about:blank")
    # This lets the browser finish starting, and the last page's sockets close.
    page.wait_for_timeout(1000)
    link.reset_counts()
    page.goto(link.url + path, wait_until="commit")
    page.locator(".table.begun").wait_for()
    frame_ms, board_ms, now_ms = page.evaluate("[frameAt, boardAt, performance.now()]")
    page.wait_for_timeout(max(0, frame_ms + COUNTED_AFTER_FRAME_MS - now_ms))
    return Visit(frame_ms / 1000, board_ms / 1000, link.requests[:], link.bytes_received / 1024)
