import re

import pytest
from django.core import mail

from accounts.models import User
from tests.support.jobs import run_due_jobs

pytestmark = pytest.mark.django_db
PASSWORD = "a long walk by the sea"


@pytest.fixture(autouse=True)
def _with_mail(settings):
    settings.EMAIL_HOST = "localhost"


def links():
    run_due_jobs()
    return [re.search(r"/account/\S+", message.body)[0] for message in mail.outbox]


def register(client):
    client.post("/account/register/", {"name": "Anna", "password": PASSWORD, "email": "a@b.org"})


def is_verified():
    return User.objects.get().is_email_verified


def test_opening_the_link_changes_nothing_until_its_button_is_pressed(client):
    register(client)
    [link] = links()
    client.logout()
    assert client.get(link).status_code == 200 and not is_verified()
    for _ in range(2):
        assert "Your address is verified" in client.post(link).text
    assert is_verified()


def test_a_new_address_needs_a_new_link(client):
    register(client)
    client.post(links()[0])
    client.post("/account/email/", {"email": "c@d.org", "password": PASSWORD})
    old, new = links()
    assert client.post(old).status_code == 404 and not is_verified()
    client.post(new)
    assert is_verified() and mail.outbox[1].to == ["c@d.org"]


def test_asking_again_is_limited(client, settings):
    settings.PARLOUR_RATE_LIMITS = True
    register(client)
    statuses = [client.post("/api/v1/me/email/verify/").status_code for _ in range(5)]
    assert (statuses, len(links())) == ([204] * 4 + [429], 5)


def test_an_address_that_was_never_verified_still_gets_password_links(client):
    User.objects.create_user("Anna", PASSWORD, email="a@b.org")
    client.post("/account/reset/", {"name_or_email": "Anna"})
    [link] = links()
    assert link.startswith("/account/reset/") and not is_verified()
