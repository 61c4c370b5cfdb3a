"""Jobs in real servers."""

import asyncio
import queue

import pytest
from aiosmtpd.controller import Controller

from tests.support.clients import PATIENCE, Visitor, eventually
from tests.support.cookies import CookieUser
from tests.support.servers.server import free_port, shared_services


class Mailboxes:
    def __init__(self):
        self.hangs = False
        self.offered = queue.Queue()
        self.accepted = []

    async def handle_DATA(self, server, session, envelope):
        hangs = self.hangs
        self.offered.put(envelope.rcpt_tos)
        if hangs:
            await asyncio.Event().wait()
        self.accepted += envelope.rcpt_tos
        return "250 OK"


@pytest.fixture
def smtp():
    controller = Controller(Mailboxes(), hostname="127.0.0.1", port=free_port(), ready_timeout=30)
    controller.start()
    controller.setting = {"PARLOUR_MAIL_URL": f"smtp://127.0.0.1:{controller.port}?from=a@b.org"}
    yield controller
    controller.stop()


def ask_for_link(server, name):
    account = {"name": name, "password": "a long walk", "email": f"{name}@example.org"}
    Visitor(server).post("accounts/", **account).raise_for_status()
    assert CookieUser(server).submit("/account/reset/", name_or_email=name).status_code == 302


def has_no_jobs(server):
    return not server.sql("SELECT 1 FROM jobs_job")


def test_a_job_that_was_under_way_survives_a_kill(make_server, smtp):
    server = make_server(smtp.setting)
    smtp.handler.hangs = True
    ask_for_link(server, "anna")
    smtp.handler.offered.get(timeout=PATIENCE)

    server.kill()
    smtp.handler.hangs = False
    server.sql("UPDATE jobs_job SET run_at = '2020-01-01 00:00:00'")
    server.start()

    eventually(lambda: has_no_jobs(server))
    assert smtp.handler.accepted == ["anna@example.org"]


def test_two_workers_run_each_job_once(make_server, smtp):
    env = {**smtp.setting, **shared_services(), "PARLOUR_SECRET_KEY": "k" * 64}
    one, _other = make_server(env), make_server(env)
    ask_for_link(one, "anna")
    one.shell("""
        from accounts.models import User
        from gameservers.jobs.models import Job

        users = [User.objects.create_user(f"P{n}", email=f"{n}@example.org") for n in range(30)]
        Job.objects.bulk_create(
            Job(kind="mail_password_link", arguments={"user_id": user.pk, "language": "en"})
            for user in users
        )
    """)

    eventually(lambda: has_no_jobs(one))
    assert len(smtp.handler.accepted) == len(set(smtp.handler.accepted)) == 31
