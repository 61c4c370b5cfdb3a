import pytest
from rest_framework.test import APIClient

from accounts.models import Token, User
from gameservers.models import GameServer

STONES = {"type": "counter", "field": "stones", "label": "Stones"}
NIM = {
    "slug": "nim",
    "title": "Nim",
    "seats": 2,
    "options_schema": {"properties": {"stones": {"type": "integer", "maximum": 50, "default": 15}}},
}


def api_of(user):
    return APIClient(headers={"Authorization": f"Bearer {Token.objects.issue(user)}"})


def make_key(user):
    return api_of(user).post("/api/v1/server-keys/", {"name": "Attic"})


def status_of(session):
    session.refresh_from_db()
    return session.status


def test_a_member_gets_a_limited_number_of_keys_which_are_stored_hashed(owner, settings):
    settings.PARLOUR_SERVER_KEYS_PER_USER = 1
    made, guest = make_key(owner), User.objects.create_guest("Anna")

    assert made.status_code == 201
    assert made.json()["key"] not in str(GameServer.objects.values())
    assert make_key(guest).status_code == 403
    assert make_key(owner).json()["code"] == "too_many_keys"
    assert api_of(guest).delete(f"/api/v1/server-keys/{made.json()['id']}/").status_code == 404
    assert api_of(owner).delete(f"/api/v1/server-keys/{made.json()['id']}/").status_code == 204
    assert make_key(owner).status_code == 201


def test_a_key_is_no_token_and_a_token_is_no_key(outsider, owner):
    assert outsider.api.post("/api/v1/server-keys/", {"name": "More"}).status_code == 401
    assert api_of(owner).get("/api/v1/servers/").status_code == 200
    for outsider.api in (api_of(owner), APIClient()):
        assert outsider.register().status_code == outsider.beat().status_code == 401


@pytest.mark.parametrize("seats", [2, [2, 2], {"min": 2, "max": 2}])
def test_a_server_registers_again_under_its_id_with_a_game_of_its_own(outsider, client, seats):
    games = [{"slug": "dice", "options": {"target": 200}}, NIM | {"seats": seats}]
    reply = outsider.register(games=games, url=outsider.url + "/")

    assert reply.status_code == 200
    assert (reply.json()["id"], reply.json()["heartbeat_seconds"]) == (outsider.id, 10)
    [shown] = client.get("/api/v1/servers/").json()["results"]
    assert (shown["owner"], shown["url"], shown["capacity"]) == ("Owner", outsider.url, 10)
    dice, nim = shown["games"]
    assert dice["options"] == {"target": 200}
    assert (nim["title"], nim["seats"]) == ("Nim", {"min": 2, "max": 2})


@pytest.mark.parametrize(
    ("layout", "named"),
    [
        ([], "Expected `object`"),
        ({}, "`parts`"),
        ({"parts": [{"type": "iframe"}]}, "`layout.parts[0].type`"),
        ({"parts": [STONES, {"type": "counter", "field": "a"}]}, "`label` - at `layout.parts[1]`"),
        ({"parts": [STONES | {"style": "color: red"}]}, "`style`"),
        ({"parts": [STONES | {"field": "a/b"}]}, "`layout.parts[0].field`"),
        ({"parts": [STONES | {"label": "x" * 61}]}, "`layout.parts[0].label`"),
        ({"parts": [STONES], "help": ["a\x00"]}, "`layout.help[0]`"),
        ({"parts": [STONES], "help": ["x" * 1500] * 64}, "64 KiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_layout_is_refused_naming_the_field(outsider, layout, named):
    reply = outsider.register(games=[NIM | {"layout": layout}])
    assert reply.status_code == 400
    assert named in str(reply.json()["fields"]["games"])
    assert outsider.register(games=[NIM | {"layout": {"parts": [STONES]}}]).status_code == 200


def test_a_malformed_registration_is_refused_by_field_and_changes_nothing(outsider):
    bad = {
        "name": ["", "x" * 61, "a\x07", "\u202eabc", "\u200b", None],
        "capacity": [-1, 10**20, "many"],
        "games": [
            *([], "dice", [{"slug": "a b"}], [{"slug": "dice"}] * 2, [{"slug": "nim"}]),
            *([{"slug": "dice", "options": fixed}] for fixed in ({"target": 1}, {"cheat": 1})),
            *([NIM | {"seats": seats}] for seats in (0, [3, 2], 1000, True)),
            [NIM | {"options": {"stones": 51}}],
            [NIM | {"options_schema": {"properties": {"a": {"$ref": "#/b"}}}}],
        ],
    }
    for field, values in bad.items():
        for value in values:
            assert list(outsider.register(**{field: value}).json()["fields"]) == [field], value
    for body in ("{", "[]", '{"name": "\\ud800"}', '{"games": NaN}', '{"a":' + "[" * 100_000):
        reply = outsider.api.post("/api/v1/servers/", body, content_type="application/json")
        assert reply.status_code == 400
    assert outsider.register(name="x" * 600_000).status_code == 413
    assert (outsider.row.name, outsider.row.games) == ("Attic", [{"slug": "dice"}])


def test_a_dead_server_leaves_the_list_on_time_with_no_clean_up(outsider, listed):
    outsider.fall_silent(30)
    assert listed() == [outsider.id]
    outsider.fall_silent(5)
    assert listed() == []


def test_a_server_may_miss_a_heartbeat_and_after_five_returns_with_its_sessions(outsider, listed):
    session = outsider.seat_two()
    outsider.fall_silent(20)
    assert listed() == [outsider.id]
    outsider.fall_silent(40)
    assert listed() == []

    assert outsider.beat(sessions=[session.id]).json()["end"] == []
    assert listed() == [outsider.id]
    assert status_of(session) == "playing"


def test_two_servers_share_a_host_and_neither_can_touch_the_other(make_outsider, listed):
    first, second = make_outsider(), make_outsider()

    assert second.register(url=first.url).json()["code"] == "wrong_proof"
    assert second.beat(url=first.url).json()["code"] == "wrong_proof"
    own_id, second.id = second.id, first.id
    assert second.beat(name="Mine").status_code == second.deregister().status_code == 403
    assert listed() == [first.id, own_id]
    assert (first.row.name, first.row.last_error) == ("Attic", "")


def test_an_address_passes_to_the_key_that_now_answers_there(make_outsider, listed):
    old, new = make_outsider(), make_outsider()
    old.answer = new.answer

    assert new.beat(url=old.url).status_code == 200
    assert listed() == [new.id]
    assert old.beat().json()["code"] == "not_registered"


def test_a_heartbeat_changes_settings_without_another_address_check(outsider):
    outsider.beat(players=3, name="Cellar", capacity=4, games=[NIM], url=outsider.url + "/")
    row = outsider.row
    assert (row.players, row.name, row.capacity, row.games[0]["slug"]) == (3, "Cellar", 4, "nim")
    assert len(outsider.asked) == 1


def test_a_heartbeat_names_its_own_banned_players_and_the_sessions_to_end(make_outsider):
    server, other = make_outsider(), make_outsider()
    own, elsewhere = server.seat_two(), other.seat_two()
    users = [seat.user_id for seat in own.seats.all()]
    assert server.beat().json()["banned"] == []
    User.objects.filter(pk__in=[users[0], elsewhere.creator_id]).update(is_active=False)
    User.objects.filter(pk=users[1]).delete()

    orders = server.beat(sessions=[own.id, elsewhere.id]).json()
    assert (orders["banned"], orders["end"]) == (users, [elsewhere.id])
    elsewhere.refresh_from_db()
    assert not elsewhere.was_reported


def test_a_restart_keeps_the_sessions_and_a_late_heartbeat_does_not_list(outsider, listed):
    session = outsider.seat_two()

    assert outsider.deregister().status_code == 204
    assert outsider.beat().json()["code"] == "not_registered"
    assert listed() == []
    assert outsider.register().status_code == 200
    assert listed() == [outsider.id]
    assert status_of(session) == "playing"


def test_with_registration_off_games_finish_and_nothing_is_listed(
    outsider, owner, listed, settings
):
    session = outsider.seat_two()
    settings.PARLOUR_SERVER_REGISTRATION = False

    assert (
        make_key(owner).json()["code"] == outsider.register().json()["code"] == "registration_off"
    )
    assert not outsider.beat().json()["listed"]
    assert listed() == []
    assert outsider.report(session).status_code == 200
