"""Slow games, played from pages that come and go."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.support.browser import connect_four, pages
from tests.support.browser.pages import PageUser, button, showing, status
from tests.support.clients import Guest, eventually, unique_name
from tests.support.slow import DAY, SlowGame, move_once, send_once


def findings(page, link):
    page.goto(f"{link}verify/")
    expect(page.locator(".verify-findings li").first).to_be_visible()
    return page.locator(".verify-findings").inner_text()


def test_a_link_is_opened_by_a_stranger_after_the_host_has_left_and_both_seeds_count(
    server, new_page
):
    host, friend = new_page(), new_page()
    with host.expect_response("**/seed/"):
        link = pages.open_table(
            host, server.url, unique_name(), "connect_four", pace="three_days", bank_seconds=DAY
        )
    expect(host.get_by_text("Keep your account")).to_be_visible()
    host.goto("about:blank")

    pages.accept_invitation(friend, link, unique_name())
    expect(friend.locator(".badge-clock:visible")).to_have_text("2 days 23 h")
    expect(friend.locator(".badge-bank")).to_have_text(["+1 day"] * 2)
    expect(friend.locator(".badge-away:visible")).to_have_count(0)
    host.goto(link)
    connect_four.drop(host, 4)
    expect(status(friend)).to_have_text("Your turn")
    pages.resign(friend)
    expect(status(host)).to_have_text("You win!")
    for page in (host, friend):
        assert "own random seed went into every draw" in findings(page, link)
        expect(page.get_by_role("heading", name="This game checks out")).to_be_visible()


def test_a_slow_challenge_waits_on_the_front_page_and_verify_says_that_it_has_no_seed(
    server, new_page
):
    sender, friend = (PageUser(server, new_page()) for _ in range(2))
    sender.page.goto(f"{server.url}/challenge/?opponent={friend.name}")
    sender.page.get_by_label("A move a day").check()
    button(sender.page, "Send the challenge").click()
    expect(sender.page.locator(".mine li")).to_contain_text(f"Waiting for {friend.name}")
    expect(sender.page.locator(".tray-card")).to_have_count(0)

    page = friend.page
    page.locator(".your-turn").get_by_role("link", name="Answer").click()
    expect(showing(page)).to_contain_text("1 day a turn")
    button(page, "Accept").click()
    pages.resign(page)
    expect(showing(page).locator(".table-result")).to_be_visible()
    link = page.url
    button(page, "Rematch").click()
    expect(sender.page.locator(".your-turn li")).to_contain_text("Rematch offered")
    button(page, "Withdraw the offer").click()
    expect(sender.page.locator(".your-turn")).to_have_count(0)
    assert "none of yours is in it" in findings(page, link)


def test_on_a_phone_the_most_urgent_game_leads_and_each_confirmed_move_leads_to_the_next(
    server, new_page
):
    me = PageUser(server, page := new_page(phone=True))
    later, urgent, middle = (SlowGame(server, me, turn_seconds=n * DAY) for n in (3, 1, 2))
    waiting = SlowGame(server, second=me)
    rows = page.locator(".your-turn li")
    expect(rows).to_contain_text([game.second.name for game in (urgent, middle, later)])
    expect(page.locator("#my-games li")).to_contain_text([waiting.first.name])
    expect(page.locator(".strip")).to_be_hidden()

    rows.first.get_by_role("link").click()
    connect_four.drop(showing(page), 2)
    # Touching the board again may change what it shows, so the move is no longer on offer.
    showing(page).locator(".c4-rounds").click()
    expect(button(page, "Confirm")).to_be_hidden()
    connect_four.drop(showing(page), 2)
    button(page, "Cancel").click()
    for game, left in ((urgent, 2), (middle, 1)):
        expect(page).to_have_url(f"{server.url}/s/{game.id}/")
        for column in (3, 5):
            connect_four.drop(showing(page), column)
        expect(showing(page).locator(".table-confirm")).to_contain_text("Play column 5?")
        assert game.session["to_move"] == [0]
        page.keyboard.press("Enter")
        expect(showing(page).locator(".table-log li").first).to_contain_text("column 5")
        button(page, f"Next game ({left})").click()

    expect(page).to_have_url(f"{server.url}/s/{later.id}/")
    connect_four.drop(showing(page), 1)
    # The move is made on another device meanwhile.
    later.move()
    expect(showing(page).locator(".table-confirm")).to_be_hidden()
    expect(page.locator(".table-next")).to_be_hidden()
    page.get_by_label("Confirm each move").uncheck()
    later.move()
    page.reload()
    connect_four.drop(page, 7)
    eventually(lambda: later.session["to_move"] == [1])


def test_coming_back_shows_the_moves_and_chat_that_were_missed_once_on_any_device(server, new_page):
    me = PageUser(server, page := new_page(phone=True, viewport={"width": 360, "height": 640}))
    game, link = SlowGame(server, me), f"{server.url}/s/%s/"
    game.move()
    move_once(game.second, game.id, {"column": 6})
    game.second.post(f"sessions/{game.id}/chat/", text="Take your time")
    page.reload()
    expect(page.locator(".your-turn li")).to_contain_text("1 new message")

    page.locator(".your-turn a").click()
    expect(page.locator(".table-recap li")).to_have_text(
        [f"{game.second.name} plays column 6, row 1."]
    )
    button(page, "1 new message").click()
    expect(showing(page).locator(".chat-new")).to_have_count(1)
    eventually(
        lambda: (
            page.wait_for_timeout(50) or me.get(f"sessions/{game.id}/seen/").json()["message_id"]
        )
    )

    laptop = new_page(storage_state=page.context.storage_state())
    laptop.goto(link % game.id)
    expect(status(laptop)).to_have_text("Your turn")
    expect(laptop.locator(".chat-lines")).to_contain_text("Take your time")
    expect(laptop.locator(".table-recap:visible, .chat-new")).to_have_count(0)


def test_a_holiday_is_asked_for_by_its_length_and_waits_for_its_answer(server, new_page):
    me = PageUser(server, page := new_page())
    game = SlowGame(server, second=me)
    send_once(game.first, game.id, "propose", kind="draw")
    page.locator(".your-turn li", has_text="A proposal").get_by_role("link").click()
    button(page, "Decline").click()
    button(page, "Ask the table").click()
    page.get_by_label("Length of the pause").select_option("21")
    button(page, "Ask for a pause").click()
    expect(page.locator(".table-notice")).to_contain_text("a pause of 21 days")
    send_once(game.first, game.id, "answer", kind="pause", agree=True)
    expect(status(page)).to_have_text("Paused")
    end = datetime.now(UTC) + timedelta(days=21)
    expect(page.locator(".table-notice")).to_contain_text(f"{end:%b}")


def test_case_34_a_turn_over_a_change_of_the_clocks_is_72_hours_and_shown_in_the_viewers_zone(
    make_server, new_page
):
    server, berlin = make_server(), ZoneInfo("Europe/Berlin")
    me = PageUser(server, page := new_page(timezone_id="Europe/Berlin", locale="en-US"))
    # Noon on the Friday before the last Sunday of next March.
    last_day = datetime(datetime.now(UTC).year + 1, 3, 31, 12, tzinfo=berlin)
    friday = last_day - timedelta(days=last_day.isoweekday() % 7 + 2)
    server.shell(f"""
        from unittest import mock
        from accounts.models import User
        from lobby.tables import seating

        me = User.objects.get(name="{me.name}")
        table = seating.create_session(me, game="connect_four", turn_seconds={3 * DAY})
        with mock.patch("gameservers.sessions.store.time") as clock:
            clock.time.return_value = {friday.timestamp() + 30}
            seating.join(table.id, User.objects.create_guest("Rival"))
    """)
    [session] = me.get("sessions/?mine=true").json()["results"]
    due_at = datetime.fromisoformat(session["due_at"])
    assert round((due_at - friday).total_seconds() / 3600) == 72
    page.reload()
    monday = friday + timedelta(days=3)
    expect(page.locator(".your-turn time")).to_have_text(f"{monday:%b %-d}, 13:00")

    soon = SlowGame(server, me, Guest(server), turn_seconds=3 * DAY)
    page.goto(f"{server.url}/s/{soon.id}/")
    # The page counts from the frame's arrival, so it may name the following minute.
    due_at = datetime.fromisoformat(soon.session["due_at"]).astimezone(berlin)
    either = (f"{at:%b %-d, %H:%M}" for at in (due_at, due_at + timedelta(minutes=1)))
    expect(page.locator(".table-heading")).to_contain_text(re.compile("|".join(either)))
