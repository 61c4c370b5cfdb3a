import os
import signal

import pytest

from config.env import variables
from gameservers.models import Worker
from gameservers.sessions import outages
from gameservers.workers.heartbeat import Heartbeat
from gameservers.workers.metrics import histogram, reading_of
from tests.support.clients import Guest, Table, eventually, http
from tests.support.metrics import BEARER, TOKEN, Scrape
from tests.support.servers.services import PostgreSQL, Redis


def test_metrics_are_off_without_a_token(server):
    for headers in ({}, BEARER, {"Authorization": "Bearer"}):
        assert http.get(f"{server.url}/metrics", headers=headers).status_code == 404


def test_a_token_that_could_be_guessed_is_refused(monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2")
    with pytest.raises(variables.BadSetting, match="16 or more"):
        variables.token("TOKEN")


def test_a_value_on_a_bound_counts_as_within_it():
    meter = histogram("size", "", (1, 5))
    for value in (1, 2, 5, 6):
        meter.observe(value)
    assert (reading_of(meter)["counts"], reading_of(meter)["total"]) == ([1, 2, 1], 14)


@pytest.mark.django_db
def test_a_workers_first_heartbeat_lets_the_others_report_it():
    heartbeat = Heartbeat(outages.give_back_time)
    heartbeat.beat()
    assert Worker.objects.get(pk=heartbeat.worker_id).readings["pid"] == os.getpid()


def test_any_worker_reports_the_whole_site_through_a_kill_and_an_outage(make_server):
    with PostgreSQL(durable=False) as database, Redis() as redis:
        env = {
            "DATABASE_URL": database.url.replace("@", ":swordfish@"),
            "REDIS_URL": redis.url,
            "PARLOUR_METRICS_TOKEN": TOKEN,
        }
        site = make_server(env, ["--workers", "2"])
        for headers in ({}, {"Authorization": f"Bearer {TOKEN}x"}, {"Authorization": TOKEN}):
            assert http.get(f"{site.url}/metrics", headers=headers).status_code == 401

        Guest(site).create("dice")
        table = Table(site, "connect_four", turn_seconds=600)
        for _ in range(4):
            table.step()

        def agreeing_scrapes():
            """Readings are as old as the last heartbeat. The opening position is a step too."""
            scrapes = [Scrape(site) for _ in range(6)]
            found = {(len(one.workers()), one.sum("move_seconds_count")) for one in scrapes}
            return found == {(2, 5)} and scrapes

        eventually(lambda: Scrape(site).sum("scheduler_lag_seconds_count"))
        for seen in eventually(agreeing_scrapes):
            assert sorted(seen.workers().values()) == sorted(site.workers())
            assert seen.sum("sockets", path="/ws/play/") == 2
            assert seen.sum("sessions", game="connect_four", status="playing") == 1
            assert seen.sum("sessions", game="dice", status="open") == 1
            assert seen.sum("move_seconds_bucket", le="+Inf") == 5
            assert seen.sum("commit_size_sum") >= seen.sum("commit_seconds_count") >= 5
            assert seen.sum("move_seconds_sum") > 0
            assert seen.sum("database_up") == 1

        victim = next(one for one in seen.select("sockets") if one.value).labels["worker"]
        os.kill(seen.workers()[victim], signal.SIGKILL)
        table.close()
        eventually(lambda: victim not in (now := Scrape(site).workers()) and len(now) == 2)
        eventually(lambda: Scrape(site).sum("sockets") == 0)

        database.stop()
        alone = Scrape(site)
        assert [one.value for one in alone.select("database_up")] == [0]
        assert len(alone.workers()) == 1
        eventually(lambda: "until the database is back" in site.output())
        database.start()
        eventually(lambda: "The database is back" in site.output())
        eventually(lambda: Scrape(site).sum("database_up"))
        assert "swordfish" not in site.output()
