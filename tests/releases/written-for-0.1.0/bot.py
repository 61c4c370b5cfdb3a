"""A bot that plays any game on a Parlour site. It needs `pip install httpx websockets`.

Give it a table's link to take a seat there, or a site's address to open a public table.
"""

import argparse
import getpass
import json
import os
import random
import secrets
import time
from typing import Any

import httpx
from websockets.sync.client import connect


def choose(view: dict[str, Any], prompt: dict[str, Any]) -> Any:
    """Improve this. Return one of the prompt's moves; `view` is all that your seat may see."""
    return random.choice(prompt["moves"])


def read(reply: httpx.Response) -> Any:
    if reply.is_error:
        raise SystemExit(f"Refused with {reply.status_code}: {reply.text}")
    return reply.json()


def play(url: str, ticket: str) -> None:
    with connect(url) as socket:
        socket.send(json.dumps({"type": "hello", "ticket": ticket}))
        socket.send(json.dumps({"type": "ready", "seed": secrets.token_hex(32)}))
        answered = None
        for message in map(json.loads, socket):
            if message.get("outcome") or message["type"] == "ended":
                return
            if (prompt := message.get("prompt")) and prompt["id"] != answered:
                answered, move = prompt["id"], choose(message["view"], prompt)
                time.sleep(0.05)  # A socket may send 20 messages a second.
                socket.send(json.dumps({"type": "move", "prompt": answered, "move": move}))


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("name", help="the bot's account, which is made if it is new")
parser.add_argument("link", type=httpx.URL, help="a table's link, or a site's address")
parser.add_argument("--game", default="dice", help="for a new table (default: dice)")
given = parser.parse_args()

api = httpx.Client(base_url=given.link.join("/api/v1/"), timeout=30)
account = {"name": given.name, "password": os.getenv("BOT_PASSWORD") or getpass.getpass()}
login = api.post("tokens/", json=account)
if login.status_code == 401:
    login = api.post("accounts/", json=account | {"bot": True})
api.headers["Authorization"] = f"Bearer {read(login)['token']}"

if table := given.link.path.strip("/").split("/")[-1]:
    read(api.post(f"sessions/{table}/join/"))
else:
    table = read(api.post("sessions/", json={"game": given.game, "public": True}))["id"]
print("Seated at", given.link.join(f"/s/{table}/"), flush=True)
while read(api.get(f"sessions/{table}/"))["status"] == "open":
    time.sleep(1)
play(**read(api.post(f"sessions/{table}/connect/")))
session = read(api.get(f"sessions/{table}/"))
print(session["status"], json.dumps(session["outcome"]))
