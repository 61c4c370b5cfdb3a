"""Weekly events, reminders, announcements and the calendar feed."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from icalendar import Calendar

from accounts.models import User
from gameservers.jobs.models import Job
from lobby.announcements import wording
from lobby.announcements.models import Announcement, ChatChannel
from lobby.announcements.models import Event as News
from lobby.notifications.models import Notification
from lobby.tournaments import announcing, calendar, listing, organising, weekly
from lobby.tournaments.models import Tournament
from tests.support.tournaments import Event, browser, member

pytestmark = pytest.mark.django_db

BERLIN = ZoneInfo("Europe/Berlin")


def in_hours(hours):
    return (timezone.now() + timedelta(hours=hours)).replace(microsecond=0)


def week_after(start, hour):
    event = Tournament(starts_at=start.astimezone(UTC), time_zone="Europe/Berlin", local_time=hour)
    return weekly.next_start(event, start).astimezone(BERLIN)


@pytest.mark.parametrize("day", [(2027, 3, 25), (2027, 10, 28)])
def test_a_weekly_event_keeps_its_local_hour_across_the_clock_change(day):
    start = datetime(*day, 19, tzinfo=BERLIN)

    following = week_after(start, time(19))

    assert (following.weekday(), following.time()) == (start.weekday(), time(19))
    assert following.utcoffset() != start.utcoffset()


def test_an_hour_that_the_clocks_skip_moves_one_event_only():
    skipped = week_after(datetime(2027, 3, 21, 2, 30, tzinfo=BERLIN), time(2, 30))

    assert [skipped.time(), week_after(skipped, time(2, 30)).time()] == [time(3, 30), time(2, 30)]


@pytest.mark.parametrize("rounds", [None, 2])
def test_next_weeks_is_set_up_once_with_the_same_settings_and_no_entries(rounds):
    event = Event(4, starts_at=in_hours(1), repeats_weekly=True, rounds=rounds, turn_seconds=45)
    event.start().play_out()

    following = Tournament.objects.exclude(pk=event.id).get()

    assert following.starts_at == following.due_at == event.row.starts_at + timedelta(days=7)
    assert (following.turn_seconds, following.planned_rounds) == (45, rounds)
    assert following.status == "open" and not following.entries.exists()


def test_a_series_stops_when_its_organiser_says_or_has_gone():
    stopped, orphaned = (Event(2, starts_at=in_hours(1), repeats_weekly=True) for _ in range(2))
    organising.reschedule(stopped.id, stopped.organiser, stopped.row.starts_at, False)
    User.objects.filter(pk=orphaned.organiser.pk).update(is_active=False)

    for event in (stopped, orphaned):
        event.pass_time(3601)

    assert list(Tournament.objects.values_list("status", flat=True)) == ["playing"] * 2


def test_a_series_that_nobody_enters_stops_after_four_weeks():
    event = Event(0, starts_at=in_hours(1), repeats_weekly=True)

    while upcoming := Tournament.objects.filter(status="open").first():
        event.id = upcoming.pk
        event.pass_time((upcoming.starts_at - timezone.now()).total_seconds() + 1)

    assert Tournament.objects.count() == weekly.MAX_EMPTY_WEEKS


def test_entrants_are_reminded_once_and_only_near_the_start():
    event = Event(2, starts_at=in_hours(1))
    reminders = Notification.objects.filter(subject="soon")
    job = Job.objects.get(kind=announcing.REMIND)
    assert abs(event.row.starts_at - job.run_at - announcing.NOTICE) < timedelta(seconds=5)
    announcing.remind(**job.arguments)
    assert not reminders.exists()

    event.pass_time(46 * 60)
    for _ in range(2):
        announcing.remind(**job.arguments)

    assert reminders.count() == 2


def test_the_club_hears_of_an_event_and_of_its_winner():
    ChatChannel.objects.create(events=[News.TOURNAMENT, News.TOURNAMENT_RESULT])
    event = Event(2, name="Cup @everyone", starts_at=in_hours(1))

    def message():
        return wording.message({row.event: [row.subject] for row in Announcement.objects.all()})

    assert "starts" in message() and f"/tournaments/{event.id}/" in message()
    assert "@everyone" not in message()
    winner = event.seated(event.start().games[0])[0]
    event.play_out()
    assert winner.name in message() and "starts" not in message()


def test_the_feed_has_each_timed_event_with_its_name_as_text():
    start = in_hours(5)
    called_off = Event(0, name="Cup; or, END:VEVENT", starts_at=start)
    organising.cancel(called_off.id, called_off.organiser)
    Event(0)

    reply = browser().get("/tournaments/calendar.ics")

    [event] = Calendar.from_ical(reply.content).walk("VEVENT")
    assert (event["summary"], event["status"]) == ("Cup; or, END:VEVENT", "CANCELLED")
    assert event.decoded("dtstart") == start


def test_on_a_private_site_each_member_has_a_secret_address(settings):
    settings.PARLOUR_ACCESS = "private"
    one, other = member(), member()
    own, others = calendar.path_for(one), calendar.path_for(other)
    assert own in browser(one).get("/tournaments/").text
    assert [browser().get(path).status_code for path in (own, others)] == [200, 200]
    assert browser().get("/tournaments/calendar.ics").status_code != 200

    browser(one).post("/tournaments/new-calendar-address/")
    User.objects.filter(pk=other.pk).update(is_active=False)

    assert [browser().get(path).status_code for path in (own, others)] == [404, 404]
    assert browser().get(calendar.path_for(one)).status_code == 200


def test_the_list_has_tonights_event_first_and_then_those_to_come():
    ladder, tonight = Event(1, "ladder").start(), Event(2).start()
    later, sooner = Event(0, starts_at=in_hours(48)), Event(0, starts_at=in_hours(2))
    Event(2).start().play_out()

    listed = [(each.pk, each.entered) for each in listing.under_way(ladder.players[0].pk)]

    assert listed == [(tonight.id, 2), (sooner.id, 0), (later.id, 0), (ladder.id, 1)]
