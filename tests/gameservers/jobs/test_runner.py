"""Jobs in real servers."""

from tests.support.clients import PATIENCE, eventually
from tests.support.cookies import CookieUser
from tests.support.servers.server import shared_services


def ask_for_link(server, name):
    server.shell(f"""
        from accounts.models import User
        User.objects.create_user("{name}", email="{name}@example.org")
    """)
    assert CookieUser(server).submit("/account/reset/", name_or_email=name).status_code == 302


def recipients(smtp):
    return [message["To"] for message in smtp.messages]


def has_no_jobs(server):
    return not server.sql("SELECT 1 FROM jobs_job")


def test_a_job_that_was_under_way_survives_a_kill(make_server, smtp):
    server = make_server(smtp.setting)
    smtp.hangs = True
    ask_for_link(server, "anna")
    smtp.offered.get(timeout=PATIENCE)

    server.kill()
    smtp.hangs = False
    server.sql("UPDATE jobs_job SET run_at = '2020-01-01 00:00:00'")
    server.start()

    eventually(lambda: has_no_jobs(server))
    assert recipients(smtp) == ["anna@example.org"]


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
    assert len(recipients(smtp)) == len(set(recipients(smtp))) == 31
