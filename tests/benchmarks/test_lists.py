from itertools import count

import pytest
from django.db import connection

from benchmarks.speed.lists import Site, count_queries
from benchmarks.speed.members import Club
from gameservers.admin import listing
from lobby.tables.listing import sessions_of


def instructions(read):
    """SQLite's own count of its work, in hundreds, which no other load can change."""
    counter = count()
    connection.connection.set_progress_handler(lambda: next(counter) < 0, 100)
    try:
        read()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return next(counter)


def costs(site):
    return {
        label: (count_queries(read), instructions(read)) for label, read in site.readings().items()
    }


@pytest.mark.sqlite
def test_no_list_or_sweep_asks_or_reads_more_as_finished_sessions_pile_up(db, monkeypatch):
    monkeypatch.setattr(listing, "MAX_COUNTED", 100)
    monkeypatch.setattr("accounts.admin.users.UserAdmin.list_per_page", 10)
    monkeypatch.setattr("frontend.tabs.MAX_STORED_TABS", 100)
    site = Site()
    site.grow_to(110)
    few = costs(site)
    site.grow_to(600)

    for label, (queries, work) in costs(site).items():
        assert queries == few[label][0] <= 28, label
        assert work <= 1.2 * few[label][1] + 5, label


@pytest.mark.sqlite
def test_the_list_of_members_asks_no_more_in_a_larger_club_and_only_a_search_reads_more(db):
    club = Club()
    club.grow_to(400)
    few = costs(club)
    club.grow_to(2000)

    for label, (queries, work) in costs(club).items():
        assert queries == few[label][0], label
        assert work <= 1.2 * few[label][1] + 5 or label.startswith("Search"), label


def test_my_sessions_are_paged_without_a_gap_or_a_repeat(db, client):
    site = Site()
    site.grow_to(70)
    client.force_login(site.casual)

    first = client.get("/api/v1/sessions/?mine=true").json()
    second = client.get(first["next"]).json()

    listed = [session["id"] for session in first["results"] + second["results"]]
    assert listed == [session.id for session in sessions_of(site.casual)]
    assert len(set(listed)) == 62
    assert second["next"] is None
    assert client.get(first["next"].replace("mine=true", "mine=false")).status_code == 404
