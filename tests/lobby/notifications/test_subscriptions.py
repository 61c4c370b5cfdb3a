"""Which subscriptions are taken. Addresses are judged as a function, and none is connected to."""

import time
from datetime import timedelta

import pytest

from accounts.refusal import Refusal
from lobby.notifications import push_service, subscriptions
from lobby.notifications.models import PushSubscription
from tests.support import stored
from tests.support.servers.push_service import Device, PushService

LOOPBACK = "http://127.0.0.1:9/push"


def allowed_ips(endpoint):
    return push_service.allowed_ips(push_service.parse(endpoint), time.monotonic() + 30)


@pytest.mark.parametrize(
    "endpoint",
    [
        *("", "push", "ftp://127.0.0.1/", "http:///path", "http://127.0.0.1:99999/"),
        *("http://127.0.0.1/a b", "http://127.0.0.1/a\r\nHost: x", "http://me@127.0.0.1/"),
        *("http://[::1]/", "http://127.0.0.1/ж"),
    ],
)
def test_a_malformed_endpoint_is_refused(endpoint):
    with pytest.raises(Refusal, match="not the address of a push service"):
        push_service.parse(endpoint)


@pytest.mark.parametrize("host", ["10.0.0.1", "169.254.0.1", "0.0.0.0", "224.0.0.1"])
def test_an_address_that_no_game_server_may_have_is_refused(host):
    with pytest.raises(Refusal) as refusal:
        allowed_ips(f"https://{host}/push")
    assert (refusal.value.code, refusal.value.status) == ("address_not_allowed", 400)


@pytest.mark.parametrize(
    ("name", "value"), [("PARLOUR_HOST", "0.0.0.0"), ("PARLOUR_PUBLIC_URL", "http://club.example")]
)
def test_loopback_is_allowed_only_on_a_site_that_nobody_else_reaches(settings, name, value):
    assert allowed_ips(LOOPBACK) == ["127.0.0.1"]
    setattr(settings, name, value)
    with pytest.raises(Refusal, match="may not send pushes"):
        allowed_ips(LOOPBACK)


@pytest.mark.django_db
def test_the_address_is_checked_again_for_each_push(settings):
    with PushService() as service:
        device = service.device()
        subscriptions.subscribe(stored.guest(), "login", device.endpoint, device.as_json()["keys"])
        settings.PARLOUR_HOST = "0.0.0.0"
        with pytest.raises(push_service.PushFailed, match="was not tried"):
            push_service.send(PushSubscription.objects.get(), b"{}", timedelta(days=1))
    assert device.attempts == 0


@pytest.mark.django_db
@pytest.mark.parametrize("wrong", [{"p256dh": "AAAA"}, {"p256dh": "B" * 87}, {"auth": "AAAA"}])
def test_keys_that_could_not_be_encrypted_to_are_refused(client, wrong):
    client.force_login(stored.guest())
    body = Device(LOOPBACK).as_json()
    body["keys"] |= wrong
    reply = client.post("/api/v1/push/subscriptions/", body, content_type="application/json")
    assert (reply.status_code, reply.json()["fields"].keys()) == (400, {"keys"})


@pytest.mark.django_db
def test_past_the_limit_the_oldest_subscription_goes():
    user, keys = stored.guest(), Device(LOOPBACK).as_json()["keys"]
    endpoints = [f"{LOOPBACK}/{n}" for n in range(subscriptions.MAX_SUBSCRIPTIONS_PER_USER + 1)]
    for endpoint in endpoints:
        subscriptions.subscribe(user, "login", endpoint, keys)
    assert {each.endpoint for each in PushSubscription.objects.all()} == set(endpoints[1:])


@pytest.mark.django_db
def test_the_admin_shows_why_a_push_failed_and_none_of_the_subscriptions_secrets(admin_client):
    fields = Device(f"{LOOPBACK}/the-secret-path").as_json()
    subscriptions.subscribe(stored.guest(), "login", fields["endpoint"], fields["keys"])
    PushSubscription.objects.update(error="It refused the push with 403.")
    listing = "/admin/lobby/pushsubscription/"
    for path in (
        f"{listing}?state=failing",
        f"{listing}{PushSubscription.objects.get().pk}/change/",
    ):
        page = admin_client.get(path).text
        assert "It refused the push with 403." in page
        assert "the-secret-path" not in page and fields["keys"]["auth"] not in page
