"""What a tournament's players are told, and which of it is pushed and mailed."""

from datetime import timedelta

import pytest
from django.utils import timezone

from gameservers.jobs.models import Job
from lobby.notifications import delivery, inbox, listing, wording
from lobby.notifications.models import Channel, Kind, Notification, Preferences, TournamentNews
from lobby.tournaments import entering, news, organising
from tests.support.tournaments import Event, member

pytestmark = pytest.mark.django_db


def told(user):
    return [wording.as_json(each) for each in listing.notifications_of(user.pk)]


def to_be_sent(user):
    stored = listing.notifications_of(user.pk)
    wanted = delivery.still_wanted(stored, Channel.PUSH, Preferences.of(user.pk))
    return [each.subject or each.kind for each in wanted]


def test_each_piece_of_news_has_its_own_sentence_and_leads_to_the_tournament():
    event = Event(1, name="100% <fun>", starts_at=timezone.now() + timedelta(days=1))
    [player] = event.players
    for subject in TournamentNews:
        news.tell(event.row, subject, [player.pk], sender=event.organiser.pk)

    assert len({each["text"] for each in told(player)}) == len(TournamentNews)
    for subject, each in zip(TournamentNews, told(player), strict=True):
        assert (each["kind"], each["news"], each["tournament"]) == ("tournament", subject, event.id)
        assert "“100% <fun>”" in each["text"]
        assert each["url"].endswith(f"/tournaments/{event.id}/")


def test_a_pairing_names_its_tournament_and_the_end_gives_each_their_place():
    event = Event(2, format="knockout").start()
    [game] = event.games
    winner, loser = event.seated(game)
    paired = told(winner)[-1]
    assert (paired["kind"], paired["session"]) == ("game_started", game.session_id)
    assert paired["tournament"] == event.id
    assert paired["text"] == f"Your game in “Club night” is ready: Connect Four with {loser.name}."

    event.play_out()
    assert told(winner)[-1]["text"] == "You won “Club night”!"
    assert told(loser)[-1]["text"] == "“Club night” has ended. Your place: 2 of 2."


def test_only_the_organiser_is_asked_to_resume_a_tournament_on_hold():
    event = Event(2, starts_at=timezone.now() + timedelta(minutes=1))
    event.pass_time(3600)
    assert "Press Start" in told(event.organiser)[-1]["text"]
    assert "until its organiser" in told(event.players[0])[-1]["text"]


def test_a_partner_who_declines_is_told_apart_from_one_who_leaves():
    event, unwilling = Event(0, game="spades"), member()
    asker = event.enter(partner=unwilling.name)
    assert to_be_sent(unwilling) == ["partner_wanted"]
    entering.withdraw(event.id, unwilling)
    stays, leaves = event.enter_pair()
    entering.withdraw(event.id, leaves)

    assert [to_be_sent(each) for each in (unwilling, asker, stays)] == [
        [],
        ["partner_declined"],
        ["partner_left"],
    ]


def test_news_that_has_been_overtaken_or_seen_is_not_sent():
    event = Event(2)
    player = event.players[0]
    organising.reschedule(event.id, event.organiser, timezone.now() + timedelta(hours=1), False)
    assert to_be_sent(player) == ["rescheduled"]
    event.start()
    assert to_be_sent(player) == ["started", Kind.GAME_STARTED]
    inbox.mark_tournament_read(player.pk, event.id)
    assert to_be_sent(player) == [Kind.GAME_STARTED]


def test_a_large_field_is_told_in_batches_and_each_player_once(monkeypatch):
    monkeypatch.setattr(news, "USERS_PER_COMMIT", 2)
    event = Event(5).start()
    first = batch = Job.objects.get(kind=news.TELL_THE_FIELD).arguments

    while batch:
        batch = news.tell_some(**batch)
    news.tell_some(**first)

    told = Notification.objects.filter(subject="started").values_list("user", flat=True)
    assert sorted(told) == [user.pk for user in event.players]
