import io
import json

import pytest

from games.engine.verification import verify
from games.engine.verification.record import Broken, read_record
from tests.support.clients import Guest, Table, Visitor, eventually
from tests.support.clues import install_clues
from tests.support.plugins import visible
from tests.support.servers.host import Host
from tests.support.servers.server import Server

TERMS = {"seats": 3, "turn_seconds": 600}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("installed")


@pytest.fixture(scope="module")
def installed(folder):
    return install_clues(folder)


@pytest.fixture(scope="module")
def site(installed, tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("site"), installed).start()
    yield running
    running.kill()


def reason(socket, move):
    socket.move(move)
    return socket.expect("error", code="illegal_move")["message"]


def mute(site, player):
    site.sql(
        "INSERT INTO accounts_sanction (user_id, kind, reason, new_name, created_at)"
        " VALUES (?, 'mute', 'Rude', '', '2020-01-01 00:00:00')",
        player.id,
    )


def verified(record, folder):
    with visible(folder):
        return verify(read_record(io.BytesIO(json.dumps(record).encode())))


def test_refusals_reach_only_their_sender_and_the_game_is_recorded(site, folder):
    table = Table(site, "clues", **TERMS)
    guesser, first, second = table.sockets
    word, waiting = first.frame["view"]["word"], second.frame["prompt"]
    russian = first.resumed(language="ru")
    russian.reach(0)
    for _ in range(10):
        assert reason(first, {"hint": word}) == f"“{word}” gives the word away."
    assert reason(russian, {"hint": f"{word}%s"}) == f"«{word}%s» выдаёт слово."
    assert reason(russian, {"hint": "a b"}) == "Введите одно слово."
    assert "too long" in reason(first, {"hint": "x" * 10_000})
    assert guesser.drain()["seq"] == 0

    sent = first.move({"hint": " <b>pie</b> "})
    table.reach(1)
    first.send("move", **sent)
    first.expect("error", code="stale_prompt")
    assert second.frame["prompt"] == waiting
    second.move()
    assert table.reach(2)["view"]["hints"] == ["", "<b>pie</b>", ""]
    assert table.step({"guess": word})["outcome"]["ranks"] == [1, 2, 2]
    assert "error" not in {message["type"] for message in guesser.heard + second.heard}
    table.close()

    record = Visitor(site).record(table.id)
    assert [(step["move"], step.get("typed_text")) for step in record["steps"]] == [
        ({"hint": "<b>pie</b>"}, "<b>pie</b>"),
        ({"pass": True}, None),
        ({"guess": word}, word),
    ]
    frames = Visitor(site).get(f"sessions/{table.id}/replay/").json()["frames"]
    assert frames[2]["view"]["hints"][1] == "<b>pie</b>"
    assert verified(record, folder).missing_rules is None
    record["steps"][0]["move"] = {"hint": word}
    with pytest.raises(Broken, match="gives the word away"):
        verified(record, folder)


def test_bots_play_unlisted_moves_which_are_nobodys_typing(site):
    table = Table(site, "clues", bots=["easy", "hard"], **TERMS)
    hint = table.reach(2)["view"]["hints"][1]
    assert table.step({"guess": hint[::-1]})["outcome"]["ranks"] == [1, 2, 2]
    table.close()
    assert site.sql("SELECT seq FROM gameservers_typedtext WHERE session_id = ?", table.id) == [
        (3,)
    ]


def test_a_check_that_raises_refuses_the_move_and_the_game_goes_on(site):
    table = Table(site, "fragile", **TERMS)
    assert "could not check" in reason(table.mover, {"hint": "pie"})
    assert "KeyError" in site.output()
    assert table.mover.frame["view"]["word"] not in site.output()
    assert table.play_out()["reason"] == "guess"
    table.close()


def test_a_muted_player_makes_only_listed_moves(site):
    table = Table(site, "clues", **TERMS)
    mute(site, table.players[1])
    assert "muted" in reason(table.sockets[1], {"hint": "pie"})
    table.step()
    assert table.step({"hint": "tart"})["view"]["hints"] == ["", "", "tart"]
    table.close()


def test_a_host_checks_moves_obeys_mutes_and_hands_over_the_evidence(site, installed, tmp_path):
    with Host(site, tmp_path, "--game", "clues", env=installed) as host:
        guesser, rude, muted = players = [Guest(site) for _ in range(3)]
        mute(site, muted)
        table = Table(site, "clues", players, server=host.id, **TERMS)
        assert reason(table.sockets[1], {"hint": "a b"}) == "Type one word."
        table.step({"hint": "turnip"})
        report = guesser.post("reports/", user=rude.id, session=table.id, reason="abuse").json()
        # A host sends a heartbeat as it starts, so this is quicker than waiting for the next.
        host.kill()
        host.start().wait_for("Listed at", times=2)
        table.resume()
        assert "muted" in reason(table.sockets[2], {"hint": "pie"})
        table.play_out()
        table.close()
        eventually(lambda: guesser.session(table.id)["outcome"])
    query = "SELECT CAST(typed_text AS text) FROM lobby_report WHERE id = ?"
    [line] = json.loads(site.sql(query, report["id"])[0][0])
    assert line == {
        "seq": 1,
        "name": rude.name,
        "text": "turnip",
        "reported": True,
        "external": True,
    }
