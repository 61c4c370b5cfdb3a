"""A bot that plays any game on a Parlour site. It needs `pip install httpx websockets`.

Give it a table's link to take a seat there, a tournament's link to enter that, or a site's address
to open a public table. It stops when that game or tournament has ended, and until then it accepts
every challenge. With --stay it opens no table and never stops.
"""

import argparse
import getpass
import json
import os
import random
import secrets
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

CONNECTION_LOST = (OSError, WebSocketException, httpx.HTTPError)
RECONNECT_SECONDS = 2

one_at_a_time: dict[str, threading.Lock] = defaultdict(threading.Lock)


def choose(view: dict[str, Any], prompt: dict[str, Any]) -> Any:
    """Improve this. Return one of the prompt's moves; `view` is all that your seat may see."""
    return random.choice(prompt["moves"])


def read(reply: httpx.Response) -> Any:
    if reply.is_server_error:
        reply.raise_for_status()
    if reply.is_error:
        raise SystemExit(f"Refused with {reply.status_code}: {reply.text}")
    return reply.json()


def play(table: str) -> None:
    """Play a live game to its end, or a slow one until it is someone else's turn."""
    session = read(api.get(f"sessions/{table}/"))
    if session["status"] != "playing":
        return
    # The lobby cannot tell whose turn it is on an external server, so there the bot stays.
    may_leave = session["slow"] and session["server"] is None
    connection = read(api.post(f"sessions/{table}/connect/"))
    with connect(connection["url"]) as socket:
        socket.send(json.dumps({"type": "hello", "ticket": connection["ticket"]}))
        socket.send(json.dumps({"type": "ready", "seed": secrets.token_hex(32)}))
        answered = None
        for message in map(json.loads, socket):
            prompt = message.get("prompt")
            is_done_for_now = may_leave and message["type"] == "frame" and not prompt
            if message.get("outcome") or message["type"] == "ended" or is_done_for_now:
                return
            # In a pause the move is refused, and a notification says when play resumes.
            if may_leave and message.get("code") == "unavailable":
                return
            if prompt and prompt["id"] != answered:
                answered, move = prompt["id"], choose(message["view"], prompt)
                time.sleep(0.05)  # A socket may send 20 messages a second.
                socket.send(json.dumps({"type": "move", "prompt": answered, "move": move}))


def with_retries(action: Callable[..., None], *arguments: str) -> None:
    while True:
        with suppress(*CONNECTION_LOST):
            return action(*arguments)
        time.sleep(RECONNECT_SECONDS)


def report_if_ended(table: str) -> bool:
    session = read(api.get(f"sessions/{table}/"))
    if has_ended := session["ended_at"] is not None:
        print(session["status"], json.dumps(session["outcome"]), flush=True)
    return has_ended


def attend(tournament: str) -> bool:
    """Accept any challenge on a ladder. Print the standings and return True if it has ended."""
    event = read(api.get(f"tournaments/{tournament}/"))
    waiting = api.get(f"tournaments/{tournament}/challenges/", params={"to_answer": True})
    for challenge in read(waiting)["results"]:
        api.post(f"tournaments/{tournament}/challenges/{challenge['id']}/accept/")
    if has_ended := event["ended_at"] is not None:
        for line in event["standings"]:
            print(line["place"], line["user"]["name"], line["points"], flush=True)
    return has_ended


def start_playing(table: str) -> None:
    def play_alone() -> None:
        with one_at_a_time[table]:
            with_retries(play, table)

    threading.Thread(target=play_alone).start()


def catch_up() -> None:
    """Take up the challenges and the games that were already waiting."""
    for challenge in read(api.get("challenges/"))["received"]:
        api.post(f"challenges/{challenge['id']}/accept/")
    page: dict[str, Any] = {"next": "sessions/?mine=true&status=playing"}
    while page["next"]:
        page = read(api.get(page["next"]))
        for session in page["results"]:
            start_playing(session["id"])


def listen(token: str, own_table: str, tournament: str) -> None:
    """Act on each notification. Return once the bot's own table or tournament has ended."""
    with connect(str(given.link.join("/ws/notifications/")).replace("http", "ws", 1)) as socket:
        socket.send(json.dumps({"type": "hello", "token": token}))
        for message in map(json.loads, socket):
            kind = message.get("kind")
            if message["type"] == "error":
                raise SystemExit(message["message"])
            if message["type"] == "welcome":
                catch_up()
            elif kind == "challenge":
                # The challenge may have been withdrawn, so a refusal is ignored.
                api.post(f"challenges/{message['challenge']}/accept/")
            elif kind in ("game_started", "your_turn"):
                start_playing(message["session"])
            if own_table and kind in (None, "game_ended") and report_if_ended(own_table):
                return
            if (
                tournament
                and kind in (None, "tournament")
                and attend(tournament)
                and not given.stay
            ):
                return
    raise ConnectionError("The site has closed the socket.")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("name", help="the bot's account, which is made if it is new")
parser.add_argument(
    "link", type=httpx.URL, help="a table's or a tournament's link, or a site's address"
)
parser.add_argument("--game", default="dice", help="for a new table (default: dice)")
parser.add_argument("--stay", action="store_true", help="open no table, and wait for challenges")
parser.add_argument("--invitation", default="", help="the link that lets it join a private site")
given = parser.parse_args()

api = httpx.Client(base_url=given.link.join("/api/v1/"), timeout=30)
account = {"name": given.name, "password": os.getenv("BOT_PASSWORD") or getpass.getpass()}
login = api.post("tokens/", json=account)
if login.status_code == 401:
    code = given.invitation.rpartition("/")[2]
    login = api.post("accounts/", json=account | {"bot": True, "invitation": code})
api.headers["Authorization"] = f"Bearer {read(login)['token']}"

table = tournament = ""
match given.link.path.strip("/").split("/"):
    case ["tournaments", tournament]:
        print("Entered", read(api.post(f"tournaments/{tournament}/join/"))["name"], flush=True)
    case [*_, table] if table:
        read(api.post(f"sessions/{table}/join/"))
    case _ if given.stay:
        print("Waiting for challenges", flush=True)
    case _:
        table = read(api.post("sessions/", json={"game": given.game, "public": True}))["id"]
if table:
    print("Seated at", given.link.join(f"/s/{table}/"), flush=True)
with_retries(listen, login.json()["token"], "" if given.stay else table, tournament)
