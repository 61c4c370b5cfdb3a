import re

from playwright.sync_api import expect

from tests.support.browser import connect_four, dice, pages
from tests.support.browser.pages import button, showing, status, to_lobby
from tests.support.clients import Guest, unique_name

COUNT_NOTES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };
"""


def tab(page, url):
    return page.locator(f".strip a[href^='/s/{session_of(url)}/']")


def session_of(url):
    return url.split("/")[-2]


def create_table(page, game, **choices):
    """From the lobby's tab, without loading a page."""
    to_lobby(page)
    page.locator(f"a[href='/play/{game}/']").click()
    for field, value in choices.items():
        page.locator(f"[name={field}][value='{value}']").check()
    page.get_by_text("Clock details").click()
    page.get_by_label("Turn clock").select_option("300")
    button(page, "Create table").click()
    page.wait_for_url("**/s/*/")
    return page.url


def start_elsewhere(page, server):
    """A game against a bot, as from another device: the page's browser is shown nothing."""
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    form = {"csrfmiddlewaretoken": next(v for name, v in cookies.items() if "csrf" in name)}
    return page.request.post(f"{server.url}/play/dice/bot/", form=form).url


def test_one_player_plays_two_games_in_tabs_while_watched_then_a_rematch_and_a_replay(
    server, new_page
):
    page, watcher = new_page(reduced_motion="reduce"), new_page(phone=True, reduced_motion="reduce")
    page.add_init_script(COUNT_NOTES)
    dice_url = pages.open_table(
        page, server.url, unique_name(), turn_seconds=300, option_dice=10, option_target=100
    )
    page.evaluate("window.neverReloaded = true")
    button(page, "Easy").click()
    expect(status(page)).to_have_text("Your turn")

    four_url = create_table(page, "connect_four", visibility="public")
    rival = Guest(server)
    rival.join(session_of(four_url))
    socket = rival.connect(session_of(four_url))
    socket.send("ready", seed="")
    watcher.goto(server.url)
    watcher.locator(f"[data-session='{session_of(four_url)}']").get_by_text("Watch").click()
    pages.mark_ready(page)
    expect(showing(page).locator(".table-bar")).to_contain_text("1 watcher")
    expect(page).to_have_title(re.compile("● 2 games need you · Your turn"))

    # The keys go to the showing board alone, and a hidden game calls when its turn comes.
    page.keyboard.press("1")
    socket.reach(1)
    tab(page, dice_url).click()
    expect(page).to_have_url(dice_url)
    expect(tab(page, four_url)).to_contain_text(f"{rival.name}’s turn")
    notes = page.evaluate("notes")
    socket.move(socket.frame["prompt"]["moves"][-1])
    expect(tab(page, four_url)).to_contain_text("Your turn")
    assert page.evaluate("notes") > notes
    assert dice.take_turn_if_mine(page)

    page.go_back()
    expect(tab(page, four_url)).to_have_attribute("aria-current", "page")
    button(page, "Mute").click()
    notes = page.evaluate("notes")
    pages.play_until(lambda: connect_four.take_turn_if_mine(page), page, take_turn=lambda _: False)
    socket.reach(3)
    socket.send("resign")
    expect(status(page)).to_have_text("You win!")
    expect(status(watcher)).to_contain_text("wins")
    assert page.evaluate("notes") == notes

    page.go_forward()
    expect(page).to_have_url(dice_url)
    pages.skip_animations(page)
    pages.play_to_the_end(page)

    tab(page, four_url).click()
    button(page, "Rematch").click()
    rival.post(f"sessions/{session_of(four_url)}/rematch/", wants=True)
    expect(tab(page, four_url)).to_have_count(0)
    expect(page.locator(".strip li").nth(1).locator("[aria-current]")).to_be_visible()
    second = rival.connect(session_of(page.url))
    second.send("ready", seed="")
    expect(status(page)).to_have_text(f"{rival.name}’s turn")
    button(watcher, "Watch the rematch").click()
    expect(showing(page).locator(".table-bar")).to_contain_text("1 watcher")
    assert page.evaluate("window.neverReloaded")

    page.go_back()
    expect(status(page)).to_have_text("You win!")
    page.get_by_role("link", name="Replay").click()
    page.wait_for_url("**/replay/*")
    expect(page.locator(".c4-board")).to_be_visible()
    page.get_by_role("slider").press("End")
    expect(page.locator(".table-log")).to_contain_text(f"{rival.name} resigned.")

    # The rematch calls from outside the tabs too.
    expect(page.locator(".strip li")).to_contain_text("In play")
    second.reach(0)
    second.move()
    page.locator(".strip").get_by_role("link", name="Your turn").click()
    expect(status(page)).to_have_text("Your turn")
    second.send("resign")
    expect(status(page)).to_have_text("You win!")
    socket.close()
    second.close()


def test_tabs_return_on_a_phone_and_closing_one_keeps_the_seat(server, new_page):
    phone = new_page(phone=True, reduced_motion="reduce")
    phone.request.get(server.url)
    urls = [start_elsewhere(phone, server) for _ in range(5)]
    phone.goto(urls[-1])
    expect(phone.locator(".strip li")).to_have_count(5)
    expect(tab(phone, urls[-1])).to_be_in_viewport(ratio=0.9)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    # A table that has not been seen has not begun.
    expect(tab(phone, urls[0])).to_contain_text("Getting ready")
    phone.get_by_role("button", name=re.compile("Go to the")).tap()
    expect(phone).to_have_url(urls[0])
    expect(tab(phone, urls[0])).to_contain_text("Your turn")

    tab(phone, urls[0]).focus()
    with phone.expect_response(lambda response: response.request.method == "DELETE"):
        phone.keyboard.press("Delete")
    expect(phone).to_have_url(urls[1])
    expect(tab(phone, urls[1])).to_be_focused()
    phone.keyboard.press("ArrowRight")
    phone.keyboard.press("Enter")
    expect(phone).to_have_url(urls[2])
    phone.reload()
    expect(phone.locator(".strip li")).to_have_count(4)

    to_lobby(phone)
    phone.locator(f"[data-own='{session_of(urls[0])}']").get_by_role("link").tap()
    expect(status(phone)).to_have_text("Your turn")
    expect(phone.locator(".strip li")).to_have_count(5)
