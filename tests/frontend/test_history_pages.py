import json
import re
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from msgspec import Raw
from msgspec.structs import replace

from accounts.models import User
from gameservers.models import GameSession, Record, Seat
from gameservers.sessions import records, store, transitions
from gameservers.sessions.steps import Shown
from lobby.history import past_games
from lobby.tables import seating

pytestmark = pytest.mark.django_db


@pytest.fixture
def anna(client):
    user = User.objects.create_guest("Anna")
    client.force_login(user)
    return user


def stored(user, ranks=(1, 2), game="dice", **fields):
    fields = {"status": "finished", "ended_at": timezone.now(), **fields}
    outcome = ranks and {"ranks": ranks, "reason": "points"}
    session = GameSession.objects.create(game=game, turn_seconds=60, outcome=outcome, **fields)
    Seat.objects.create(session=session, index=0, user_id=user.pk, name=user.name)
    Seat.objects.create(session=session, index=1, name="<b>Bot</b>", bot="easy")
    return session.id


def begun(user):
    session = seating.create_session(user, game="dice", bots=["easy"])
    store.apply(session.id, partial(transitions.mark_ready, seat=0, seed="ab"))
    return session.id


def resigned(user):
    session_id = begun(user)
    store.apply(session_id, partial(transitions.forfeit, seat=0, reason="resigned"))
    return session_id


def listed(response):
    return re.findall(r'href="/s/(\w+)/replay/"', response.text)


def follow(client, response, rel):
    link = re.search(rf'rel="{rel}" href="([^"]+)"', response.text)
    return link and client.get(f"/history/{link[1].replace('&amp;', '&')}")


def test_history_words_each_result_and_lists_only_my_games_that_began_and_ended(client, anna):
    mine = [stored(anna, ranks) for ranks in ((1, 2), (2, 1), (1, 1))]
    mine.append(stored(anna, None, status="aborted", end_reason="abandoned"))
    stored(anna, None, status="aborted", end_reason="not_ready")
    stored(anna, None, status="playing", ended_at=None)
    stored(User.objects.create_guest("Boris"))

    page = client.get("/history/")

    assert listed(page) == mine[::-1]
    assert re.findall(r"(Won|Lost|Drawn|No result)<", page.text) == [
        "No result",
        "Drawn",
        "Lost",
        "Won",
    ]
    assert "<b>Bot</b>" not in page.text


def test_an_expired_game_is_in_history_but_not_a_table_that_never_filled(client, anna):
    played, unfilled = begun(anna), seating.create_session(anna, game="dice").id
    for session_id, reason in ((played, "overdue"), (unfilled, "unfilled")):
        store.apply(session_id, partial(transitions.end, status="expired", reason=reason))

    page = client.get("/history/")

    assert listed(page) == [played]
    assert "Expired<" in page.text


def test_paging_keeps_the_filter_and_skips_nothing_while_new_games_end(client, anna):
    games = [stored(anna, game=game) for game in ("dice", "connect_four") * 45]
    first = client.get("/history/?game=dice")
    stored(anna)
    second = follow(client, first, "next")
    third = follow(client, second, "next")

    assert listed(first) + listed(second) + listed(third) == games[::2][::-1]
    assert follow(client, first, "prev") is follow(client, third, "next") is None
    assert listed(follow(client, third, "prev")) == listed(second)


def test_a_full_page_takes_as_many_queries_as_one_game_and_counts_nothing(client, anna):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get("/history/")
        return [query["sql"] for query in captured]

    stored(anna)
    queries()
    for_one = queries()
    for _ in range(past_games.PAGE_SIZE):
        stored(anna)

    assert len(queries()) == len(for_one)
    assert not any("COUNT(" in sql or "OFFSET" in sql for sql in for_one)


def test_an_empty_history_says_what_to_do_next(client):
    page = client.get("/history/").text
    assert "Start a game" in page
    assert "Log in to see yours" in page


@pytest.mark.parametrize("query", ["game=%00", "before=x", "after=-1", f"before={'9' * 30}"])
def test_a_mangled_history_address_is_not_found(client, anna, query):
    assert client.get(f"/history/?{query}").status_code == 404


def test_nothing_of_a_running_game_can_be_replayed_or_downloaded(client, anna):
    session_id = begun(anna)
    reply = client.get(f"/api/v1/sessions/{session_id}/replay/?seat=1")

    assert (reply.status_code, reply.json()["code"]) == (409, "not_ended")
    assert client.get(f"/s/{session_id}/replay/").status_code == 409
    assert client.get(f"/s/{session_id}/record.json").status_code == 409


def test_a_game_that_never_began_has_no_replay_but_an_aborted_one_has(client, anna):
    never, aborted = seating.create_session(anna, game="dice").id, begun(anna)
    seating.cancel(never, anna)
    store.apply(aborted, partial(transitions.end, reason="abandoned"))

    assert client.get(f"/api/v1/sessions/{never}/replay/").json()["code"] == "no_replay"
    replay = client.get(f"/api/v1/sessions/{aborted}/replay/").json()
    assert (replay["status"], replay["end_reason"]) == ("aborted", "abandoned")
    assert [frame["outcome"] for frame in replay["frames"]] == [None]


def test_the_downloaded_file_is_the_published_record(client, anna):
    session_id = resigned(anna)
    file = client.get(f"/s/{session_id}/record.json")

    assert file["Content-Disposition"] == f'attachment; filename="parlour-dice-{session_id}.json"'
    assert json.loads(file.content) == client.get(f"/api/v1/sessions/{session_id}/record/").json()


def test_each_side_of_a_game_whose_rules_are_gone_is_replayed_as_stored(client, anna):
    session_id = resigned(anna)
    record = records.load(session_id)
    hands = {seat: Shown(Raw(b'{"card":%d}' % seat), []) for seat in (0, 1)}
    step = records.ReplayStep(Shown(Raw(b'{"card":null}'), []), hands)
    Record.objects.all().delete()
    records.save(replace(record, game="gone", replay=[step, step]))
    GameSession.objects.update(game="gone")
    url = f"/api/v1/sessions/{session_id}/replay/"

    for query, card in (("", None), ("?seat=0", 0), ("?seat=1", 1)):
        frames = client.get(url + query).json()["frames"]
        assert [frame["view"] for frame in frames] == [{"card": card}] * 2
        assert [frame["outcome"] and frame["outcome"]["ranks"] for frame in frames] == [
            None,
            [2, 1],
        ]
    for seat in ("2", "-1", "x", ""):
        assert "seat" in client.get(url, {"seat": seat}).json()["fields"]
    page = client.get(f"/s/{session_id}/replay/").text
    assert "Whose side to see" in page
    assert '/games/engine/board/"' in page
    assert listed(client.get("/history/")) == [session_id]
