"""The installable app, with Chromium's own service worker."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.browser.chromium import open_chromium
from tests.support.browser.pages import PageUser, button
from tests.support.clients import Guest, Visitor, eventually, http
from tests.support.servers.server import ROOT
from tests.support.slow import SlowGame

# Chromium subscribes only with Google's service, so this one call is answered for it.
SUBSCRIBE_WITH = """
window.timesAsked = 0;
const ask = Notification.requestPermission;
Notification.requestPermission = () => ++window.timesAsked && ask.call(Notification);
PushManager.prototype.subscribe = async (options) => {
  window.serverKey = options.applicationServerKey;
  return {toJSON: () => (%s)};
};
"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({title, body, tag}) => ({title, body, tag}))"""
NOTE_NEXT_SHOWN = """() => {
  const show = ServiceWorkerRegistration.prototype.showNotification.bind(registration);
  self.hasShown = false;
  registration.showNotification = (...args) => show(...args).then(() => (self.hasShown = true));
}"""
# Only a person can press a notification, and only then may a worker really open a window.
PRESS = """async () => {
  const [notification] = await registration.getNotifications();
  return new Promise((resolve) => {
    clients.openWindow = resolve;
    const event = new NotificationEvent("notificationclick", {notification});
    event.waitUntil = () => {};
    dispatchEvent(event);
  });
}"""


@pytest.fixture
def page_with_notifications():
    with open_chromium(with_notifications=True) as visitors:
        yield visitors.new_page(permissions=["notifications"])
    assert not visitors.problems


def deliver(page, site, push):
    """Hand a decrypted push to the service worker, as the browser's own connection would."""
    worker = page.context.service_workers[-1]
    worker.evaluate(NOTE_NEXT_SHOWN)
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    eventually(lambda: page.wait_for_timeout(20) or registrations)
    target = {"origin": site, "registrationId": registrations[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", {**target, "data": json.dumps(push)})
    # Chromium can lose a notification that is still being shown when the test lists them.
    eventually(lambda: worker.evaluate("hasShown"))


def test_push_is_turned_on_by_a_press_shown_by_the_worker_and_ended_by_logging_out(
    server, page_with_notifications, push_service
):
    page, device = page_with_notifications, push_service.device()
    page.add_init_script(SUBSCRIBE_WITH % json.dumps(device.as_json()))
    me = PageUser(server, page)
    expect(page.locator("parlour-push")).to_have_count(0)
    game, other = SlowGame(server, second=me), SlowGame(server, second=me)
    expect(button(page, "Turn on")).to_be_visible()
    assert page.evaluate("timesAsked") == 0
    button(page, "Turn on").click()
    expect(page.locator("parlour-push")).to_be_hidden()
    assert page.evaluate("serverKey") == Visitor(server).get("push/key/").json()["key"]

    game.move()
    deliver(page, server.url, push := device.expect("your_turn"))
    assert page.evaluate(SHOWN) == [
        {"title": "Your turn", "body": push["body"], "tag": f"/s/{game.id}/"}
    ]
    assert page.context.service_workers[-1].evaluate(PRESS) == f"/s/{game.id}/"

    # The server has dropped the subscription, and the next page registers it again.
    server.sql("DELETE FROM lobby_pushsubscription WHERE endpoint = ?", device.endpoint)
    with page.expect_response("**/push/subscriptions/"):
        page.goto(f"{server.url}/account/logout/")
    other.move()
    deliver(page, server.url, device.expect("your_turn"))
    assert page.evaluate(SHOWN)
    button(page, "Log out anyway").click()
    expect(page.get_by_role("link", name="Log in")).to_be_visible()
    eventually(lambda: not page.evaluate(SHOWN))
    assert not server.sql(
        "SELECT 1 FROM lobby_pushsubscription WHERE endpoint = ?", device.endpoint
    )


def test_chromium_finds_the_site_installable(server, page_with_notifications):
    page = page_with_notifications
    page.goto(server.url)
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    problems = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # Each test's browser is a private window, from which nothing can be installed.
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
    for icon in http.get(f"{server.url}/manifest.webmanifest").json()["icons"]:
        width = int.from_bytes(http.get(server.url + icon["src"]).content[16:20])
        assert icon["sizes"] == f"{width}x{width}"


def test_without_the_site_there_is_a_plain_offline_page_in_the_readers_language(
    make_server, new_page
):
    server, page = make_server(), new_page(locale="ru")
    page.goto(server.url)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    eventually(lambda: page.evaluate("caches.match('/offline/').then(Boolean)"))
    link = f"{server.url}/s/{Guest(server).create()}/"
    server.kill()
    page.goto(link)
    expect(page.get_by_role("heading")).to_have_text("Нет соединения")
    expect(page.locator(".card")).to_have_css("border-radius", "14px")
    server.start()
    page.get_by_role("link").click()
    expect(page.locator(".take-seat")).to_be_visible()


def test_an_upgrade_reaches_a_page_that_was_left_open_but_not_while_someone_types(
    make_server, new_page, tmp_path
):
    for part in ("accounts", "config", "frontend", "games", "gameservers", "lobby"):
        shutil.copytree(ROOT / part, tmp_path / part)
    # With the real settings, since how long files are cached is the point.
    server = make_server({"PYTHONPATH": tmp_path, "DJANGO_SETTINGS_MODULE": None})
    page = PageUser(server, new_page()).page
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.goto(server.url)
    page.get_by_label("Your message").fill("Half a thought")

    server.stop()
    expect(page.locator("[data-offline]")).to_be_visible()
    with (tmp_path / "frontend/static/frontend/js/api.js").open("a") as script:
        script.write("globalThis.isUpgraded = true;")
    server.start()
    expect(page.locator("[data-offline]")).to_be_hidden()
    page.wait_for_timeout(1500)
    expect(page.get_by_label("Your message")).to_have_value("Half a thought")
    with page.expect_navigation():
        page.get_by_label("Your message").fill("")
    assert page.evaluate("isUpgraded")
    version = page.locator("[name=site-version]").get_attribute("content")
    eventually(lambda: [version in name for name in page.evaluate("caches.keys()")] == [True])
