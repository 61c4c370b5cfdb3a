import json
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone
from msgspec import Raw

from accounts.models import User
from gameservers.models import GameSession, TypedText
from gameservers.sessions import clock_transitions, store, transitions, typed_text
from lobby import purges
from lobby.blocks import blocking
from lobby.moderation import reports
from lobby.moderation.models import Report
from lobby.moderation.typed_text import MAX_LINES_OF_PLAYER
from lobby.players import deletion, export
from lobby.tables import seating
from tests.support.clues import install_clues
from tests.support.plugins import visible
from tests.support.stored import guest

QUEUE = "/admin/lobby/report/"
INSULT, ESCAPED = "<i>turnip</i>", "&lt;i&gt;turnip&lt;/i&gt;"


@pytest.fixture(scope="module", autouse=True)
def _clues(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    install_clues(folder)
    with visible(folder):
        yield


def table_of(guesser, *hinters):
    """A game in which seat 1 has typed a hint that the others cannot see yet."""
    session = seating.create_session(guesser, game="clues", seats=3)
    for hinter in hinters:
        seating.join(session.pk, hinter)
    for seat in range(3):
        store.apply(session.pk, partial(transitions.mark_ready, seat=seat, seed="ab"))
    play(session, 1, {"hint": INSULT})
    return GameSession.objects.get(pk=session.pk)


def play(session, seat, move):
    prompt = store.load(session.pk).match.prompt_id(seat)
    store.apply(session.pk, partial(transitions.play, seat=seat, prompt=prompt, move=move))


def finish(session):
    play(session, 2, {"hint": "pie"})
    play(session, 0, {"pass": True})


def test_moderators_get_the_text_and_the_reporter_never_does(client, moderator, anna, boris):
    session = table_of(boris, anna, guest())
    blocking.block(boris, anna.pk)
    client.force_login(boris)
    body = {"user": anna.pk, "session": session.pk, "reason": "abuse"}
    reply = client.post("/api/v1/reports/", body, "application/json")
    assert reply.json() == {"id": Report.objects.get().pk}
    assert "turnip" not in export.download(boris).text

    client.force_login(moderator)
    page = client.get(QUEUE).text
    assert ESCAPED in page
    assert "may be secret" in page


@pytest.mark.parametrize("role", ["player", "reporter"])
def test_a_moderator_with_a_stake_waits_for_the_end(client, moderator, anna, boris, role):
    session = table_of(moderator if role == "player" else guest(), anna, boris)
    reporter = boris if role == "player" else moderator
    report = reports.file(reporter, user=anna, session=session, reason="abuse")
    pages = (QUEUE, f"{QUEUE}{report.pk}/change/", f"{QUEUE}player/{anna.pk}/")
    assert not any("turnip" in client.get(page).text for page in pages)
    assert "hidden from you until it ends" in client.get(QUEUE).text
    finish(session)
    assert ESCAPED in client.get(QUEUE).text


def test_reporting_again_adds_what_is_new_and_loses_nothing(anna, boris):
    session = table_of(boris, anna, guest())
    first = reports.file(boris, user=anna, session=session, reason="abuse")
    finish(session)
    TypedText.objects.bulk_create(
        TypedText(session=session, seq=seq, user_id=anna.pk, text="filler") for seq in range(5, 300)
    )
    again = reports.file(boris, user=anna, session=session, reason="abuse")
    assert again == first
    lines = [(line["text"], line["reported"]) for line in Report.objects.get().typed_text]
    assert lines == [(INSULT, True), ("pie", False), *[("filler", True)] * MAX_LINES_OF_PLAYER]
    assert reports.file(boris, user=guest(), session=session, reason="spam").typed_text == []


def test_a_time_out_plays_a_listed_move_and_types_nothing(anna, boris):
    session = table_of(boris, anna, guest())
    after = store.apply(
        session.pk, lambda state, now: clock_transitions.expire_clock(state, now + 3600)
    )
    assert (after.step.cause, after.match.view(0).hints) == ("timeout", ["", INSULT, ""])
    assert [row.seq for row in TypedText.objects.all()] == [1]


def test_it_is_exported_and_deleted_with_its_author_but_stays_in_a_report(anna, boris):
    session = table_of(boris, anna, guest())
    finish(session)
    [own] = json.loads(export.download(anna).text)["typed_text"]
    assert (own["session"], own["seq"], own["text"]) == (session.pk, 1, INSULT)
    reports.file(boris, user=anna, session=session, reason="abuse")
    deletion.delete_account(anna)
    deletion.erase_account(anna.pk)
    assert not User.objects.filter(pk=anna.pk).exists()
    assert [row.text for row in TypedText.objects.all()] == ["pie"]
    session.delete()
    assert not TypedText.objects.exists()
    assert Report.objects.get().typed_text[0]["text"] == INSULT


def test_it_is_purged_with_old_chat_once_its_game_is_over(anna, boris):
    running, ended = table_of(boris, anna, guest()), table_of(boris, anna, guest())
    finish(ended)
    TypedText.objects.filter(seq=1).update(created_at=timezone.now() - timedelta(days=4000))
    [purge] = [each for each in purges.due() if each.rows.model is TypedText]
    assert purge.run(stop_at=0) == 1
    assert {*TypedText.objects.values_list("session", "seq")} == {(running.pk, 1), (ended.pk, 2)}


def test_what_an_external_server_says_was_typed_is_bounded_and_stored_once(anna, boris):
    session = seating.create_session(anna, game="clues", seats=3)
    steps = [{"seat": 0, "typed_text": "a\0\u202eb" + "c" * 2000}] * 1500
    steps += [{"seat": seat, "typed_text": "nobody's"} for seat in (None, 1, 99)]
    for _ in range(2):
        typed_text.keep_reported(session, session.seats.all(), Raw(json.dumps(steps)))
    assert TypedText.objects.count() == typed_text.MAX_REPORTED_MOVES
    assert TypedText.objects.get(seq=1500).text == "a  b" + "c" * 996
