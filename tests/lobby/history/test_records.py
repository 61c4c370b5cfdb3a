"""Records and replays as they are served: their names, their marks and their rate limit."""

from functools import partial

import pytest
from msgspec.structs import replace

from gameservers.models import Step
from gameservers.sessions import records, replays, store, transitions
from gameservers.sessions.steps import decode_step, encode_step
from lobby.players.renaming import rename_seats
from tests.support import stored
from tests.support.clients import Guest, Table, Visitor, http, unique_name
from tests.support.rated import resign
from tests.support.servers.server import run_parlour


def names(holder):
    return [seat["name"] for seat in holder["seats"]]


def test_a_new_name_is_in_the_record_its_download_and_welcome_and_it_verifies(server, tmp_path):
    guest, other = Guest(server), Guest(server)
    ended = Table(server, "connect_four", [guest, other], options={"rounds": 1})
    ended.play_out()
    running = Table(server, "connect_four", [guest, other])
    assert names(other.record(ended.id)) == [guest.name, other.name]

    name = unique_name("Renamed")
    guest.post("accounts/", name=name, password="a long walk to the parlour").raise_for_status()

    now = [name, other.name]
    for table in (ended, running):
        watcher = Visitor(server).connect(table.id)
        assert names(watcher.welcome["session"]) == now
        watcher.close()
    running.sockets[1].send("resign")
    running.sockets[1].reach(1)
    for table in (ended, running):
        download = http.get(f"{server.url}/s/{table.id}/record.json")
        replay = other.get(f"sessions/{table.id}/replay/").json()
        assert names(other.record(table.id)) == names(download.json()) == names(replay) == now
        (tmp_path / "record.json").write_bytes(download.content)
        done = run_parlour(tmp_path, "verify", tmp_path / "record.json")
        assert done.returncode == 0, done.stderr
        table.close()


@pytest.fixture
def finished(db):
    session_id = stored.begun("connect_four")
    resign(session_id, 0)
    return session_id


def test_a_large_records_reply_is_shared_until_a_name_changes(finished, client, monkeypatch):
    monkeypatch.setattr(replays, "LARGE_BYTES", 0)
    for part in ("record", "replay"):
        get = partial(client.get, f"/api/v1/sessions/{finished}/{part}/")
        assert get().content is get().content
        rename_seats(records.players_of(finished)[0].user, f"New {part}")
        assert names(get().json())[0] == f"New {part}"


def test_replays_and_downloads_share_a_limit_that_counts_their_size(finished, client, monkeypatch):
    monkeypatch.setattr(replays, "RATE_UNIT_BYTES", records.summary_of(finished).size - 1)
    monkeypatch.setattr(replays, "MAX_RATE_UNITS_PER_MINUTE", 6)
    api = f"/api/v1/sessions/{finished}"
    paths = (f"{api}/replay/", f"{api}/record/", f"/s/{finished}/record.json")

    assert [client.get(path).status_code for path in paths] == [200] * 3
    for path in paths:
        refused = client.get(path)
        assert refused.status_code == 429
        assert 0 < int(refused["Retry-After"]) <= 60
        assert "Try again in 1 minute" in refused.text
        assert client.get(path, REMOTE_ADDR="192.0.2.1").status_code == 200


@pytest.mark.parametrize("is_long", [False, True])
def test_a_record_is_whole_whether_packed_before_the_commit_or_in_it(db, monkeypatch, is_long):
    monkeypatch.setattr(store, "MAX_STEPS_PACKED_INLINE", 0 if is_long else 500)
    resigned, ended = stored.begun("connect_four"), stored.begun("connect_four")
    for session_id in (resigned, ended):
        stored.move(session_id)
    assert bool(resign(resigned, 0).record) == is_long
    store.apply(ended, partial(transitions.end, reason="moderator"))

    assert [step.cause for step in records.load(resigned).steps] == ["move", "forfeit"]
    assert [step.cause for step in records.load(ended).steps] == ["move"]
    assert store.load(resigned).step.seq == 2
    assert not Step.objects.exists()


def test_only_a_stand_ins_frames_are_marked(db, client):
    session_id = stored.begun("connect_four")
    stored.move(session_id)
    stored.move(session_id)
    step = Step.objects.get(seq=2)
    step.data = encode_step(replace(decode_step(step.data), stand_in=True))
    step.save()
    resign(session_id, 0)

    frames = client.get(f"/api/v1/sessions/{session_id}/replay/").json()["frames"]
    assert [frame.get("stand_in") for frame in frames] == [None, None, True, None]
