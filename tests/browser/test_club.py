"""A club's secretary sets the site up from the first-run link, and its members come in.

axe-core checks each page on the way, with an accent that would be unreadable as it stands.
"""

import re

import pytest
from playwright.sync_api import expect

from lobby.site.uploads import MAX_UPLOAD_BYTES
from tests.support.browser.audit import CLUB_ROUTES, Audit
from tests.support.browser.pages import button, open_table, showing
from tests.support.club import PASSWORD, picture
from tests.support.servers.provider import NAME, identity_provider

CLUB = "Riverside Thursday Games Club"


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def step(page, name):
    """Follow a link of the checklist, which folds itself up once the needed steps are done."""
    page.locator(".checklist").evaluate("list => list.open = true")
    page.locator(".checklist").get_by_role("link", name=name).click()


def fill(page, **fields):
    for name, value in fields.items():
        page.locator(f"[name={name}]").fill(str(value))


def set_up_look(audit, page):
    step(page, "Name and look")
    fill(page, name=CLUB, accent="#ffe600", contact="The secretary, sec@example.org")
    fill(page, welcome="We play on **Thursdays** at seven.", house_rules="1. Be kind.\n2. Move.")
    upload = {"name": "logo.png", "mimeType": "image/png"}
    page.locator("[name=logo]").set_input_files({**upload, "buffer": bytes(MAX_UPLOAD_BYTES + 1)})
    expect(page.locator("[name=logo]")).to_have_value("")
    # Stored without compression, this is over the limit for other requests.
    page.locator("[name=logo]").set_input_files(
        {**upload, "buffer": picture((800, 800), compress_level=0).read()}
    )
    button(page, "Move Skirmish up").focus()
    for _ in range(2):
        page.keyboard.press("Enter")
    page.get_by_role("checkbox", name="Dice").uncheck()
    audit.check(page)
    button(page, "Save").click()


def set_up_ways_in(audit, page, smtp, provider):
    """Return an invitation's link."""
    step(page, "Who may come in")
    page.get_by_label("Private").check()
    page.get_by_label("Members may invite").check()
    audit.check(page)
    button(page, "Save").click()

    step(page, "Enter the mail server")
    fill(page, host="127.0.0.1", port=smtp.port, sender="club@example.org")
    page.locator("[name=security]").select_option("none")
    audit.check(page)
    button(page, "Save").click()
    fill(page, address="sec@example.org")
    audit.check(page)
    button(page, "Send a test mail").click()

    step(page, "Single sign-on")
    fields = provider.register(page.locator(".explanation code").inner_text())
    page.get_by_label("Turned on").set_checked(fields.pop("is_enabled"))
    fill(page, **fields)
    audit.check(page)
    button(page, "Save").click()
    expect(page.get_by_text("The provider answers")).to_be_visible()
    audit.check(page, "checklist")

    step(page, "Chats for announcements")
    audit.visit(page, "/admin/lobby/chatchannel/add/", "/admin/")

    step(page, "Make an invitation")
    fill(page, note="Thursday", uses=2)
    audit.check(page)
    button(page, "Make the link").click()
    # The button is on the page before the script that listens to it has run.
    expect(button(page, "Copy")).to_be_visible()
    page.wait_for_load_state()
    button(page, "Copy").click()
    expect(page.locator("[data-copied]")).not_to_be_empty()
    audit.check(page)
    return page.get_by_label("Invitation link", exact=True).input_value()


def sign_in_at_provider(page, subject):
    page.locator("input[name=sub][type=text]").fill(subject)
    button(page, "Authorize").click()


def join_by_signing_in(audit, page, invitation):
    audit.visit(page, "/members/")
    expect(page.get_by_role("heading", name=CLUB)).to_be_visible()
    audit.visit(page, "/invite/used", status=404)
    audit.visit(page, "/account/sso/callback/", status=400)
    page.goto(invitation)
    page.get_by_text("House rules").click()
    audit.check(page)
    link(page, f"Sign in with {NAME}").click()
    sign_in_at_provider(page, "pat")
    expect(page.locator("[name=name]")).to_have_value("Pat OBrien")
    audit.check(page)
    button(page, "Become a member").click()
    expect(page.locator(".game h2")).to_have_count(6)
    assert page.locator(".game h2").all_inner_texts()[:2] == ["Skirmish", "Connect Four"]
    audit.check(page, "front page")
    assert page.locator(".brand img").evaluate("logo => logo.naturalWidth") == 192
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    audit.visit(page, "/house-rules/", "/account/", "/account/sso/link/", "/account/email/")
    link(page, f"Confirm with {NAME}").click()
    sign_in_at_provider(page, "pat")
    fill(page, email="pat@example.org")
    button(page, "Save").click()
    expect(page.get_by_text("Your email address has been changed")).to_be_visible()


def link_own_account(audit, page):
    audit.visit(page, "/account/sso/link/")
    fill(page, password=PASSWORD)
    button(page, "Link").click()
    sign_in_at_provider(page, "keeper")
    expect(page.get_by_text(f"You can now sign in with {NAME}")).to_be_visible()


def meet(audit, secretary, member):
    link(member, "Members").click()
    expect(member.locator(".members li")).to_have_count(2)
    audit.check(member)
    link(member, "Invite someone").click()
    button(member, "Make the link").click()
    expect(button(member, "Revoke")).to_be_visible()
    audit.check(member)
    link(member, "Members").click()
    link(member, "Challenge").click()
    expect(member.get_by_label("Opponent’s name")).to_have_value("Keeper")

    open_table(secretary, audit.site, game="connect_four")
    secretary.get_by_label("Invite a member").fill("pa")
    expect(secretary.locator("datalist option")).to_have_attribute("value", "Pat OBrien")
    secretary.get_by_label("Invite a member").fill("Pat OBrien")
    secretary.keyboard.press("Enter")
    expect(secretary.get_by_text("Invited: Pat OBrien")).to_be_visible()
    audit.check(secretary, "invited")
    member.locator("[data-bell]").click()
    member.get_by_text("Keeper invites you").click()
    button(member, "Take a seat").click()
    for page in (secretary, member):
        expect(showing(page).get_by_role("button", name="I’m ready")).to_be_visible()


@pytest.mark.long
def test_a_secretary_makes_the_site_the_clubs_own_and_a_member_comes_in(
    make_server, new_page, smtp
):
    server = make_server()
    audit = Audit(server.url)
    secretary, member = new_page(reduced_motion="reduce"), new_page(phone=True)
    for page in (secretary, member):
        # The provider's page asks a CDN for its styles.
        page.route("https://**", lambda route: route.abort())
    secretary.goto(server.url + re.search(r"/account/first-admin/\w+/", server.output())[0])
    fill(secretary, name="Keeper", password=PASSWORD)
    button(secretary, "Create the admin").click()
    audit.check(secretary, "first run")

    with identity_provider() as provider:
        provider.add("pat", name="Pat O'Brien")
        set_up_look(audit, secretary)
        invitation = set_up_ways_in(audit, secretary, smtp, provider)
        join_by_signing_in(audit, member, invitation)
        link_own_account(audit, secretary)
    meet(audit, secretary, member)

    assert smtp.to("sec@example.org")[0]["Subject"] == f"A test from {CLUB}"
    assert audit.faults == []
    assert CLUB_ROUTES - audit.routes == set()
