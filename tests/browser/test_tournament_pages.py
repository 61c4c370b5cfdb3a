"""A club night in real browsers, and axe-core on each state that looks different."""

import re

from playwright.sync_api import expect

from tests.support.browser import pages
from tests.support.browser.audit import TOURNAMENT_ROUTES, Audit
from tests.support.browser.pages import button, showing
from tests.support.clients import unique_name
from tests.support.moderation import PASSWORD, make_moderator

TABLE = re.compile(r"/s/\w+/$")


def log_in(page, server, then):
    page.goto(f"{server.url}/account/login/?next={then}")
    page.locator("[name=name]").fill(make_moderator(server))
    page.locator("[name=password]").fill(PASSWORD)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_a_club_night_from_the_form_to_the_podium(server, new_page):
    organiser, friend, wall = new_page(), new_page(phone=True), new_page()
    log_in(organiser, server, then="/tournaments/")
    organiser.get_by_role("link", name="Set up a tournament").click()
    organiser.get_by_role("link", name="Connect Four").click()
    organiser.get_by_label("Name", exact=True).fill("Thursday")
    organiser.get_by_label("Round robin").check()
    organiser.get_by_text("More settings").click()
    organiser.get_by_label("Everyone meets twice").check()
    organiser.get_by_label("Break between rounds").select_option("600")
    button(organiser, "Create tournament").click()
    button(organiser, "Enter the tournament").click()
    expect(organiser.get_by_text("You are in.")).to_be_visible()
    link, name = organiser.url, unique_name()

    wall.goto(f"{link}projector/")
    friend.goto(link)
    friend.locator("[name=name]").fill(name)
    friend.keyboard.press("Enter")
    expect(friend.get_by_text("You are in.")).to_be_visible()
    expect(organiser.get_by_role("row", name=name)).to_be_visible()
    friend.goto(f"{server.url}/history/")

    for start in ("Start now", "Start the round now"):
        played = friend.url
        button(organiser, start).click()
        expect(friend).not_to_have_url(played)
        for page in (organiser, friend):
            expect(page).to_have_url(TABLE)
        pages.mark_ready(organiser, friend)
        pages.resign(organiser)
        showing(organiser).get_by_role("link", name="Back to the tournament").click()
        if start == "Start now":
            expect(wall.get_by_role("timer")).to_have_text(re.compile(r"(10|9):\d\d"))

    for page in (organiser, wall):
        expect(page.get_by_role("list", name="Podium").locator(".step-1")).to_contain_text(name)


def make_tournaments(server):
    """Return the ids of tournaments that are made in one go, since a shell is slow to start."""
    ids = server.shell("""
        from django.db import transaction
        from lobby.tournaments import challenges
        from tests.support.tournaments import Event
        with transaction.atomic():
            slow = {"turn_seconds": 86400}
            knockout, ladder = Event(5, "knockout", **slow).start(), Event(3, "ladder").start()
            knockout.play_round()
            top, second, _ = ladder.players
            challenges.challenge(ladder.id, second, ladder.entry_of(top).pk)
            league = Event(3, "round_robin", **slow).start().play_out()
            print(Event(0, game="spades").id, knockout.id, ladder.id, league.id)
    """)
    return ids.split()


def test_axe_finds_no_serious_fault_on_the_pages_of_tournaments(make_server, new_page):
    server = make_server()
    audit, phone = Audit(server.url), new_page(phone=True, reduced_motion="reduce")
    waiting, knockout, ladder, league = (f"/tournaments/{id}/" for id in make_tournaments(server))

    log_in(phone, server, then=waiting)
    audit.check(phone)
    audit.visit(phone, knockout, ladder, league, f"{league}projector/", "/tournaments/")
    audit.visit(phone, f"{knockout}edit/", f"{league}correct/1/1/", "/tournaments/new/dice/")

    assert audit.faults == []
    assert TOURNAMENT_ROUTES - audit.routes == set()
