from playwright.sync_api import expect

from tests.support.browser.pages import button
from tests.support.clients import Guest, Table
from tests.support.stored import backdate

MODERATOR = """
from django.contrib.auth.models import Group
from accounts.models import User
user = User.objects.create_user("Mod", password="a long password", is_staff=True)
user.groups.add(Group.objects.get(name="Moderators"))
"""


def test_a_moderator_cleans_up_an_expired_session_while_a_healthy_one_goes_on(
    make_server, new_page
):
    server = make_server(env={"PARLOUR_CLEANUP_SECONDS": 0})
    server.shell(MODERATOR)
    healthy, host = Table(server, "connect_four", turn_seconds=600), Guest(server)
    backdate(server, unfilled := host.create())
    page = new_page()
    page.goto(f"{server.url}/admin/login/?next=/admin/")
    page.locator("[name=username]").fill("Mod")
    page.locator("[name=password]").fill("a long password")
    button(page, "Log in").click()
    expect(page.get_by_role("link", name="1 Expired sessions")).to_be_visible()

    page.get_by_role("link", name="1 Games in play").click()
    page.get_by_role("link", name="Clear all filters").click()
    page.get_by_role("link", name="Expired", exact=True).click()
    expect(page.locator("#result_list tbody th")).to_have_text([unfilled])
    page.get_by_role("link", name="Clean up expired sessions").click()
    expect(page.get_by_text("Nobody filled it for an hour")).to_be_visible()
    assert host.session(unfilled)["status"] == "open"
    button(page, "Yes, clean up").click()
    expect(page.get_by_text("1 session was ended.")).to_be_visible()
    assert host.session(unfilled)["status"] == "expired"
    assert healthy.step()["seq"] == 1

    page.goto(f"{server.url}/admin/gameservers/gamesession/{healthy.id}/change/")
    page.get_by_role("link", name="Delete").click()
    page.locator("#content [type=submit]").click()
    for socket in healthy.sockets:
        socket.expect("ended", reason="deleted")
