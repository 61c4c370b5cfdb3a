import jwt
import pytest

from accounts.refusal import Refusal
from gameservers.models import GameServer, GameSession
from gameservers.registry import external_sessions, tickets
from gameservers.registry.api import views
from gameservers.sessions import records
from gameservers.signals import session_ended
from lobby.ratings.models import RatingChange
from lobby.tables import seating
from tests.support.rated import members, seated

SHOWN = {"public": {"view": {"stones": 1}, "events": []}}
RECORD = {"steps": [{"seat": 0, "move": 1, "cause": "move"}], "replay": [SHOWN, SHOWN]}


def ending(session):
    session.refresh_from_db()
    return session.status, session.outcome and session.outcome["ranks"]


def test_a_result_counts_once_and_only_from_the_sessions_own_server(make_outsider):
    server, other = make_outsider(), make_outsider()
    GameServer.objects.update(trusted=True)
    session = GameSession.objects.get(pk=seated(*members("Anna", "Boris"), server=server.id))
    ended = []

    def note(session, **kwargs):
        ended.append(session.id)

    session_ended.connect(note)
    assert other.report(session).status_code == 404
    assert ending(session) == ("playing", None)
    steps = [{"seat": seat, "move": 1, "cause": "move"} for seat in (0, 1)]
    assert server.report(session, record={"steps": steps, "replay": [SHOWN] * 3}).status_code == 200
    assert server.report(session, outcome={"ranks": [2, 1]}).status_code == 200
    session_ended.disconnect(note)

    assert ending(session) == ("finished", [1, 2])
    assert ended == [session.id]
    assert len(records.load(session.id).replay) == 3
    assert [change.after for change in RatingChange.objects.order_by("seat")] == [1579, 1421]


def test_a_server_may_write_an_empty_list_as_null(outsider):
    session = outsider.seat_two()
    assert outsider.beat(sessions=None).json()["end"] == []
    reply = outsider.report(session, record=RECORD | {"seeds": None, "draws": None})

    assert reply.json() == {"warning": ""}
    record = records.load(session.id)
    assert (record.seeds, record.draws, len(record.replay)) == ([], [], 2)


def test_a_rated_game_needs_trust_when_it_is_made_and_when_it_ends(outsider):
    players = members("Anna", "Boris")
    with pytest.raises(Refusal, match="does not count"):
        seated(*players, server=outsider.id)
    GameServer.objects.update(trusted=True)
    session = GameSession.objects.get(pk=seated(*players, server=outsider.id))
    ticket = tickets.issue(session, players[0], "lobby")
    assert jwt.decode(ticket, options={"verify_signature": False})["session"]["rated"]

    GameServer.objects.update(trusted=False)
    assert outsider.report(session).status_code == 200
    assert ending(session) == ("finished", [1, 2])
    assert not session.rated
    assert not RatingChange.objects.exists()


@pytest.mark.parametrize("told", [{}, {"status": "aborted", "outcome": None}])
def test_a_record_that_comes_after_the_lobby_ended_the_session_is_kept_once(outsider, told):
    GameServer.objects.update(trusted=True)
    session = GameSession.objects.get(pk=seated(*members("Anna", "Boris"), server=outsider.id))
    external_sessions.end_all(outsider.row)
    for seed in ("ab", "cd"):
        reply = outsider.report(session, **told, record=RECORD | {"server_seed": seed})
        assert reply.status_code == 200
    record = records.load(session.id)
    assert (record.server_seed, record.status) == ("ab", told.get("status", "finished"))
    assert ending(session) == ("expired", None)
    assert not RatingChange.objects.exists()


def test_a_waiting_room_takes_no_result_even_once_it_is_cancelled(outsider, owner):
    session = seating.create_session(owner, game="dice", server=outsider.id)
    assert outsider.report(session, record=RECORD).status_code == 404
    seating.cancel(session.id, owner)
    assert outsider.report(session, record=RECORD).status_code == 404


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

    assert bool(outsider.report(session, record=record).json()["warning"]) == warns
    assert ending(session) == ("finished", [1, 2])
    assert bool(records.load(session.id)) == kept


def test_a_record_may_be_large_up_to_the_limit(outsider):
    session = outsider.seat_two()

    def record(size):
        return {"replay": [{"public": {"view": "x" * size, "events": []}}]}

    assert outsider.report(session, record=record(views.MAX_RESULT_BYTES)).status_code == 413
    fitting = record(views.MAX_RESULT_BYTES - 1000)
    assert outsider.report(session, record=fitting).json() == {"warning": ""}
    assert len(records.load(session.id).replay) == 1
