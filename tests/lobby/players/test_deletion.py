import zlib

from gameservers.models import Record
from gameservers.sessions import records
from lobby.players import deletion
from tests.support.clients import Guest, Table
from tests.support.jobs import run_due_jobs
from tests.support.rated import begun, members, resign


def test_a_deleted_guest_forfeits_and_leaves_whole_games_without_their_name(server):
    leaver, stayer, third = Guest(server), Guest(server), Guest(server)
    past = Table(server, "connect_four", [leaver, stayer], options={"rounds": 1})
    past.play_out()
    record, replay = stayer.record(past.id), stayer.get(f"sessions/{past.id}/replay/").json()
    duel = Table(server, "dice", [leaver, stayer])
    left_earlier = Table(server, "dice", [leaver, stayer, third], seats=3)
    left_earlier.sockets[0].send("resign")
    left_earlier.reach(1)

    assert leaver.post("me/delete/", name="Someone else").status_code == 400
    assert leaver.post("me/delete/", name=leaver.name).status_code == 204

    assert duel.sockets[1].reach(1)["outcome"]["ranks"] == [2, 1]
    assert duel.sockets[0].read_until_closed()[-1]["code"] == "bad_ticket"
    assert leaver.get("me/").status_code == 401
    left_earlier.sockets[2].send("resign")
    assert left_earlier.sockets[1].reach(2)["outcome"]
    for table in (past, duel, left_earlier):
        for part in ("", "record/", "replay/"):
            reply = stayer.get(f"sessions/{table.id}/{part}").raise_for_status()
            assert leaver.name not in reply.text
        table.close()
    record["seats"][0]["name"] = "[deleted]"
    assert stayer.record(past.id) == record
    assert stayer.get(f"sessions/{past.id}/replay/").json()["frames"] == replay["frames"]
    assert Guest(server, leaver.name).id != leaver.id


def test_a_game_that_another_worker_ends_meanwhile_loses_the_name_too(db, monkeypatch):
    leaver, stayer = members("Leaver", "Stayer")
    session_id, withdraw = begun(leaver, stayer), deletion.withdraw

    def after_the_other_worker(user, reason):
        # On PostgreSQL it sees nothing of the deletion, which waits here for the session's lock.
        resign(session_id, 1)
        withdraw(user, reason)

    monkeypatch.setattr(deletion, "withdraw", after_the_other_worker)
    deletion.delete_account(leaver)
    monkeypatch.undo()
    run_due_jobs()
    assert [seat.name for seat in records.load(session_id).seats] == ["[deleted]", "Stayer"]
    assert b"Leaver" not in zlib.decompress(Record.objects.get().data)
