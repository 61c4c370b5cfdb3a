import base64
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import Guest, Visitor, http


def refusal(response):
    assert response.json()["message"]
    return response.status_code, response.json()["code"]


def test_a_new_session_has_its_creator_first_bots_last_and_every_default(server):
    anna = Guest(server)
    reply = anna.post("sessions/", game="dice", seats=4, bots=["easy", "hard"], options={"dice": 7})

    assert reply.status_code == 201
    session = reply.json()
    assert session == Visitor(server).session(session["id"])
    assert (session["status"], session["server"], session["outcome"]) == ("open", None, None)
    assert session["options"] == {"target": 1000, "dice": 7, "hot_dice": True, "last_round": False}
    assert (session["turn_seconds"], session["public"]) == (60, False)
    seats = [(seat["user"], seat["bot"]) for seat in session["seats"]]
    assert seats == [(anna.id, None), (None, None), (None, "easy"), (None, "hard")]
    assert refusal(anna.post(f"sessions/{session['id']}/connect/")) == (409, "not_started")


def test_a_query_with_too_many_parameters_is_refused_like_any_other_request(server):
    assert refusal(Visitor(server).get("sessions/?" + "a=1&" * 1001)) == (413, "too_large")


def test_null_stands_for_no_bots_and_for_no_body(server):
    session = Guest(server).create(bots=None)
    reply = http.post(
        f"{server.url}/api/v1/sessions/{session}/join/",
        content="null",
        headers={
            "Authorization": f"Bearer {Guest(server).token}",
            "Content-Type": "application/json",
        },
    )
    assert reply.json()["status"] == "playing"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("game", "chess"),
        ("game", None),
        ("seats", 1),
        ("seats", 10**30),
        ("options", {"target": 49}),
        ("options", {"target": True}),
        ("options", {"colour": "red"}),
        ("options", []),
        ("turn_seconds", 4),
        ("turn_seconds", 1_209_601),
        ("bots", ["easy", "easy"]),
        ("bots", ["genius"]),
        ("loadout", "\0"),
        ("loadout", "x" * 8001),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_bad_terms_are_refused_by_field_and_create_nothing(server, field, value):
    anna = Guest(server)
    reply = anna.post("sessions/", **{"game": "dice", field: value})

    assert refusal(reply) == (400, "invalid")
    assert [*reply.json()["fields"]] == [field]
    assert anna.get("sessions/?mine=true").json() == {"results": [], "next": None}


@pytest.mark.parametrize(
    "body", ["{", "[]", '"x"', "[" * 5000, '{"game": "dice", "options": {"\\ud800": 1}}'], ids=len
)
def test_a_body_that_makes_no_sense_gets_an_error_in_the_usual_shape(server, body):
    headers = {**Guest(server).headers, "Content-Type": "application/json"}
    reply = http.post(f"{server.url}/api/v1/sessions/", content=body, headers=headers)
    assert refusal(reply)[0] == 400


def test_what_does_not_exist_or_needs_a_login_says_so(server):
    visitor = Visitor(server)
    for path in ("sessions/abcdefghijkmnpqr/", "sessions/%00/", "sessions", "nothing/"):
        assert refusal(visitor.get(path)) == (404, "not_found")
    assert refusal(visitor.post("sessions/", game="dice")) == (401, "not_authenticated")
    assert refusal(visitor.get("sessions/?mine=true")) == (401, "not_authenticated")


def test_only_public_sessions_are_listed_and_the_list_is_paged(server):
    anna = Guest(server)
    private = anna.create()
    public = [anna.create(public=True) for _ in range(51)]

    def listed(player, path):
        page = player.get(path).json()
        rest = listed(player, page["next"].partition("/api/v1/")[2]) if page["next"] else []
        assert len(page["results"]) <= 50
        return [session["id"] for session in page["results"]] + rest

    assert set(listed(Visitor(server), "sessions/")) & {private, *public} == set(public)
    assert listed(anna, "sessions/?mine=true") == [*reversed(public), private]
    for session_id in public:
        anna.post(f"sessions/{session_id}/cancel/")
    assert not set(listed(anna, "sessions/")) & set(public)


def test_of_twenty_who_accept_at_once_one_gets_the_last_seat_and_the_rest_can_watch(server):
    session_id = Guest(server).create()
    guests = [Guest(server) for _ in range(20)]
    with ThreadPoolExecutor(20) as pool:
        replies = list(pool.map(lambda guest: guest.join(session_id), guests))

    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 19
    for guest, reply in zip(guests, replies, strict=True):
        seat = guest.connect(session_id).welcome["seat"]
        assert seat == 1 if reply.is_success else (seat, reply.json()["code"]) == (None, "full")


def test_joining_twice_takes_one_seat(server):
    session_id, ben = Guest(server).create(seats=3), Guest(server)
    assert ben.join(session_id).json() == ben.join(session_id).json()
    assert ben.session(session_id)["status"] == "open"


def test_someone_who_left_may_return_but_not_someone_who_was_removed(server):
    anna, ben = Guest(server), Guest(server)
    session_id = anna.create(seats=3)
    ben.join(session_id)
    assert ben.post(f"sessions/{session_id}/leave/").json()["seats"][1]["user"] is None
    assert ben.join(session_id).status_code == 200
    assert refusal(anna.post(f"sessions/{session_id}/remove/", seat=0)) == (400, "invalid")
    assert anna.post(f"sessions/{session_id}/remove/", seat=1).json()["seats"][1]["user"] is None
    assert refusal(ben.join(session_id)) == (403, "removed")


def test_only_the_creator_runs_the_waiting_room(server):
    anna, ben = Guest(server), Guest(server)
    session_id = anna.create(seats=3)
    ben.join(session_id)
    for action in ("bots", "remove", "start", "cancel"):
        assert refusal(ben.post(f"sessions/{session_id}/{action}/", seat=0)) == (403, "not_creator")


def test_the_creator_can_start_with_fewer_seats(server):
    anna = Guest(server)
    session_id = anna.create(seats=6)
    assert refusal(anna.post(f"sessions/{session_id}/start/")) == (409, "too_few")
    anna.post(f"sessions/{session_id}/bots/", level="easy")
    session = anna.post(f"sessions/{session_id}/start/").json()

    assert (session["status"], [s["bot"] for s in session["seats"]]) == ("playing", [None, "easy"])
    assert refusal(anna.post(f"sessions/{session_id}/cancel/")) == (409, "not_open")
    socket = anna.connect(session_id)
    socket.send("ready", seed="")
    assert len(socket.reach(0)["view"]["scores"]) == 2


def test_a_cancelled_session_seats_nobody_and_reveals_its_seed(server):
    anna = Guest(server)
    session_id = anna.create()
    assert anna.post(f"sessions/{session_id}/cancel/").json()["status"] == "aborted"
    assert refusal(Guest(server).join(session_id)) == (409, "ended")
    assert len(anna.record(session_id)["server_seed"]) == 64


def test_games_are_listed_with_their_seats_and_options(server):
    dice = Visitor(server).get("games/").json()["results"][0]
    assert (dice["slug"], dice["title"], dice["seats"]) == ("dice", "Dice", {"min": 2, "max": 8})
    assert dice["options_schema"]["properties"]["target"]["maximum"] == 100_000


@pytest.mark.parametrize("position", ["7", "9999-12-31T23:59:59-14:00"])
def test_a_made_up_cursor_is_no_server_error(client, db, position):
    cursor = base64.b64encode(f"p={position}".encode()).decode()
    assert client.get("/api/v1/sessions/", {"cursor": cursor}).status_code in (200, 404)
