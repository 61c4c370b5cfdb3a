"""The bell, and who counts as looking at a table."""

from playwright.sync_api import expect

from tests.support.browser import connect_four, pages
from tests.support.browser.chromium import INSECURE_HOST
from tests.support.browser.pages import PageUser, status
from tests.support.clients import eventually, unique_name
from tests.support.slow import SlowGame, notifications


def count(page):
    return page.locator("[data-bell] b")


def wait_until_looking_at(server, player, shown):
    viewed = "SELECT session_id FROM lobby_viewing WHERE user_id = ?"
    user_id = player.get("me/").json()["id"]
    eventually(lambda: [session_id for (session_id,) in server.sql(viewed, user_id)] == shown)


def test_the_bell_has_the_same_count_on_every_device(server, new_page):
    me = PageUser(server, laptop := new_page())
    phone = new_page(phone=True, storage_state=laptop.context.storage_state())
    phone.add_init_script("navigator.setAppBadge = async (count) => { window.badge = count; }")
    phone.goto(f"{server.url}/history/")
    one, other = SlowGame(server, me), SlowGame(server, me)
    for page in (laptop, phone):
        expect(count(page)).to_have_text("4")
    # Case 30: a move clears its table's notifications everywhere.
    one.move()
    for page in (laptop, phone):
        expect(count(page)).to_have_text("2")
    assert phone.evaluate("badge") == 2

    laptop.get_by_role("link", name="2 unread notifications").press("Enter")
    expect(laptop.locator("dialog .unread")).to_have_count(2)
    expect(count(phone)).to_be_hidden()
    assert phone.evaluate("badge") == 0
    laptop.get_by_role("link", name=f"your turn in Connect Four with {other.second.name}").click()
    expect(status(laptop)).to_have_text("Your turn")
    expect(laptop.get_by_role("dialog")).to_have_count(0)


def test_case_28_a_player_is_pushed_unless_they_are_looking_at_that_very_table(
    server, new_page, push_service
):
    me = PageUser(server, page := new_page())
    game, elsewhere = SlowGame(server, second=me), SlowGame(server, second=me)
    device = push_service.subscribe(me)
    page.goto(f"{server.url}/s/{game.id}/")
    wait_until_looking_at(server, me, [game.id])

    game.move()
    eventually(lambda: not notifications(me, session=game.id, read=False))
    elsewhere.move()
    assert elsewhere.id in device.expect("your_turn")["url"]
    connect_four.drop(page, 4)
    expect(page.locator(".table-log li").first).to_contain_text(f"{me.name} plays")

    # The tab stays open and connected, but hidden.
    pages.set_hidden(page, True)
    wait_until_looking_at(server, me, [])
    game.move()
    assert game.id in device.expect("your_turn")["url"]
    expect(count(page)).to_have_text("3")
    pages.set_hidden(page, False)
    expect(count(page)).to_have_text("2")
    expect(page.locator(".table-recap li")).to_have_count(1)
    connect_four.drop(page, 4)
    eventually(lambda: game.session["to_move"] == [0])

    page.close()
    wait_until_looking_at(server, me, [])
    game.move()
    assert game.id in device.expect("your_turn")["url"]
    assert len(device.accepted) == 3


def test_a_table_that_is_left_on_the_screen_stops_counting_as_looked_at(server, new_page):
    me = PageUser(server, page := new_page())
    game = SlowGame(server, second=me)
    page.clock.install()
    page.goto(f"{server.url}/s/{game.id}/")
    wait_until_looking_at(server, me, [game.id])
    page.clock.fast_forward("03:01")
    wait_until_looking_at(server, me, [])
    page.keyboard.press("Shift")
    wait_until_looking_at(server, me, [game.id])


def test_where_push_cannot_work_the_page_says_why_and_what_to_do(server, new_page):
    on_a_lan, iphone = new_page(), new_page(phone=True)
    iphone.add_init_script("""
        delete window.PushManager;
        Object.defineProperty(navigator, "standalone", {value: false});
    """)
    for page, site, advice in (
        (on_a_lan, f"http://{INSECURE_HOST}:{server.port}", "only over HTTPS"),
        (iphone, server.url, "Add to Home Screen"),
    ):
        pages.open_table(page, site, unique_name(), pace="day")
        expect(page.locator("parlour-push")).to_contain_text(advice)
        pages.button(page, "Not now").click()
        page.reload()
        expect(page.locator("parlour-push")).to_be_hidden()
        page.goto(f"{site}/notifications/settings/")
        expect(page.locator("parlour-push")).to_contain_text(advice)


def test_messages_follow_the_language_and_zone_of_the_browser(server, new_page):
    me = PageUser(server, new_page(locale="zh-CN", timezone_id="Asia/Shanghai"))
    wanted = {"language": "zh-hans", "time_zone": "Asia/Shanghai"}
    eventually(lambda: wanted.items() <= me.get("notifications/settings/").json().items())
