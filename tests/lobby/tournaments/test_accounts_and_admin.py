"""Tournaments in profiles, the export, account deletion, clean-up and the admin."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from accounts.models import User
from lobby import purges
from lobby.players import deletion
from lobby.tournaments import corrections, listing, organising
from lobby.tournaments.models import Entrant, Organisers, Tournament
from tests.support.tournaments import Event, browser, member

pytestmark = pytest.mark.django_db


@pytest.fixture
def moderator():
    user = member()
    user.groups.add(Group.objects.get(name="Moderators"))
    return browser(user)


def act(moderator, model, action, row_id):
    asked = {"action": action, "_selected_action": row_id, "post": "yes"}
    return moderator.post(f"/admin/lobby/{model}/", asked, follow=True).text


def won_event():
    event = Event(2).start()
    winner = event.seated(event.games[0])[0]
    return event.play_out(), winner


def test_a_place_shows_on_the_profile_in_the_api_and_in_the_export():
    event, winner = won_event()

    assert "Place 1 of 2" in browser().get(f"/players/{winner.pk}/").text
    [place] = browser().get(f"/api/v1/players/{winner.pk}/places/").json()["results"]
    assert (place["tournament"], place["place"], place["field"]) == (event.id, 1, 2)
    [entry] = browser(winner).get("/api/v1/me/export/").json()["tournament_entries"]
    assert (entry["title"], entry["place"]) == ("Club night", 1)


def test_a_deleted_account_leaves_its_results_without_its_name(django_capture_on_commit_callbacks):
    event, winner = won_event()
    Entrant.objects.update(loadout="a deck")
    paths = [f"/tournaments/{event.id}/", f"/api/v1/tournaments/{event.id}/"]
    assert all(winner.name in browser().get(path).text for path in paths)

    with django_capture_on_commit_callbacks(execute=True):
        for user in (winner, event.organiser):
            deletion.delete_account(user)
            deletion.erase_account(user.pk)

    assert not any(winner.name in browser().get(path).text for path in paths)
    assert Entrant.objects.filter(name="[deleted]", loadout="", entry__place=1).exists()


def test_clean_up_spares_a_guest_who_has_entered_and_an_event_that_was_played():
    waiting, called_off, (played, _) = Event(1), Event(1), won_event()
    organising.cancel(called_off.id, called_off.organiser)
    long_ago = timezone.now() - timedelta(days=90)
    Tournament.objects.exclude(ended_at=None).update(ended_at=long_ago)
    User.objects.update(is_guest=True, last_seen=long_ago)

    stale = purges.stale_guests(timezone.now() - timedelta(days=30))

    assert called_off.players[0] in stale and waiting.players[0] not in stale
    assert list(listing.never_played()) == [called_off.row] != [played.row]


def test_a_moderator_removes_corrects_and_ends_in_the_admin(moderator):
    event = Event(4)
    act(moderator, "tournament", "start", event.id)
    event.pass_time(0)
    game = event.games[0]
    for model in ("entry", "pairing"):
        assert (
            event.players[0].name
            in moderator.get(f"/admin/lobby/{model}/?tournament={event.id}").text
        )

    places = {"place_0": 2, "place_1": 1, "reason": "Played over the board"}
    moderator.post(f"/admin/lobby/pairing/{game.pk}/change/", places)
    act(moderator, "entry", "remove", game.entries[0])
    act(moderator, "tournament", "finish", event.id)

    assert event.row.corrections.get().after == [2, 1]
    assert event.row.entries.get(pk=game.entries[0]).withdrawn == "removed"
    assert event.row.end_reason == "ended_early"
    assert "has ended" in act(moderator, "tournament", "finish", event.id)


def test_the_admin_gives_away_no_deck_and_only_an_admin_chooses_organisers(moderator):
    chosen, path = member(), f"/admin/lobby/organisers/{Organisers.ONLY}/change/"

    assert moderator.get("/admin/lobby/entry/?entrants__loadout__contains=a").status_code == 400
    assert moderator.post(path, {}).status_code == 403
    browser(member(is_staff=True, is_superuser=True)).post(path, {"chosen": chosen.pk})

    assert organising.may_organise(chosen) and not organising.may_organise(member())


def test_a_correction_shows_its_authors_new_name(django_capture_on_commit_callbacks):
    event = Event(2, rounds=1).start()
    corrections.correct(event.id, event.organiser, 1, 1, [2, 1], "Power cut")
    page = event.row.get_absolute_url()
    assert event.organiser.name in browser().get(page).text
    former, event.organiser.name = event.organiser.name, "Renamed"
    with django_capture_on_commit_callbacks(execute=True):
        event.organiser.save()
    assert former not in browser().get(page).text
