"""What is announced, and when."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from gameservers.jobs import queue
from gameservers.jobs.models import Job
from gameservers.models import GameSession, Seat
from lobby import purges
from lobby.announcements import outbox, sending, wording
from lobby.announcements.models import Announcement, ChatChannel, Event
from lobby.players.deletion import delete_account
from lobby.players.renaming import rename_seats
from lobby.tables import seating
from tests.support import stored
from tests.support.jobs import run_due_jobs
from tests.support.rated import members, played
from tests.support.servers.chat_service import SECRET


def jobs():
    return Job.objects.filter(kind=outbox.SEND_ANNOUNCEMENTS)


def move_times(seconds):
    passed = timedelta(seconds=seconds)
    Job.objects.update(run_at=F("run_at") - passed)
    Announcement.objects.update(created_at=F("created_at") - passed)
    ChatChannel.objects.update(next_attempt_at=F("next_attempt_at") - passed)


def after(seconds):
    move_times(seconds)
    run_due_jobs()


def test_a_public_table_is_announced_once_with_its_link(channel, chat):
    (anna,) = members("Anna")
    table = seating.create_session(anna, game="connect_four", public=True, rated=True)
    after(10)
    after(600)

    (message,) = chat.messages
    heading, line = message.splitlines()
    assert heading == "News from Parlour"
    assert line.startswith("• Anna is looking for players: Connect Four (1 free seat, rated) http")
    assert table.pk in line
    assert not jobs() and not Announcement.objects.exists()


@pytest.mark.parametrize(
    ("ranks", "words"),
    [
        ((2, 1, 3), "Boris won against Anna, Cleo http"),
        ((1, 1, 1), "a tie between Anna, Boris, Cleo http"),
        ((1, 2, 1), "a tie between Anna, Cleo, ahead of Boris http"),
    ],
)
def test_a_result_names_the_winner(channel, chat, ranks, words):
    played(*members("Anna", "Boris", "Cleo"), ranks=ranks, public=True)
    after(10)
    assert words in chat.messages[0] and "looking for" not in chat.messages[0]


def test_private_filled_and_cancelled_tables_and_games_against_programs_are_no_news(channel, chat):
    anna, boris, program = members("Anna", "Boris", "Program")
    User.objects.filter(pk=program.pk).update(is_bot=True)
    program.refresh_from_db()
    stored.waiting()
    played(anna, boris)
    played(anna, program, public=True, rated=False)
    stored.waiting(public=True, bots=["easy"])
    seating.join(stored.waiting(public=True), stored.guest())
    seating.cancel(seating.create_session(anna, game="dice", public=True).pk, anna)
    after(10)
    assert not chat.requests and not jobs() and not Announcement.objects.exists()

    stored.waiting(public=True)
    after(10)
    assert len(chat.messages) == 1


def test_names_are_read_when_the_message_is_sent(channel, chat):
    anna, boris = members("Anna", "Boris")
    played(anna, boris, public=True)
    rename_seats(anna.pk, "Annette")
    delete_account(boris)
    after(10)
    assert "Annette won against (deleted)" in chat.messages[0]


def test_each_channel_has_its_own_events_and_language(channel, chat):
    ChatChannel.objects.create(address=f"{chat.webhook}/ru", events=[Event.RESULT], language="ru")
    played(*members("Anna", "Boris"), game="connect_four", public=True)
    stored.waiting(public=True)
    ChatChannel.objects.filter(pk=channel.pk).update(events=[Event.TABLE_WAITING])
    after(10)

    texts = {request.path.endswith("/ru"): request.body["message"] for request in chat.requests}
    assert "Boris" in texts[True] and "Connect Four" not in texts[True]
    assert texts[True].count("•") == texts[False].count("•") == 1
    assert "Boris" not in texts[False]


def test_a_burst_is_one_message(channel, chat):
    for _ in range(22):
        stored.waiting(public=True)
    after(10)
    after(600)
    (message,) = chat.messages
    assert message.count("•") == 10 and "and 12 more" in message


def test_the_longest_names_still_fit_discord(db):
    players = members("Anna", "Boris", "Cleo", "Dan")
    ids = [played(*players, ranks=(1, 2, 3, 4), public=True).pk for _ in range(8)]
    Seat.objects.update(name="𠀀" * 30)
    GameSession.objects.update(listing={"title": "𠀀" * 60})
    message = wording.message({Event.RESULT: ids})
    assert len(message.encode("utf-16-le")) <= 2 * 2000
    assert f"and {8 - message.count('•')} more" in message


def test_a_steady_stream_makes_one_message_a_minute(channel, chat):
    for _ in range(24):
        stored.waiting(public=True)
        after(7)
    after(60)
    assert 3 <= len(chat.messages) <= 4
    assert not Announcement.objects.exists()


def test_what_piles_up_while_the_service_is_down_arrives_as_one_message(channel, chat, caplog):
    chat.status = 503
    for _ in range(6):
        stored.waiting(public=True)
        after(40)
    after(61)
    (job,) = jobs()
    channel.refresh_from_db()
    assert (channel.failure, channel.failure_status, channel.worked_at) == ("broken", 503, None)
    assert "HTTP 503" in job.error
    assert SECRET not in f"{job.error} {job.arguments} {job.lane} {caplog.text}"

    chat.status, chat.requests = 200, []
    after(3600)
    channel.refresh_from_db()
    assert [message.count("•") for message in chat.messages] == [6]
    assert channel.worked_at and not channel.failure and not jobs()


@pytest.mark.parametrize(("module", "step"), [(wording, "message"), (sending, "send")])
def test_a_second_worker_does_not_send_the_same(channel, chat, monkeypatch, module, step):
    stored.waiting(public=True), stored.waiting(public=True)
    move_times(10)
    first, second = queue.claim(), queue.claim()
    original = getattr(module, step)

    def overtaken(*arguments):
        monkeypatch.undo()
        result = original(*arguments)
        queue.run(second)
        return result

    monkeypatch.setattr(module, step, overtaken)
    queue.run(first)
    after(600)
    assert len(chat.messages) == 1 and not jobs()


def test_a_row_that_was_committed_late_is_not_stranded(channel, chat, monkeypatch):
    stored.waiting(public=True), stored.waiting(public=True)
    late = Announcement.objects.earliest("pk")
    Announcement.objects.filter(pk=late.pk).delete()
    jobs().filter(arguments__announcement_id=late.pk).delete()
    send = sending.send

    def commit_meanwhile(*arguments):
        monkeypatch.undo()
        late.save()
        send(*arguments)

    monkeypatch.setattr(sending, "send", commit_meanwhile)
    after(10)
    after(60)
    assert late.subject in chat.messages[1]


def test_old_news_is_dropped_and_purged(channel, chat):
    stored.waiting(public=True)
    Announcement.objects.update(created_at=timezone.now() - timedelta(days=2))
    after(10)
    assert not chat.requests and not jobs()
    for purge in purges.due():
        purge.run(stop_at=0)
    assert not Announcement.objects.exists()


def test_deleting_a_channel_ends_its_jobs(channel, chat):
    stored.waiting(public=True)
    channel.delete()
    after(10)
    assert not chat.requests and not jobs()


@pytest.mark.parametrize(("public", "expected"), [(True, 2), (False, 0)])
def test_with_no_channel_opening_and_ending_cost_one_query_each(db, public, expected):
    with CaptureQueriesContext(connection) as queries:
        played(*members("Anna", "Boris"), public=public)
    ours = [each for each in queries if "chatchannel" in each["sql"] or "announce" in each["sql"]]
    assert len(ours) == expected
