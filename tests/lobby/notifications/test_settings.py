"""What each person chooses, and what becomes of their notifications."""

from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone

from gameservers.cleanup import service
from lobby.notifications import listing, subscriptions
from lobby.notifications.models import Kind, Notification, Preferences, PushSubscription
from lobby.players import deletion
from lobby.tables import seating
from lobby.visits.models import Visit
from tests.support import stored
from tests.support.jobs import run_due_jobs
from tests.support.slow import DAY

pytestmark = pytest.mark.django_db
SETTINGS = "/api/v1/notifications/settings/"


@pytest.fixture
def player(client):
    client.force_login(user := stored.guest())
    return user


def begin_game(player):
    session = seating.create_session(player, game="connect_four", turn_seconds=DAY)
    return seating.join(session.id, stored.guest())


def utc(text):
    return text and datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("hours", "now", "end"),
    [
        ((22, 8), "2027-01-10 20:59", None),
        ((22, 8), "2027-01-10 21:00", "2027-01-11 07:00"),
        ((22, 8), "2027-01-11 06:59", "2027-01-11 07:00"),
        ((22, 8), "2027-01-11 07:00", None),
        ((9, 17), "2027-01-11 12:00", "2027-01-11 16:00"),
        ((9, 17), "2027-01-11 16:00", None),
        ((9, 9), "2027-01-11 08:00", None),
        # The clocks go forward in this night.
        ((22, 8), "2027-03-27 22:00", "2027-03-28 06:00"),
    ],
)
def test_quiet_hours_are_in_the_readers_zone(hours, now, end):
    start, stop = map(time, hours)
    preferences = Preferences(quiet_from=start, quiet_until=stop, time_zone="Europe/Berlin")
    assert preferences.end_of_quiet_hours(utc(now)) == utc(end)


def test_each_channel_carries_only_the_kinds_chosen_for_it(client, player, push_service):
    assert client.get(SETTINGS).json()["push"] == Kind.values
    reply = client.post(
        "/notifications/settings/", {"site": ["game_started"], "push": ["your_turn"]}
    )
    assert reply.status_code == 302
    device = push_service.device()
    subscriptions.subscribe(player, "login", device.endpoint, device.as_json()["keys"])
    begin_game(player)
    run_due_jobs()
    assert device.kinds == ["your_turn"]
    assert [each.kind for each in listing.on_bell(player.pk)] == ["game_started"]
    assert client.get(SETTINGS).json()["mail"] == []


@pytest.mark.parametrize(
    "bad",
    [{"push": ["gossip"]}, {"time_zone": "../etc"}, {"language": "xx"}, {"quiet_until": "08:00"}],
)
def test_a_bad_setting_is_refused_and_changes_nothing(client, player, bad):
    before = client.get(SETTINGS).json()
    reply = client.patch(SETTINGS, {"mail": [], **bad}, content_type="application/json")
    assert (reply.status_code, reply.json()["fields"].keys()) == (400, bad.keys())
    assert client.get(SETTINGS).json() == before


def test_it_is_all_in_the_export_and_goes_with_the_account(client, player, push_service):
    device = push_service.device()
    subscriptions.subscribe(player, "login", device.endpoint, device.as_json()["keys"])
    session = begin_game(player)
    seen = f"/api/v1/sessions/{session.id}/seen/"
    for seq in (3, 1):
        client.post(seen, {"seq": seq}, content_type="application/json")
    export = client.get("/api/v1/me/export/")
    assert export.json()["visits"] == [{"session": session.id, "seq": 3, "message_id": 0}]
    assert len(export.json()["notifications"]) == 2
    assert export.json()["notification_settings"] and export.json()["push_subscriptions"]
    assert device.endpoint not in export.text

    deletion.delete_account(player)
    run_due_jobs()
    assert device.attempts == 0
    for model in (Notification, Preferences, PushSubscription, Visit):
        assert not model.objects.filter(user=player.pk).exists()


def test_clean_up_takes_old_notifications(player):
    begin_game(player)
    Notification.objects.filter(user=player).update(created_at=timezone.now() - timedelta(days=31))
    assert service.run().purged == {"Old notifications": 2}
