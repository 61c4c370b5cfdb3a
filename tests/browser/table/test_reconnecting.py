"""Ten dice cannot bust, so in these games a bank always hands the turn over."""

from playwright.sync_api import expect

from tests.support.browser import pages
from tests.support.browser.dice import faces_on_offer, take_turn_if_mine
from tests.support.browser.pages import log_lines, status
from tests.support.clients import Visitor, eventually
from tests.support.servers.proxy import LossyProxy

LONG_GAME = {"option_dice": 10, "option_target": 100_000}
FIVE_MINUTES_FAST = "{ const now = Date.now; Date.now = () => now() + 300_000; }"
# Timed by the page's own ticks, so that neither a slow test runner nor a stall adds to it.
TIME_THE_WARNING = """warning => {
  let ms = 0;
  setInterval(() => { ms += 250; }, 250);
  new MutationObserver(() => {
    window.warnedAfterMs ??= ms;
  }).observe(warning, {childList: true});
}"""


def warning(page):
    return page.locator(".table-warning")


def own_seconds_left(page):
    clock = page.locator(".badge:has(.badge-you) .badge-clock:not([hidden])")
    minutes, seconds = clock.text_content().split(":")
    return int(minutes) * 60 + int(seconds)


def quiet_pages(new_page):
    return new_page(reduced_motion="reduce"), new_page(reduced_motion="reduce")


def test_play_goes_on_after_a_reload_and_after_the_server_is_killed(make_server, new_page):
    server = make_server()
    host, friend = quiet_pages(new_page)
    pages.start_game(host, friend, server.url, **LONG_GAME)
    for page in (host, friend):
        pages.skip_animations(page)
    first, second = pages.mover_and_waiter(host, friend)
    assert take_turn_if_mine(first)
    expect(status(second)).to_have_text("Your turn")
    roll, log = sorted(faces_on_offer(second)), log_lines(second)

    second.reload()
    expect(status(second)).to_have_text("Your turn")
    assert (sorted(faces_on_offer(second)), log_lines(second)) == (roll, log)

    server.kill()
    expect(warning(second)).to_contain_text("Reconnecting")
    assert take_turn_if_mine(second)
    server.start()

    # The move that was made during the outage is sent by itself, and counts once.
    expect(status(first)).to_have_text("Your turn")
    expect(warning(second)).to_be_empty()
    assert sum(" banks " in line for line in log_lines(first)) == 2
    expect(second.locator(".table-log li")).to_have_text(log_lines(first))


def test_a_tab_that_slept_with_a_wrong_clock_wakes_to_the_right_countdown(server, new_page):
    host, friend = quiet_pages(new_page)
    for page in (host, friend):
        page.add_init_script(FIVE_MINUTES_FAST)
    pages.start_game(host, friend, server.url, **LONG_GAME)
    mover, sleeper = pages.mover_and_waiter(host, friend)
    debugger = sleeper.context.new_cdp_session(sleeper)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")

    # The frame that starts the sleeper's clock is 7 s old by the time that it is read.
    pages.skip_animations(mover)
    assert take_turn_if_mine(mover)
    expect(status(mover)).not_to_have_text("Your turn")
    mover.wait_for_timeout(7000)
    debugger.send("Debugger.resume")

    session = Visitor(server).connect(sleeper.url.split("/")[-2])

    def shows_the_servers_time():
        [ms] = session.drain()["clocks"].values()
        shown = own_seconds_left(sleeper)
        return abs(shown - ms / 1000) < 2 and shown <= 300 - 5

    eventually(shows_the_servers_time)
    session.close()


def test_a_player_whose_traffic_vanishes_is_warned_and_catches_up(server, new_page):
    host, friend = quiet_pages(new_page)
    pages.stay_awake(friend)
    with LossyProxy(server) as proxy:
        pages.start_game(host, friend, server.url, proxy.url, **LONG_GAME)
        for page in (host, friend):
            pages.skip_animations(page)
        if pages.mover_and_waiter(host, friend)[0] is friend:
            assert take_turn_if_mine(friend)
        expect(status(host)).to_have_text("Your turn")
        friend.evaluate("window.neverReloaded = true")

        proxy.dropping = True
        warning(friend).evaluate(TIME_THE_WARNING)
        assert take_turn_if_mine(host)
        expect(warning(friend)).to_contain_text("Connection lost")
        assert friend.evaluate("warnedAfterMs") < 12_000
        expect(status(friend)).not_to_have_text("Your turn")

        proxy.dropping = False
        expect(status(friend)).to_have_text("Your turn")
        expect(warning(friend)).to_be_empty()
        assert friend.evaluate("window.neverReloaded")
        assert take_turn_if_mine(friend)
        expect(status(host)).to_have_text("Your turn")
