from functools import partial

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.engine import Match
from gameservers.models import GameSession, Seat
from gameservers.sessions import store, transitions
from tests.support.stored import begun, move, waiting

pytestmark = pytest.mark.django_db
LIST = "/admin/gameservers/gamesession/"


@pytest.fixture
def staff(client):
    client.force_login(User.objects.create_superuser("Keeper"))
    return client


def test_staff_see_no_secret_of_a_running_game(staff):
    state = move(session_id := begun("skirmish"))
    pages = ["", f"{session_id}/change/", f"{session_id}/delete/", f"{session_id}/end/"]
    for path in pages:
        page = staff.get(LIST + path).text
        assert state.terms.players[0].name in page
        assert state.terms.server_seed.hex() not in page
        assert state.terms.loadouts[0].splitlines()[-1] not in page
    log = staff.get(LIST + pages[1]).context["log"]["rows"]
    assert state.step.private
    assert log[0]["events"] == [bytes(event).decode() for event in state.step.public.events]
    for lookup in ("server_seed__gt=a", "snapshot__contains=a", "seats__loadout__contains=a"):
        assert staff.get(f"{LIST}?{lookup}").status_code == 400


def test_the_list_is_filtered_and_searched_in_a_fixed_number_of_queries(staff):
    dice, four = waiting(), begun("connect_four")
    seat = Seat.objects.get(session=four, index=1)

    def found(query):
        return {session.pk for session in staff.get(f"{LIST}?{query}").context["cl"].result_list}

    assert found("status=open") == found("game=dice") == found(f"q={dice}") == {dice}
    assert found(f"q={seat.name.lower()}") == found(f"player={seat.user_id}") == {four}
    assert found("on=built-in&age=hour") == {dice, four}
    assert found("age=over-day") == found("attention=failed") == set()
    assert found("status=%00") == found("game=%00") == found("on=%00") == set()
    with CaptureQueriesContext(connection) as few:
        found("")
    queries = len(few)
    more = {waiting() for _ in range(5)}
    with CaptureQueriesContext(connection) as many:
        assert found("") > more
    assert len(many) == queries


def test_staff_end_forfeit_and_delete_and_each_is_logged_once(staff):
    ended, forfeited, deleted = begun(), begun(), begun()
    for _ in range(2):
        staff.post(f"{LIST}{ended}/end/")
        staff.post(f"{LIST}{forfeited}/forfeit/0/")
    staff.post(f"{LIST}{deleted}/delete/", {"post": "yes"})
    statuses = dict(GameSession.objects.values_list("pk", "status"))
    assert statuses == {ended: "aborted", forfeited: "finished"}
    assert LogEntry.objects.count() == 3
    assert "Forfeited" in staff.get(f"{LIST}{forfeited}/change/").text


def test_a_failed_session_resumes_only_once_its_rules_are_mended(staff, monkeypatch):
    session_id = begun()
    store.apply(session_id, partial(transitions.set_aside, error=ValueError()))
    assert session_id in staff.get(f"{LIST}?attention=failed").text
    with monkeypatch.context() as broken:
        broken.setattr(Match, "restore", None)
        assert "still fail" in staff.post(f"{LIST}{session_id}/resume/", follow=True).text
    staff.post(f"{LIST}{session_id}/resume/")
    assert move(session_id).seq == 1


def test_staff_who_may_only_look_see_only_their_figures_and_change_nothing(client):
    looker = User.objects.create_user("Looker", is_staff=True)
    looker.user_permissions.add(Permission.objects.get(codename="view_gamesession"))
    client.force_login(looker)
    session_id = begun()
    front = client.get("/admin/").text
    assert "<strong>1</strong> Games in play" in front
    assert "Open reports" not in front
    for path in ("end/", "resume/", "forfeit/0/", "delete/", "change/"):
        assert client.post(f"{LIST}{session_id}/{path}").status_code == 403
    for path in ("clean-up/", "online/"):
        assert client.post(LIST + path).status_code == 403
