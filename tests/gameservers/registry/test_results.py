import pytest

from gameservers import records
from gameservers.registry import api
from gameservers.signals import session_ended

SHOWN = {"public": {"view": {"stones": 1}, "events": []}}
RECORD = {"steps": [{"seat": 0, "move": 1, "cause": "move"}], "replay": [SHOWN, SHOWN]}


def ending(session):
    session.refresh_from_db()
    return session.status, session.outcome and session.outcome["ranks"]


def test_a_result_counts_once_and_only_from_the_sessions_own_server(make_outsider):
    server, other = make_outsider(), make_outsider()
    session, ended = server.seat_two(), []

    def note(session, **kwargs):
        ended.append(session.id)

    session_ended.connect(note)
    assert other.report(session).status_code == 404
    assert ending(session) == ("playing", None)
    assert server.report(session, record=RECORD).status_code == 200
    assert server.report(session, outcome={"ranks": [2, 1]}).status_code == 200
    session_ended.disconnect(note)

    assert ending(session) == ("finished", [1, 2])
    assert ended == [session.id]
    assert len(records.load(session.id).frames(None)) == 2


def test_an_impossible_result_is_refused(outsider):
    session = outsider.seat_two()
    for told in (
        *({"outcome": {"ranks": ranks}} for ranks in ([], [1], [1, 2, 3], [0, 1], [2, 2], "12")),
        *({"outcome": None}, {"outcome": {}}, {"status": "aborted"}, {"status": "playing"}),
    ):
        assert outsider.report(session, **told).status_code == 400, told
    assert outsider.report(session, status="aborted", outcome=None).status_code == 200
    assert ending(session) == ("aborted", None)


@pytest.mark.parametrize(
    ("record", "warns", "kept"),
    [
        (None, False, False),
        ("junk", True, False),
        (RECORD | {"replay": {"frames": []}}, True, True),
        (RECORD | {"replay": [SHOWN]}, True, True),
    ],
)
def test_a_missing_or_unreadable_record_does_not_cost_the_result(outsider, record, warns, kept):
    session = outsider.seat_two()

    assert bool(outsider.report(session, record=record).data["warning"]) == warns
    assert ending(session) == ("finished", [1, 2])
    assert bool(records.load(session.id)) == kept


def test_a_record_may_be_large_up_to_the_limit(outsider):
    session = outsider.seat_two()

    def record(size):
        return {"replay": [{"public": {"view": "x" * size, "events": []}}]}

    assert outsider.report(session, record=record(api.MAX_RESULT_BYTES)).status_code == 413
    fitting = record(api.MAX_RESULT_BYTES - 1000)
    assert outsider.report(session, record=fitting).data == {"warning": ""}
    assert len(records.load(session.id).replay) == 1
