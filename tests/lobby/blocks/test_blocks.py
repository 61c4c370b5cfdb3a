import pytest
from rest_framework.test import APIClient

from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameSession
from lobby.blocks import blocking
from lobby.chat import messages
from lobby.classic import pairing
from lobby.matchmaking import rematch
from lobby.moderation.models import Report
from lobby.tables import seating

pytestmark = pytest.mark.django_db


@pytest.fixture
def people():
    return [User.objects.create_guest(name) for name in ("Anna", "Boris", "Clara")]


def client_of(user):
    client = APIClient()
    client.force_authenticate(user)
    return client


def test_a_block_is_listed_only_for_its_maker_and_can_be_undone(people):
    anna, boris, clara = people
    api = client_of(anna)
    for _ in range(2):
        assert api.post("/api/v1/blocks/", {"user": boris.pk}).status_code == 201
    [listed] = api.get("/api/v1/blocks/").json()["results"]
    assert listed["user"] == {"id": boris.pk, "name": "Boris", "is_bot": False}
    assert api.get(f"/api/v1/blocks/?user={clara.pk}").json()["results"] == []
    assert client_of(boris).get("/api/v1/blocks/").json()["results"] == []
    assert blocking.kept_apart_from(boris.pk) == {anna.pk}

    for user_id in (boris.pk, 10**30):
        assert api.delete(f"/api/v1/blocks/{user_id}/").status_code == 204
    assert not blocking.kept_apart_from(boris.pk)


def test_blocking_oneself_nobody_or_too_many_is_refused(people, monkeypatch, settings):
    monkeypatch.setattr(blocking, "MAX_BLOCKS_PER_USER", 1)
    api = client_of(people[0])
    ids = [10**9, 10**30, *(person.pk for person in people)]
    statuses = [api.post("/api/v1/blocks/", {"user": each}).status_code for each in ids]
    assert statuses == [404, 400, 400, 201, 409]
    settings.PARLOUR_RATE_LIMITS = False
    assert api.post("/api/v1/blocks/", {"user": ids[-1]}).status_code == 201


def test_a_block_hides_chat_from_its_maker_alone(people):
    anna, boris, clara = people
    blocking.block(anna, boris.pk)
    message = messages.say(None, boris, "Boo")
    assert messages.kept_from(message) == {anna.pk}
    assert [messages.messages(None, each).count() for each in (anna.pk, clara.pk, None)] == [
        0,
        1,
        1,
    ]


def test_neither_can_join_a_table_where_the_other_sits(people):
    anna, boris, clara = people
    blocking.block(anna, boris.pk)
    for first, second, code in ((anna, boris, "cannot_join"), (boris, anna, "blocked")):
        session = seating.create_session(clara, game="dice", seats=4)
        seating.join(session.id, first)
        reply = client_of(second).post(f"/api/v1/sessions/{session.id}/join/")
        assert (reply.status_code, reply.json()["code"]) == (403, code)


def test_a_block_looks_like_an_ordinary_no_to_a_rematch(people):
    anna, boris, _ = people
    session = seating.join(seating.create_session(anna, game="dice").id, boris)
    GameSession.objects.update(status="aborted", ended_at=session.created_at)
    rematch.answer(session.id, anna, True)
    blocking.block(anna, boris.pk)
    assert rematch.answer(session.id, boris, True) == ([1], [0], None)
    with pytest.raises(Refusal, match="You have blocked"):
        rematch.answer(session.id, anna, True)


def test_classic_clients_are_not_paired_across_a_block(people):
    anna, boris, clara = people
    blocking.block(anna, boris.pk)
    waiting = pairing.ask(anna, None)
    pairing.ask(boris, None)
    assert pairing.ask(anna, waiting.waiter_id).session_id is None
    pairing.ask(clara, None)
    assert pairing.ask(anna, waiting.waiter_id).session_id


def test_a_report_needs_a_reason_and_something_that_exists(people):
    anna, boris, _ = people
    message = messages.say(None, boris, "Buy gold")

    def report(**fields):
        return client_of(anna).post("/api/v1/reports/", {"reason": "spam", **fields}).status_code

    assert report() == report(user=anna.pk) == report(user=boris.pk, reason="ugly") == 400
    assert report(user=10**30) == report(message=0) == report(user=boris.pk, session="no") == 404
    assert report(message=message.pk, note="Again") == 201
    assert list(Report.objects.values_list("user", "message_text")) == [(boris.pk, "Buy gold")]
