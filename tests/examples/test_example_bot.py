import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.support.clients import PATIENCE, Guest, Visitor, eventually, http, unique_name
from tests.support.servers.server import ROOT
from tests.support.slow import DAY, move_once, notification_socket

PASSWORD = "a long walk by the sea"


@contextmanager
def bot(*args, password=PASSWORD, script=ROOT / "examples" / "bot.py"):
    command = [sys.executable, script, *args]
    env = os.environ | {"BOT_PASSWORD": password, "no_proxy": "*"}
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=env, **output) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("game", ["connect_four", "skirmish"])
def test_one_bot_opens_a_public_table_and_another_plays_it_out_by_its_link(server, game):
    with bot(unique_name("Host"), server.url, "--game", game) as host:
        link = host.stdout.readline().split()[-1]
        assert http.get(link).status_code == 200
        with bot(unique_name("Rival"), link) as rival:
            assert "finished" in rival.communicate(timeout=4 * PATIENCE)[0]
        assert host.wait(PATIENCE) == 0
    table = link.split("/")[-2]
    session = Visitor(server).session(table)
    assert (session["game"], session["public"]) == (game, True)
    assert [(seat["bot"], seat["bot_account"]) for seat in session["seats"]] == [(None, True)] * 2
    assert {step["cause"] for step in Visitor(server).record(table)["steps"]} == {"move"}


def test_a_bot_logs_in_again_and_plays_dice_at_a_table_that_it_had_joined(server):
    name, owner = unique_name("Roller"), Guest(server)
    table = owner.create(seats=3, options={"target": 50})
    link = f"{server.url}/s/{table}/"
    with bot(name, link) as first:
        assert first.stdout.readline().startswith("Seated")
    # Only now is the table full, so the first run cannot have got ready.
    owner.post(f"sessions/{table}/bots/", level="hard").raise_for_status()
    socket = owner.connect(table)
    socket.send("ready", seed="00")
    with bot(name, link) as again:
        frame = socket.expect("frame")
        while not frame["outcome"]:
            if frame["prompt"]:
                socket.send("move", prompt=frame["prompt"]["id"], move=frame["prompt"]["moves"][0])
            frame = socket.expect("frame")
        assert "finished" in again.communicate(timeout=PATIENCE)[0]
    socket.close()


def test_a_bot_says_why_it_was_refused(server):
    with bot(unique_name("Weak"), server.url, password="1") as process:
        assert "password" in process.communicate(timeout=PATIENCE)[0]
        assert process.returncode == 1


def test_a_bot_that_stays_accepts_a_live_and_a_slow_challenge_and_answers_each_turn(server):
    name, player = unique_name("Waiter"), Guest(server)

    def challenge(**clock):
        terms = {"game": "connect_four", "options": {"rounds": 1}, **clock}
        sent = player.post("challenges/", opponent=name, **terms).raise_for_status().json()

        def accepted():
            mine = player.get("challenges/").json()["sent"]
            return next(each["session"] for each in mine if each["id"] == sent["id"])

        return eventually(accepted)

    with bot(name, server.url, "--stay") as process:
        assert process.stdout.readline() == "Waiting for challenges\n"
        slow = challenge(turn_seconds=DAY)
        socket = player.connect(challenge(turn_seconds=600))
        socket.send("ready", seed="00")
        while not socket.expect("frame")["outcome"]:
            if socket.frame["prompt"]:
                socket.move()

    # It has been away, and catches up on the slow game.
    with bot(name, server.url, "--stay"):
        inbox = notification_socket(player, after=0)
        while (kind := inbox.expect("notification", session=slow)["kind"]) != "game_ended":
            if kind == "your_turn":
                move_once(player, slow)
    assert {step["cause"] for step in player.record(slow)["steps"]} == {"move"}


def test_bots_enter_a_league_by_its_link_and_play_it_to_the_end(server):
    organiser = Visitor(server)
    account = organiser.post("accounts/", name=unique_name("Teacher"), password=PASSWORD).json()
    organiser.headers = {"Authorization": f"Bearer {account['token']}"}
    settings = {"format": "round_robin", "open_to": "bots", "fill_to": 3, "break_seconds": 0}
    league = organiser.post("tournaments/", name="Class", game="connect_four", **settings).json()
    link, names = f"{server.url}/tournaments/{league['id']}/", [unique_name(), unique_name()]

    with bot(names[0], link) as first, bot(names[1], link) as second:
        assert first.stdout.readline() == second.stdout.readline() == "Entered Class\n"
        organiser.post(f"tournaments/{league['id']}/start/").raise_for_status()
        printed = [each.communicate(timeout=6 * PATIENCE)[0] for each in (first, second)]

    assert printed[0] == printed[1]
    assert sum(float(line.split()[-1]) for line in printed[0].splitlines()) == 3 + 3
