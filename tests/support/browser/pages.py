"""What a visitor does on the site's pages, by real clicks."""

import time

from playwright.sync_api import expect

from tests.support.browser.dice import faces_on_offer, take_turn_if_mine
from tests.support.clients import Guest, Visitor, unique_name
from tests.support.cookies import CookieUser

GAME_SECONDS = 120


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def showing(page):
    """The pane of the tab that is showing. The others stay in the document, hidden."""
    return page.locator(".pane:not([hidden])")


def status(page):
    """The table's headline, such as "Your turn"."""
    return showing(page).locator(".table-status")


def log_lines(page):
    """The game log, newest first."""
    return page.locator(".table-log:visible li").all_text_contents()


def wait_for_answer(page):
    """News of a form's effect may outrun its answer, and until then the tab takes no other."""
    expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")


def to_lobby(page):
    """By its tab. The table stays in view until the lobby's pane has been fetched."""
    tab = page.get_by_role("navigation", name="Tabs").get_by_role("link", name="Lobby")
    tab.click()
    expect(tab).to_have_attribute("aria-current", "page")


def open_table(page, site, name=None, game="dice", **fields):
    """Fill in the form for a new table, as a new guest if given a name. Returns its address.

    Fields go by their names in the form: `seats=3, visibility="public", option_target=1000`.
    """
    page.goto(f"{site}/play/{game}/")
    if name:
        page.locator("[name=name]").fill(name)
    if fields.keys() & {"turn_seconds", "bank_seconds"}:
        page.get_by_text("Clock details").click()
    for field, value in fields.items():
        control = page.locator(f"[name={field}]")
        match control.first.evaluate("control => control.type"):
            case "radio":
                page.locator(f"[name={field}][value='{value}']").check()
            case "checkbox":
                control.set_checked(value)
            case "select-one":
                control.select_option(str(value))
            case _:
                control.fill(str(value))
    button(page, "Create table").click()
    page.wait_for_url("**/s/*/")
    return page.url


def accept_invitation(page, link, name):
    """Become a guest and sit down, typing a nickname and nothing else."""
    page.goto(link)
    expect(page.locator("[name=name]")).to_be_focused()
    page.keyboard.type(name)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def mark_ready(*pages):
    for page in pages:
        button(page, "I’m ready").click()
    for page in pages:
        expect(showing(page).locator(".table-board")).to_be_visible()


def start_game(host, friend, site, friend_site=None, **fields):
    """Two new guests at a table where play has begun. Returns its address."""
    # On a busy machine, a game's usual clock could run out and play a move.
    fields.setdefault("turn_seconds", 300)
    link = open_table(host, site, unique_name("Host"), **fields)
    accept_invitation(friend, link.replace(site, friend_site or site), unique_name("Friend"))
    mark_ready(host, friend)
    return link


def play_until(done, *pages, take_turn=take_turn_if_mine):
    deadline = time.monotonic() + GAME_SECONDS
    while not done():
        assert time.monotonic() < deadline, [log_lines(page)[:5] for page in pages]
        if not any(take_turn(page) for page in pages):
            pages[0].wait_for_timeout(100)


def mover_and_waiter(one, other):
    """The two pages of a dice game, once one of them has dice to pick."""
    play_until(lambda: faces_on_offer(one) or faces_on_offer(other), one, take_turn=lambda _: False)
    return (one, other) if faces_on_offer(one) else (other, one)


def skip_animations(page):
    """Make a table draw each frame at once, as it does in a background tab.

    Not before its board shows, since a table that is out of sight does not get ready.
    """
    page.evaluate("""() => Object.defineProperty(document, "hidden", {
      get: () => [...document.querySelectorAll(".table-board")].some((board) => board.offsetParent),
    })""")


def stay_awake(page):
    """Stop the wall clock, by which a page that was starved concludes that it slept.

    It would then show the next frames as history, neither animated nor announced.
    """
    page.add_init_script("{ const now = Date.now(); Date.now = () => now; }")


def play_to_the_end(*pages, take_turn=take_turn_if_mine):
    def all_have_a_result():
        return all(showing(page).locator(".table-result").count() for page in pages)

    play_until(all_have_a_result, *pages, take_turn=take_turn)


def confirm(page):
    page.locator("dialog[open] [data-go-ahead]").click()


def resign(page):
    button(page, "Resign").click()
    button(page, "Yes, resign").click()


class PageUser(Visitor):
    """A new guest who is logged in at a page, and whom a test can also drive through the API."""

    def __init__(self, server, page):
        super().__init__(server)
        self.page, self.name = page, unique_name()
        page.goto(f"{server.url}/account/nickname/")
        page.locator("[name=name]").fill(self.name)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        cookies = {each["name"]: each["value"] for each in page.context.cookies()}
        token = CookieUser(server, cookies).post("me/tokens/", label="tests").json()["token"]
        self.headers = {"Authorization": f"Bearer {token}"}

    create, join = Guest.create, Guest.join


def set_hidden(page, is_hidden):
    """Playwright keeps every page visible, so the page is only told that it is hidden."""
    page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", {value, configurable: true});
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )
