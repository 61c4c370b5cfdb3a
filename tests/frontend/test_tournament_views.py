"""The forms and buttons of tournaments, without a browser."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from msgspec.structs import replace

import games.engine
from frontend.forms.tournament import TournamentForm
from frontend.views.tournaments import results
from gameservers.offers import built_in_offer
from lobby.tournaments import director, rounds
from lobby.tournaments.models import Format, Organisers, Tournament
from tests.support.tournaments import Event, browser, member, win

pytestmark = pytest.mark.django_db

NEW = {
    "name": "Thursday",
    "format": "swiss",
    "table_size": 2,
    "option_rounds": 1,
    "open_to": "both",
    "bot_level": "medium",
}


def page_of(event, user=None, query=""):
    return browser(user).get(f"/tournaments/{event.id}/{query}").text


def press(event, user, button, **fields):
    return browser(user).post(f"/tournaments/{event.id}/{button}/", fields, follow=True)


def test_a_name_is_all_that_an_organiser_must_type_and_a_double_click_sets_up_one():
    organiser = browser(member())
    form = organiser.get("/tournaments/new/connect_four/").context["form"]
    as_offered = {field.name: field.value() for field in form if field.value() is not None}

    for _ in range(2):
        organiser.post(
            "/tournaments/new/connect_four/", as_offered | {"name": "Thursday", "submission": "1"}
        )

    assert (Tournament.objects.get().name, Tournament.objects.get().format) == ("Thursday", "swiss")


def test_the_time_is_read_and_shown_in_each_viewers_zone():
    organiser = browser(member())
    day = timezone.now().date() + timedelta(days=7)
    organiser.cookies["parlour_time_zone"] = "Asia/Tokyo"
    organiser.post("/tournaments/new/connect_four/", NEW | {"starts_at": f"{day}T19:00"})

    tokyo = ZoneInfo("Asia/Tokyo")
    assert Tournament.objects.get().starts_at == datetime(
        day.year, day.month, day.day, 19, tzinfo=tokyo
    )
    assert "19:00" in organiser.get("/").text
    assert "10:00" in browser().get("/").text


@pytest.mark.parametrize(
    ("asked", "field"),
    [
        ({"name": " "}, "name"),
        ({"starts_at": "2020-01-01T19:00"}, "starts_at"),
        ({"starts_at": "Thursday"}, "starts_at"),
        ({"repeats_weekly": "on"}, "starts_at"),
        ({"rounds": 99}, "rounds"),
        ({"fill_to": 4, "rated": "on"}, "fill_to"),
    ],
)
def test_a_bad_setting_gets_a_message_beside_its_field(asked, field):
    reply = browser(member()).post("/tournaments/new/connect_four/", NEW | asked)

    assert list(reply.context["form"].errors) == [field]
    assert f'id="id_{field}_error"' in reply.text
    assert not Tournament.objects.exists()


def test_a_format_that_does_not_suit_the_size_of_table_is_refused_beside_its_field():
    organiser = browser(member())
    form = organiser.get("/tournaments/new/dice/").context["form"]
    as_offered = {field.name: field.value() for field in form if field.value() is not None}
    asked = {"name": "Dice", "format": "ladder", "table_size": 4}

    reply = organiser.post("/tournaments/new/dice/", as_offered | asked)

    assert list(reply.context["form"].errors) == ["format"]


def test_a_game_that_everyone_plays_together_is_not_offered():
    organiser = browser(member())

    assert "/new/hints/" not in organiser.get("/tournaments/new/").text
    assert organiser.get("/tournaments/new/hints/").status_code == 404


@pytest.mark.parametrize("slug", sorted(set(games.engine.all_games()) - {"hints"}))
def test_every_game_is_set_up_from_its_form_and_played_to_a_winner(slug):
    organiser, event = member(), Event(0)
    form = browser(organiser).get(f"/tournaments/new/{slug}/").context["form"]
    as_offered = {field.name: field.value() for field in form if field.value() is not None}
    browser(organiser).post(f"/tournaments/new/{slug}/", as_offered | {"name": "Cup", "rounds": 1})
    event.id, event.organiser = Tournament.objects.get(name="Cup").pk, organiser
    for _ in range(4):
        event.enter_pair() if event.row.in_pairs else event.enter()

    event.start().play_out()

    assert "podium-steps" in page_of(event)


def test_only_the_formats_that_suit_a_game_are_offered():
    for_four = replace(built_in_offer("dice"), min_seats=4)

    formats = [name for name, _label in TournamentForm(for_four, None).fields["format"].choices]

    assert formats == ["swiss", "knockout"]


def test_someone_who_may_not_organise_is_told_so():
    Organisers.objects.create(any_member=False)

    reply = browser(member()).post("/tournaments/new/connect_four/", NEW, follow=True)

    assert "the admin chooses who may" in reply.text
    assert not Tournament.objects.exists()


def test_a_visitor_enters_with_a_nickname_and_withdraws():
    event, visitor = Event(0), browser()

    assert (
        "You are in"
        in visitor.post(f"/tournaments/{event.id}/join/", {"name": "Newcomer"}, follow=True).text
    )
    assert (
        "Nobody has entered" in visitor.post(f"/tournaments/{event.id}/withdraw/", follow=True).text
    )


def test_an_unknown_partner_gets_a_message_and_a_known_one_is_asked():
    event, first, second = Event(0, game="spades"), member(), member()

    assert "no player of that name" in press(event, first, "join", partner="Nobody").text
    press(event, first, "join", partner=second.name)
    assert "asks you to be a partner" in page_of(event, second)
    assert "You are in" in press(event, second, "join", partner="").text


@pytest.mark.parametrize("format", Format.values)
def test_names_stay_text_in_every_state(format):
    event = Event(5, format, name="<i>Cup</i>")
    shown = [page_of(event, event.organiser)]
    event.start()
    shown += [page_of(event, event.players[0]), page_of(event, query="projector/")]
    event.play_out()
    shown += [page_of(event), browser().get("/tournaments/").text]

    assert all("&lt;i&gt;Cup" in html and "<i>Cup" not in html for html in shown)


def test_only_the_organiser_gets_and_can_use_the_organisers_buttons():
    event = Event(2)

    assert "Start now" not in page_of(event, event.players[0])
    assert "organiser can do that" in press(event, event.players[0], "start").text
    assert "organiser can do that" in press(event, event.players[0], "edit", name="Mine").text
    assert "logged out" in press(event, None, "cancel").text
    assert (event.row.status, event.row.name) == ("open", "Club night")


def test_a_correction_and_its_reason_are_shown_to_everyone():
    event = Event(2).start()
    first, second = event.seated(event.games[0])
    event.play_out()

    refused = press(event, event.organiser, "correct/1/1", place_0=2, place_1=1, reason="")
    press(event, event.organiser, "correct/1/1", place_0=2, place_1=1, reason="A slip of the mouse")

    assert list(refused.context["form"].errors) == ["reason"]
    assert "A slip of the mouse" in page_of(event)
    assert (event.entry_of(first).place, event.entry_of(second).place) == (2, 1)


def test_the_organiser_removes_a_player_and_renames_the_event():
    event = Event(3).start()
    entry = event.entry_of(event.players[0])

    press(event, event.organiser, f"entries/{entry.pk}/remove")
    press(event, event.organiser, "edit", name="Friday")

    assert "You have been removed" in page_of(event, event.players[0])
    assert event.row.name == "Friday"


def test_the_cross_table_has_each_result_from_both_sides():
    event = Event(4, "round_robin", double=True).start().play_out()

    rows = [cells for _line, cells in results.Results(event.row).cross_table]

    assert all(sorted(rows[a][b]) == [0, 1] for a in range(4) for b in range(4) if a != b)
    assert [rows[each][each] for each in range(4)] == [None] * 4


def test_a_long_list_has_pages_and_the_viewers_line_is_on_each(monkeypatch):
    monkeypatch.setattr(results, "ROWS_PER_PAGE", 2)
    event = Event(6).start()
    last = rounds.standings_of(event.row)[-1].entry

    shown = results.Results(event.row, last, page="nonsense", round_number="99")

    assert [line.side.is_own for line in shown.lines] == [False, False, True]
    assert shown.games[0].is_own


def test_a_ladder_is_played_from_its_page():
    ladder = Event(2, "ladder").start()
    top, bottom = ladder.players

    press(ladder, bottom, f"entries/{ladder.entry_of(top).pk}/challenge")
    assert "To be accepted by" in page_of(ladder, top)
    press(ladder, top, f"challenges/{ladder.row.challenges.get().pk}/accept")
    assert "Go to your table" in page_of(ladder, bottom)


def test_a_player_is_called_to_a_new_live_table_and_its_game_has_no_rematch():
    event = Event(2).start()
    player, session = browser(event.players[0]), event.games[0].session_id
    assert f'data-calling="{session}"' in player.get("/matchmaking/").text

    win(session)
    director.run_due()

    assert "data-calling" not in player.get("/matchmaking/").text
    assert "Back to the tournament" in player.get(f"/s/{session}/").text
    assert (
        player.post(f"/api/v1/sessions/{session}/rematch/", {}, "application/json").json()["code"]
        == "tournament_game"
    )
