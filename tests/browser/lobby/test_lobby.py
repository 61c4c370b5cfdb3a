from playwright.sync_api import expect

from tests.support.browser import pages
from tests.support.browser.pages import button
from tests.support.clients import Guest, unique_name

REFRESH = """follower => new Promise((done) => {
  follower.addEventListener("htmx:afterRequest", () => done());
  follower.dispatchEvent(new Event("changed"));
})"""


def test_the_public_list_follows_a_table_from_opening_to_its_end(server, new_page):
    page = new_page()
    page.goto(server.url)
    host = Guest(server)
    private, public = host.create(), host.create(public=True)
    row = page.locator(f"[data-session='{public}']")
    expect(row).to_contain_text(host.name)
    expect(button(row, "Join")).to_be_visible()
    assert private not in page.content()

    Guest(server).join(public)
    expect(row.get_by_role("link", name="Watch")).to_be_visible()
    socket = host.connect(public)
    socket.send("resign")
    expect(row).to_have_count(0)
    socket.close()

    another = host.create(public=True)
    button(page.locator(f"[data-session='{another}']"), "Join").click()
    expect(page.get_by_label("Nickname")).to_be_focused()


def test_the_last_seat_is_kept_when_news_of_it_outruns_the_answer(server, new_page):
    page = new_page()
    session = Guest(server).create()

    def answer_late(route):
        answer = route.fetch(max_redirects=0)
        page.wait_for_timeout(1000)
        route.fulfill(response=answer)

    page.route("**/join/", answer_late)
    pages.accept_invitation(page, f"{server.url}/s/{session}/", unique_name())
    expect(button(page, "I’m ready")).to_be_visible()


def test_the_creator_runs_the_waiting_room(server, new_page):
    host, friend = new_page(), new_page(phone=True)
    name = unique_name()
    link = pages.open_table(host, server.url, unique_name(), seats=4)
    pages.accept_invitation(friend, link, name)
    expect(host.locator(".seats")).to_contain_text(name)
    expect(button(friend, "Cancel table")).to_have_count(0)

    button(host, "Easy").click()
    expect(friend.locator(".seats li", has_text="Ada.bot")).to_contain_text("Easy")
    pages.wait_for_answer(host)
    remove = button(host, f"Remove {name}").element_handle()
    # A refresh that brings no news leaves each control in its place.
    host.locator("[data-follow^='session:']").evaluate(REFRESH)
    remove.click()
    pages.confirm(host)
    expect(friend.get_by_role("heading", name="You were removed")).to_be_visible()
    pages.wait_for_answer(host)
    button(host, "Start with 2 players").click()
    expect(host.locator(".table-board .badge")).to_have_count(2)
    expect(friend.get_by_role("link", name="Watch")).to_be_visible()

    friend.goto(pages.open_table(host, server.url, seats=3))
    button(friend, "Take a seat").click()
    expect(pages.showing(host).locator(".seats")).to_contain_text(name)
    button(host, "Cancel table").click()
    pages.confirm(host)
    expect(friend.get_by_text("The game was called off before it began.")).to_be_visible()


def test_a_games_page_opens_in_the_lobbys_tab_and_follows_its_own_open_tables(server, new_page):
    page, host = new_page(phone=True), Guest(server)
    page.goto(server.url)
    page.evaluate("window.isSameDocument = true")
    tile = page.locator(".game", has=page.locator("#game-connect_four"))
    tile.tap(position={"x": 30, "y": 30})
    expect(page.get_by_role("heading", name="Open tables")).to_be_visible()
    assert page.evaluate("window.isSameDocument")

    other, own = (host.create(game, public=True) for game in ("dice", "connect_four"))
    row = page.locator(f"[data-session='{own}']")
    expect(row).to_contain_text(host.name)
    expect(page.locator(f"[data-session='{other}']")).to_have_count(0)
    host.post(f"sessions/{own}/bots/", level="easy").raise_for_status()
    expect(row).to_have_count(0)

    page.go_back()
    expect(page.locator(f"[data-session='{other}']")).to_be_visible()
    host.post(f"sessions/{other}/bots/", level="easy").raise_for_status()
    expect(page.locator(f"[data-session='{other}']")).to_contain_text("In play")
