from datetime import timedelta

import pytest
from django.contrib.auth import authenticate
from django.utils import timezone

from accounts import backends, throttles
from accounts.addresses.client import client_address, client_network
from accounts.models import Counter, User
from accounts.throttles import Throttled

pytestmark = pytest.mark.django_db

PASSWORD = "seven green tables"


@pytest.fixture
def log_in(rf):
    User.objects.create_user("Anna", PASSWORD)
    User.objects.create_user("Boris", PASSWORD)

    def log_in(name, password=PASSWORD, address="192.0.2.1"):
        return authenticate(rf.post("/", REMOTE_ADDR=address), name=name, password=password)

    return log_in


def let_pass(monkeypatch, seconds):
    later = timezone.now() + timedelta(seconds=seconds)
    monkeypatch.setattr(timezone, "now", lambda: later)


def test_a_limit_refuses_until_its_window_ends_however_often_it_is_tried(monkeypatch):
    throttles.check("chat", "anna", 2, 60)
    throttles.check("chat", "anna", 2, 60)
    let_pass(monkeypatch, 40)
    with pytest.raises(Throttled) as caught:
        throttles.check("chat", "anna", 2, 60)
    assert 0 < caught.value.retry_after <= 20
    let_pass(monkeypatch, 21)
    throttles.check("chat", "anna", 2, 60)


def test_buckets_and_keys_are_counted_apart_and_old_counts_are_dropped(monkeypatch):
    for bucket, key in [("chat", "anna"), ("chat", "\0\ud800"), ("tables", "anna")]:
        throttles.check(bucket, key, 1, 60)
    assert Counter.objects.count() == 3
    let_pass(monkeypatch, 61)
    throttles.check("chat", "boris", 1, 60)
    assert Counter.objects.count() == 1


def test_wrong_passwords_lock_one_name_at_one_address_for_a_while(log_in, monkeypatch):
    for attempt in range(backends.MAX_FAILURES_PER_NAME):
        assert log_in(["anna", "ANNA"][attempt % 2], "wrong") is None
    for _ in range(backends.MAX_FAILURES_PER_ADDRESS):
        with pytest.raises(Throttled):
            log_in("Anna")
    assert log_in("Boris")
    assert log_in("Anna", address="192.0.2.2")
    let_pass(monkeypatch, backends.WINDOW_SECONDS)
    assert log_in("Anna")


def test_the_right_password_clears_earlier_mistakes(log_in):
    for _ in range(2):
        for _ in range(backends.MAX_FAILURES_PER_NAME - 1):
            log_in("Anna", "wrong")
        assert log_in("Anna")


def test_an_address_is_limited_by_its_failures_only(log_in, monkeypatch):
    monkeypatch.setattr(backends, "MAX_FAILURES_PER_ADDRESS", 3)
    assert all(log_in("Anna") for _ in range(5))
    for name in ["one", "two", "three"]:
        assert log_in(name) is None
    with pytest.raises(Throttled):
        log_in("four")


def test_the_setting_lifts_the_limits(log_in, settings):
    settings.PARLOUR_RATE_LIMITS = False
    for _ in range(backends.MAX_FAILURES_PER_NAME + 1):
        log_in("Anna", "wrong")
    assert log_in("Anna")


def test_a_client_cannot_choose_its_address(rf):
    headers = {"X-Forwarded-For": "192.0.2.9", "X-Real-IP": "192.0.2.9"}
    assert client_address(rf.get("/", REMOTE_ADDR="192.0.2.1", headers=headers)) == "192.0.2.1"


@pytest.mark.parametrize(
    ("address", "network"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8::1:2", "2001:db8::/64"),
        ("", ""),
    ],
)
def test_an_ipv6_subscriber_counts_as_one_client(rf, address, network):
    assert client_network(rf.get("/", REMOTE_ADDR=address)) == network
