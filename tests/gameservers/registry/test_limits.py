"""What a server sends is measured before it is decoded, and what is stored is served undecoded."""

import json
import tracemalloc
import zlib

import msgspec
import pytest
from django.test import Client

from accounts.models import User
from gameservers.models import Record
from gameservers.registry.api.serializers import MAX_SESSIONS
from gameservers.sessions import records, replays, store
from lobby.players.deletion import delete_account
from tests.support.jobs import run_due_jobs
from tests.support.records import nested, reported, store_as_first_release

SHOWN = {"public": {"view": 1, "events": []}}


@pytest.mark.parametrize(
    ("record", "limit"),
    [
        (lambda: reported(move=[[]] * 600_000), "1,000,000 values"),
        (lambda: reported(move=nested(200)), "64 deep"),
        (lambda: reported(view=nested(200)), "64 deep"),
        (lambda: reported(view=[[]] * 2_600_000), "5,000,000 values"),
        (lambda: reported() | {"seeds": [""] * 1001}, "1,000 values"),
    ],
)
def test_a_record_past_a_limit_is_left_out_and_the_limit_is_named(outsider, record, limit):
    session = outsider.seat_two()

    assert limit in outsider.report(session, record=record()).json()["warning"]
    assert limit in outsider.row.last_error
    assert not Record.objects.exists()
    session.refresh_from_db()
    assert session.status == "finished"


def test_a_result_too_deep_to_take_apart_is_to_be_sent_again_without_its_record(outsider):
    body = '{"record": ' + "[" * 100_000
    path = f"/api/v1/servers/{outsider.id}/results/"
    assert outsider.api.post(path, body, content_type="application/json").status_code == 413


@pytest.mark.parametrize(
    "shown",
    [
        {"public": {"view": 1, "events": {}}},
        SHOWN | {"private": {"0": {"view": 1}}},
        SHOWN | {"private": {"1": {"view": 1, "events": "none"}}},
    ],
)
def test_a_malformed_step_costs_only_the_replay(outsider, shown):
    session = outsider.seat_two()
    reply = outsider.report(session, record=reported() | {"replay": [SHOWN, shown]})

    assert "without its replay" in reply.json()["warning"]
    assert records.summary_of(session.id).frame_count == 0


def test_registrations_and_heartbeats_are_limited_too(outsider):
    for send in (outsider.register, outsider.beat):
        for games, limit in ((nested(65), "64 deep"), ([[]] * 30_000, "50,000 values")):
            reply = send(games=games)
            assert (reply.status_code, reply.json()["code"]) == (400, "parse_error")
            assert limit in reply.json()["message"]
    assert outsider.beat(sessions=["a" * 16] * MAX_SESSIONS).status_code == 200


def test_large_results_are_rate_limited_and_small_ones_still_count(outsider, monkeypatch):
    monkeypatch.setattr(replays, "MAX_RATE_UNITS_PER_MINUTE", 4)
    first, second = outsider.seat_two(), outsider.seat_two()
    large = reported(view="x" * replays.LARGE_BYTES)

    assert outsider.report(first, record=large).status_code == 200
    assert outsider.report(second, record=large).status_code == 429
    assert outsider.report(second, record=reported()).status_code == 200


def test_a_record_from_before_the_limits_is_served_whole_at_about_its_size(outsider):
    session = outsider.seat_two()
    outsider.report(session)
    grid, deep = [[]] * 300_000, nested(200)
    record = reported(move=[grid, deep], view=deep, events=grid) | {"seeds": [""] * 50_000}
    size = store_as_first_release(session, record)
    client = Client()
    client.force_login(User.objects.create_superuser("Admin"))
    api, page = f"/api/v1/sessions/{session.id}", f"/s/{session.id}"
    paths = [
        *(f"{api}/record/", f"{page}/record.json", f"{api}/replay/?seat=1"),
        *(f"{page}/", f"{page}/replay/", f"{page}/verify/"),
        f"/admin/gameservers/gamesession/{session.id}/change/",
    ]
    # Once untraced, so that imports and templates are not counted.
    assert [client.get(path).status_code for path in paths] == [200] * len(paths)
    store_as_first_release(session, record)
    replays._open_cached.cache_clear()
    replays._cached_reply.cache_clear()

    tracemalloc.start()
    try:
        published, download, replay, *pages = (client.get(path).content for path in paths)
        last_step = store.load(session.id).step
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()

    # Decoded, each grid alone takes ten times the record's size.
    assert peak < 6 * size
    assert published == download
    assert len(download) < size
    assert all(len(content) < 100_000 for content in pages)
    assert json.loads(download)["steps"] == record["steps"]
    frame = json.loads(replay)["frames"][1]
    assert (frame["view"], frame["events"]) == (deep, grid)
    assert json.loads(msgspec.json.encode(last_step.public.events)) == grid


def test_deleting_an_account_erases_every_name_from_a_record_of_the_first_release(outsider):
    session = outsider.seat_two()
    outsider.report(session)
    store_as_first_release(session, reported())
    before = records.load(session.id)
    assert b"Guest" in zlib.decompress(Record.objects.get().data)

    delete_account(User.objects.get(pk=before.seats[0].user))
    run_due_jobs()

    assert b"Guest" not in zlib.decompress(Record.objects.get().data)
    before.seats[0] = msgspec.structs.replace(before.seats[0], name="[deleted]")
    assert records.load(session.id) == before
