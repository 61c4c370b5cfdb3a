"""Welcome links by mail."""

from smtplib import SMTPRecipientsRefused

import httpx
from django.core.mail.backends.locmem import EmailBackend
from django.utils import timezone

from accounts.models import User
from gameservers.jobs import queue
from gameservers.jobs.models import Job
from lobby.players import mail
from lobby.roster import welcome
from lobby.site import mailer
from tests.support.clients import eventually
from tests.support.jobs import run_due_jobs
from tests.support.servers.server import run_parlour

HUNDRED = "Name,Email\n" + "".join(f"Player {n},p{n}@x.org\n" for n in range(100))


def test_a_list_imported_again_with_one_more_row_adds_and_mails_only_that_person(
    make_server, smtp, tmp_path
):
    server, file = make_server(smtp.setting), tmp_path / "club.csv"

    def run(text):
        file.write_text(text)
        env = {**server.env, "PARLOUR_PORT": server.port, "PYTHONIOENCODING": "ascii"}
        done = run_parlour(server.data_dir, "import_members", file, env=env)
        eventually(lambda: not server.sql("SELECT id FROM jobs_job"))
        return done

    text = "First name;Surname;E-mail\nAnn;Smith;ann@x.org\nSean;O'Brien;sean@x.org\nTim;Lée;\n"
    first = run(text)
    assert first.returncode == 0, first.stderr
    ann, _sean, tim = first.stdout.splitlines()
    assert ann == "Row 2: Ann Smith <ann@x.org>: added. The link is mailed."
    for link in (tim.split()[-1], smtp.link("ann@x.org", "/account/reset/")):
        assert httpx.get(link, trust_env=False, follow_redirects=True).status_code == 200

    second = run(text + "Bob;Jones;bob@x.org\n")
    assert (second.returncode, second.stdout.count("already a member")) == (0, 3)
    assert server.sql("SELECT count(*) FROM accounts_user") == [(4,)]
    assert sorted(sent["To"] for sent in smtp.messages) == ["ann@x.org", "bob@x.org", "sean@x.org"]

    third = run(text + "Eve;Wrong;eve@\nDan;Right;\n")
    assert third.returncode == 1
    assert server.sql("SELECT count(*) FROM accounts_user") == [(5,)]


def test_other_mail_waits_for_one_batch_and_not_for_the_list(run_import, has_mail, mailoutbox):
    member = User.objects.create_user("Mona", email="mona@x.org")
    run_import(HUNDRED)
    queue.run(queue.claim())
    queue.enqueue(mail.PASSWORD_LINK, lane=mailer.LANE, user_id=member.pk, language="en")
    run_due_jobs()
    recipients = [message.to[0] for message in mailoutbox]
    assert recipients.index("mona@x.org") == welcome.BATCH_SIZE
    assert len(recipients) == len(set(recipients)) == 101


def test_a_mail_server_that_is_down_delays_the_list_and_piles_nothing_up(
    run_import, has_mail, mailoutbox, monkeypatch
):
    def time_out(backend, messages):
        raise TimeoutError

    run_import(HUNDRED)
    with monkeypatch.context() as patch:
        patch.setattr(EmailBackend, "send_messages", time_out)
        run_due_jobs()
    assert Job.objects.filter(kind=welcome.WELCOME_LINK).count() == welcome.MAX_UNSENT
    assert welcome.mail_again(welcome.waiting()) == 0
    for kind in (welcome.WELCOME_LINK, welcome.WELCOME_BATCH):
        queue.retry(Job.objects.filter(kind=kind))
        run_due_jobs()
    assert len(mailoutbox) == 100


def test_someone_whose_address_is_refused_is_left_for_the_sheet(run_import, has_mail, monkeypatch):
    def refuse(backend, messages):
        raise SMTPRecipientsRefused({"ann@x.org": (550, b"No such user")})

    monkeypatch.setattr(EmailBackend, "send_messages", refuse)
    run_import("Name,Email\nAnn,ann@x.org")
    run_due_jobs()
    assert not Job.objects.exists()
    assert welcome.unmailed(welcome.waiting()).get().name == "Ann"


def test_an_account_that_came_into_use_meanwhile_is_not_mailed(run_import, has_mail, mailoutbox):
    run_import("Name,Email\nAnn,a@x.org\nBob,b@x.org\nCy,c@x.org\nDi,d@x.org\nEd,e@x.org")
    User.objects.filter(name="Ann").update(last_login=timezone.now())
    User.objects.filter(name="Bob").update(is_staff=True)
    User.objects.filter(name="Cy").update(password="a hash")
    User.objects.filter(name="Di").update(is_active=False)
    run_due_jobs()
    assert [message.to for message in mailoutbox] == [["e@x.org"]]
