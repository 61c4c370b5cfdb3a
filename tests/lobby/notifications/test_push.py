"""Pushes from a real server to a push service that decrypts them."""

import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from gameservers.jobs.runner import MAX_RUNNING_PER_LANE
from tests.support.clients import Guest, Visitor, eventually, unique_name
from tests.support.cookies import CookieUser
from tests.support.servers.server import run_parlour
from tests.support.slow import DAY, SlowGame, notifications, sql_time, wait_for_jobs

PASSWORD = "a long walk by the sea"


def make_jobs_due(server):
    server.sql("UPDATE jobs_job SET run_at = '2020-01-01 00:00:00' WHERE lease = ''")


def quiet_now(player, **more):
    now = datetime.now(UTC)
    hours = [f"{now + timedelta(hours=hours):%H:%M}" for hours in (-1, 2)]
    reply = player.request(
        "PATCH", "notifications/settings/", quiet_from=hours[0], quiet_until=hours[1], **more
    )
    reply.raise_for_status()


def test_a_move_is_pushed_to_each_device_signed_and_in_the_readers_language(server, push_service):
    game = SlowGame(server)
    game.second.headers["Accept-Language"] = "ru"
    long_path = f"/w/{'x' * 3000}/?token=a%2Fb+c&x=:1"
    devices = [push_service.subscribe(game.second, path) for path in (None, long_path)]
    game.move()
    for device in devices:
        push = device.expect("your_turn")
        assert (push["title"], push["url"]) == ("Ваш ход", f"{server.url}/s/{game.id}/")
        assert game.first.name in push["body"]
        assert (push["unread"], push["contact"]) == (2, "mailto:parlour@localhost")
        assert push["vapid_key"] == Visitor(server).get("push/key/").json()["key"]


def test_case_30_a_push_that_waits_is_not_sent_once_the_player_has_moved(make_server, push_service):
    server = make_server()
    moved, waiting = SlowGame(server), SlowGame(server)
    devices = [push_service.subscribe(game.second) for game in (moved, waiting)]
    for game in (moved, waiting):
        quiet_now(game.second)
        game.move()
    wait_for_jobs(server)
    later = "SELECT 1 FROM jobs_job WHERE run_at > ? AND attempts = 0"
    assert len(server.sql(later, sql_time(timedelta(minutes=110)))) == 2

    moved.move()
    assert notifications(moved.second, read=False) == []
    for game in (moved, waiting):
        game.second.request("PATCH", "notifications/settings/", quiet_from=None, quiet_until=None)
    eventually(lambda: not server.sql("SELECT 1 FROM jobs_job"))
    assert [device.kinds for device in devices] == [[], ["your_turn"]]


def test_case_31_a_push_outlasts_a_failing_service_a_hanging_one_and_a_restart(
    make_server, push_service
):
    server = make_server()
    game = SlowGame(server)
    device = push_service.subscribe(game.second)
    device.status = 503
    game.move()
    failed = "SELECT error FROM jobs_job WHERE error != '' AND run_at < ?"
    [(error,)] = eventually(lambda: server.sql(failed, sql_time(timedelta(seconds=30))))
    service = push_service.url.removeprefix("http://")
    assert f"The push service {service} refused the push with 503." in error
    assert server.sql("SELECT 1 FROM lobby_pushsubscription WHERE error LIKE ?", "%with 503%")

    device.hangs, before = True, device.attempts
    make_jobs_due(server)
    eventually(lambda: device.attempts > before)
    server.kill()
    device.hangs, device.status = False, 201
    server.sql("UPDATE jobs_job SET run_at = '2020-01-01 00:00:00'")
    server.start()
    device.expect("your_turn")
    eventually(lambda: server.sql("SELECT error FROM lobby_pushsubscription") == [("",)])
    assert device.endpoint.split("/")[-1] not in server.output()


def test_case_31_endpoints_that_hang_hold_up_neither_moves_nor_anyone_elses_pushes(
    make_server, push_service
):
    server = make_server()
    game = SlowGame(server)
    stuck = [push_service.subscribe(game.second) for _ in range(6 * MAX_RUNNING_PER_LANE)]
    for device in stuck:
        device.hangs = True
    healthy = push_service.subscribe(game.first)
    game.move()
    eventually(lambda: any(device.attempts for device in stuck))
    game.move()
    healthy.expect("your_turn")
    # Had it waited its turn, all of these would have been tried first.
    assert sum(device.attempts for device in stuck) < len(stuck)


@pytest.mark.parametrize("status", [404, 410])
def test_case_31_a_subscription_that_is_gone_is_dropped(server, push_service, status):
    game = SlowGame(server)
    push_service.subscribe(game.second).status = status
    game.move()
    stored = "SELECT 1 FROM lobby_pushsubscription WHERE user_id = ?"
    eventually(lambda: not server.sql(stored, game.second.id))


def test_case_32_logging_out_stops_the_pushes_to_that_browser_alone(server, push_service):
    name = unique_name()
    Visitor(server).post("accounts/", name=name, password=PASSWORD).raise_for_status()
    shared, own = (CookieUser(server).log_in(name, PASSWORD) for _ in range(2))
    at_shared, at_home = (push_service.subscribe(browser) for browser in (shared, own))
    shared.submit("/account/logout/")
    Guest(server).post("challenges/", game="dice", opponent=name).raise_for_status()
    at_home.expect("challenge")
    assert len(own.get("me/export/").json()["push_subscriptions"]) == 1
    assert at_shared.attempts == 0

    own.request("DELETE", "push/subscriptions/").raise_for_status()
    assert own.get("me/export/").json()["push_subscriptions"] == []


def test_a_browser_gets_the_pushes_of_whoever_registered_it_last_and_once(server, push_service):
    before, after, rival = (Guest(server) for _ in range(3))
    device = push_service.subscribe(before)
    for _ in range(2):
        after.post("push/subscriptions/", **device.as_json()).raise_for_status()
    rival.post("challenges/", game="dice", opponent=before.name)
    rival.post("challenges/", game="skirmish", opponent=after.name)
    assert "Skirmish" in device.expect("challenge")["body"]
    assert len(after.get("me/export/").json()["push_subscriptions"]) == 1
    assert before.get("me/export/").json()["push_subscriptions"] == []


def test_a_blocked_opponents_move_is_not_pushed_but_the_last_warning_is(server, push_service):
    game = SlowGame(server)
    device = push_service.subscribe(game.second)
    game.second.post("blocks/", user=game.first.id).raise_for_status()
    game.move()
    game.pass_time(DAY - 60)
    device.expect("time_low")
    assert device.kinds == ["time_low"]
    assert notifications(game.second, kind="your_turn")


@pytest.mark.sqlite
def test_the_key_is_made_on_the_first_run_and_is_in_the_backup(make_server, tmp_path):
    server = make_server(migrated=False)
    assert run_parlour(server.data_dir, "backup", tmp_path / "site.zip").returncode == 0
    copy = zipfile.ZipFile(tmp_path / "site.zip").extract("parlour.sqlite3", tmp_path)
    key = Visitor(server).get("push/key/").json()["key"]
    with closing(sqlite3.connect(copy)) as backup:
        stored = "SELECT private_key FROM lobby_pushkey"
        assert len(server.sql(stored)) == 1
        assert backup.execute(stored).fetchall() == server.sql(stored)
    server.stop()
    assert Visitor(server.start()).get("push/key/").json()["key"] == key
