"""axe-core on every page, in each state that looks different, light and dark."""

import re

import pytest
from django.contrib import admin
from django.template.loader import render_to_string
from playwright.sync_api import expect

from frontend.urls import urlpatterns
from tests.support.browser import connect_four, pages, skirmish
from tests.support.browser.audit import CLUB_ROUTES, TOURNAMENT_ROUTES, Audit
from tests.support.browser.pages import PageUser, button, showing
from tests.support.clients import Guest, Table, unique_name
from tests.support.slow import DAY, SlowGame

HTML = "text/html; charset=utf-8"
PASSWORD = "a long walk to the attic"
# Forms' targets, downloads, scripts, and parts that are checked within the page that holds them.
NOT_PAGES = {
    *("play_bot", "quick_match", "join", "change_deck", "leave", "add_bot", "remove", "start"),
    *("cancel", "unblock", "set_language", "copy_deck", "delete_deck", "revoke_server"),
    *("revoke_tokens", "revoke_token", "record_download", "export", "export_deck", "catalogue"),
    *("my_games", "session_seats", "session_status", "notices", "tabs", "tab", "server_state"),
    *("matchmaking_tray", "lobby_report_change", "next_game", "email_verification"),
    *("manifest", "service_worker", "logo", "accent", "sso_login", "sso_confirm", "visibility"),
    *("change_seat", "swap_seats", "shuffle_seats", "invite_friends"),
    *("invite_member", "member_suggestions", "revoke_invitation"),
    *("lobby_memberimport_export", "tournament_csv", "tournament_ics", "replace_calendar"),
    *("tournament_live", "tournament_join", "tournament_withdraw", "tournament_start"),
    *("tournament_finish", "tournament_cancel", "tournament_remove", "tournament_readmit"),
    *("ladder_challenge", "ladder_accept", "ladder_decline", "ladder_cancel"),
    # A game has to crash first. The page is the one that confirms an end or a forfeit.
    "gameservers_gamesession_resume",
}
DJANGOS_OWN = re.compile("_(add|change|changelist|delete|history|password_change)$")


def page_routes():
    ours = [url for model in admin.site._registry.values() for url in model.urls if url.name]
    added_to_admin = {url.name for url in ours if not DJANGOS_OWN.search(url.name)}
    checked_elsewhere = CLUB_ROUTES | TOURNAMENT_ROUTES
    return ({url.name for url in urlpatterns} | added_to_admin) - NOT_PAGES - checked_elsewhere


def submit(page):
    with page.expect_navigation():
        page.keyboard.press("Enter")


def check_dialog(audit, page, opener):
    button(page, opener).first.click()
    expect(page.get_by_role("dialog")).to_be_visible()
    audit.check(page, opener)
    page.keyboard.press("Escape")


def check_game_page(audit, page, slug):
    page.goto(f"{audit.site}/games/{slug}/")
    expect(page.locator("parlour-rules p").first).to_be_visible()
    audit.check(page)


def sit_down(audit, page, rival, game, **terms):
    """Returns the rival's socket, at a table that waits for the page to be ready."""
    session = rival.create(game, turn_seconds=600, **terms)
    page.goto(f"{audit.site}/s/{session}/")
    button(page, "Take a seat").click()
    expect(button(page, "I’m ready")).to_be_visible()
    pages.skip_animations(page)
    socket = rival.connect(session)
    socket.send("ready", seed="0")
    return socket


def tour_as_visitor(audit, page, server, rival):
    live = Table(server, public=True, turn_seconds=600)
    rival.post("chat/", text="Anyone for dice?")
    audit.visit(page, "/", "/play/dice/", f"/s/{rival.create(public=True)}/", "/servers/host/")
    audit.visit(
        page, "/account/login/", "/account/register/", "/account/reset/", "/account/nickname/"
    )
    audit.visit(page, "/account/reset/sent/", "/leaderboard/", f"/s/{live.id}/")
    check_game_page(audit, page, "skirmish")
    audit.visit(page, "/nowhere/", "/account/reset/1/used/", status=404)
    audit.visit(page, "/account/first-admin/used/", status=404)
    audit.visit(page, f"/s/{live.id}/replay/", status=409)
    return live


def tour_of_faults(audit, page):
    """A healthy server never shows these pages, so the browser is handed them."""
    html = {name: render_to_string(f"{name}.html") for name in ("500", "503")}
    page.route(
        "**/fault/*",
        lambda route: route.fulfill(body=html[route.request.url[-3:]], content_type=HTML),
    )
    audit.visit(page, *(f"/fault/{name}" for name in html))


def tour_as_guest(audit, page, rival):
    name = unique_name()
    pages.open_table(page, audit.site, name, game="skirmish")
    audit.check(page, "waiting room")
    check_dialog(audit, page, f"Change the seat of {name}")
    button(page, "Cancel table").click()

    socket = sit_down(audit, page, rival, "connect_four")
    audit.check(page, "ready check")
    pages.mark_ready(page)
    socket.reach(0)
    socket.move()
    expect(pages.status(page)).to_have_text("Your turn")
    audit.check(page, "Connect Four")
    for opener in ("How to play", "Ask the table", "Resign"):
        check_dialog(audit, page, opener)
    socket.send("propose", kind="pause")
    expect(button(page, "Agree")).to_be_visible()
    audit.check(page, "proposal")
    button(page, "Agree").press("Enter")
    expect(pages.status(page)).to_have_text("Paused")
    expect(page.locator(".table-board:focus")).to_be_visible()
    audit.check(page, "paused")
    pages.resign(page)
    expect(showing(page).locator(".table-result")).to_be_visible()
    audit.check(page, "lost")
    check_dialog(audit, page, "Report or block")

    socket = sit_down(audit, page, rival, "skirmish")
    pages.mark_ready(page)
    socket.reach(0)

    def take_turn(_):
        socket.drain()
        if socket.frame["prompt"]:
            socket.move(
                {"action": "keep" if socket.frame["prompt"]["kind"] == "redraw" else "pass"}
            )
            socket.expect("frame")
        return skirmish.take_turn_if_mine(page)

    def is_placing_beside_a_unit():
        return all(page.locator(f".sk-field {part}").count() for part in (".sk-card", ".sk-lit"))

    pages.play_until(is_placing_beside_a_unit, page, take_turn=take_turn)
    audit.check(page, "Skirmish")
    page.get_by_role("button", name="Graveyard").last.click()
    audit.check(page, "piles")
    check_dialog(audit, page, "How to play")
    socket.send("resign")
    expect(pages.status(page)).to_have_text("You win!")
    audit.check(page, "won")

    rival.post("challenges/", opponent=name, game="skirmish").raise_for_status()
    page.goto(audit.site)
    page.locator("[formaction='/play/dice/quick/']").click()
    expect(page.locator(".tray-card")).to_have_count(2)
    audit.check(page, "seeking and challenged")
    audit.visit(page, "/account/logout/", "/account/")
    return int(page.locator("meta[name=user-id]").get_attribute("content"))


def tour_of_slow_games(audit, page, server, rival):
    me = PageUser(server, page)
    game, _another = SlowGame(server, rival, me), SlowGame(server, me, rival, bank_seconds=DAY)
    game.move()
    rival.post(f"sessions/{game.id}/chat/", text="No hurry")
    sent = rival.post("challenges/", opponent=me.name, game="skirmish", turn_seconds=DAY).json()
    audit.visit(page, "/", "/notifications/", "/notifications/settings/", "/offline/")
    audit.visit(page, f"/challenge/{sent['id']}/", f"/s/{me.create(turn_seconds=DAY)}/")
    page.goto(f"{audit.site}/s/{game.id}/")
    connect_four.drop(page, 4)
    expect(page.locator(".table-recap")).to_be_visible()
    audit.check(page, "recap and confirmation")
    button(page, "Confirm").click()
    expect(button(page, "Next game (1)")).to_be_visible()
    check_dialog(audit, page, "Ask the table")
    links = server.shell(f"""
        from django.core import signing
        from accounts.models import User
        from accounts.self_service.email_verification import mail_for
        from lobby.notifications.mail import UNSUBSCRIBE_SALT
        User.objects.filter(name="{me.name}").update(email="a@example.org")
        user = User.objects.get(name="{me.name}")
        print(mail_for(user, "Parlour").body)
        print(f"/notifications/unsubscribe/{{signing.Signer(salt=UNSUBSCRIBE_SALT).sign(user.pk)}}/")
    """)
    audit.visit(page, *re.findall(r"/(?:account|notifications)/\S+", links))


def tour_as_member(audit, page, server, rival):
    """The member is the first admin, whose link the server prints."""
    audit.visit(page, re.search(r"/account/first-admin/\w+/", server.output())[0])
    page.locator("[name=name]").fill("Keeper")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    submit(page)

    rival.post("accounts/", name=rival.name, password=PASSWORD).raise_for_status()
    token = rival.post("tokens/", name=rival.name, password=PASSWORD).json()["token"]
    rival.headers = {"Authorization": f"Bearer {token}"}
    socket = sit_down(
        audit, page, rival, "dice", rated=True, options={"dice": 9, "target": 100_000}
    )
    table = page.url.removeprefix(audit.site)
    pages.mark_ready(page)

    # A game moves ratings only once both have moved.
    moved = set()

    def take_turns(_):
        socket.drain()
        if "member" not in moved and pages.take_turn_if_mine(page):
            moved.add("member")
            expect(page.locator("button.die[aria-pressed=true]")).to_have_count(0)
        elif socket.frame["prompt"]:
            moved.add("rival")
            socket.move(next(m for m in socket.frame["prompt"]["moves"] if m["then"] == "bank"))
            socket.expect("frame")

    def is_members_turn_after_both_moved():
        return len(moved) == 2 and pages.faces_on_offer(page)

    pages.play_until(is_members_turn_after_both_moved, page, take_turn=take_turns)
    page.keyboard.press("a")
    audit.check(page, "dice")
    check_dialog(audit, page, "How to play")
    socket.send("resign")
    expect(page.locator(".rating-change")).to_have_count(2)
    audit.check(page, "rated result")
    for path, shown in (("replay/", ".dice-board"), ("verify/", ".verify-findings li")):
        page.goto(audit.site + table + path)
        expect(page.locator(shown).first).to_be_visible()
        audit.check(page)
    check_game_page(audit, page, "dice")
    audit.visit(page, "/history/", "/leaderboard/dice/", f"/players/{rival.id}/", "/challenge/")
    audit.visit(page, *(f"/account/{part}/" for part in ("password", "email", "tokens", "delete")))
    audit.visit(page, "/", "/account/", "/account/blocks/", "/decks/new/", "/servers/host/")
    page.locator("[name=name]").fill("The attic")
    submit(page)
    audit.check(page, "new key")
    server.shell(f"""
        from django.utils import timezone
        from accounts.models import User
        from games.skirmish.starters import STARTERS
        from gameservers.models import GameServer
        from lobby.decks import library
        library.create(User.objects.get(name="Keeper"), "Mine", STARTERS[0].text)
        GameServer.objects.update(
            url={server.url!r}, capacity=9, games=[{{"slug": "dice"}}], heard_at=timezone.now()
        )
    """)
    audit.visit(page, "/servers/", "/decks/", "/decks/1/")


def tour_of_member_import(audit, page):
    audit.visit(page, "/admin/lobby/memberimport/")
    listed = b"Name,Email\nSean O'Brien,\nIda Lund,ida@example.org\nUma,uma@"
    file = {"name": "club.csv", "mimeType": "text/csv", "buffer": listed}
    page.get_by_label("The club’s list").set_input_files(file)
    for press in ("Show the preview", "Add 2 members"):
        button(page, press).focus()
        submit(page)
        audit.check(page, press)
    audit.visit(page, "/admin/lobby/memberimport/sheet/", "/admin/lobby/memberimport/")


def tour_as_admin(audit, page, live, reported):
    sessions, users = "/admin/gameservers/gamesession/", "/admin/accounts/user/"
    audit.visit(page, "/admin/", sessions, f"{sessions}clean-up/", f"{sessions}online/")
    audit.visit(page, *(f"{sessions}{live.id}/{end}/" for end in ("change", "end", "forfeit/0")))
    audit.visit(page, "/admin/gameservers/gameserver/", "/admin/lobby/sitenotice/")
    audit.visit(page, "/admin/jobs/job/", "/admin/lobby/notification/", users)
    page.locator("tr", has_text="Keeper").get_by_role("checkbox").check()
    page.locator("[name=action]").first.select_option(label="Issue a password reset link")
    page.locator("[name=index]").first.click()
    expect(page.get_by_role("heading", name="Password reset link")).to_be_visible()
    audit.check(page, "reset link")
    audit.visit(page, re.search(r"/account/reset/\d+/[\w-]+/", page.content())[0])
    audit.visit(page, f"{users}{reported}/change/", "/admin/lobby/loggedaction/")
    audit.visit(page, f"/admin/lobby/report/player/{reported}/", "/admin/lobby/report/")
    page.get_by_label("Reason, which the player sees").fill("No insults at the table")
    button(page, "Ban").click()
    expect(button(page, "Yes, do it")).to_be_visible()
    audit.check(page, "before a ban")
    button(page, "Yes, do it").click()
    expect(page.locator(".messagelist")).to_be_visible()
    audit.check(page, "after a ban")


@pytest.mark.long
def test_axe_finds_no_serious_fault_on_any_page_light_or_dark(make_server, new_page):
    server = make_server()
    audit, rival = Audit(server.url), Guest(server)
    phone, desk = new_page(phone=True, reduced_motion="reduce"), new_page(reduced_motion="reduce")

    try:
        live = tour_as_visitor(audit, phone, server, rival)
        guest_id = tour_as_guest(audit, phone, rival)
        rival.post("reports/", user=guest_id, reason="abuse").raise_for_status()
        tour_of_slow_games(audit, new_page(phone=True, reduced_motion="reduce"), server, rival)
        tour_as_member(audit, desk, server, rival)
        tour_as_admin(audit, desk, live, guest_id)
        tour_of_member_import(audit, desk)
        expect(phone.get_by_role("heading", name="You are banned")).to_be_visible()
        audit.check(phone, "banned")
        tour_of_faults(audit, new_page(service_workers="block"))
    finally:
        print(*audit.faults, sep="\n")

    assert not audit.faults
    unvisited = page_routes() - audit.routes
    assert not unvisited, "Add each new page to a tour, or else to NOT_PAGES."
