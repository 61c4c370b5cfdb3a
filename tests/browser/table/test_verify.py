import copy
import secrets
import shlex

from django.core.management import call_command
from playwright.sync_api import expect

from tests.support.browser import pages, skirmish
from tests.support.browser.chromium import INSECURE_HOST
from tests.support.browser.pages import showing
from tests.support.clients import Guest

FAILS = "This game does not check out"
HOLDS = "This game checks out"
PARTLY = "The recorded draws check out"
# Under a new address the page's script runs again, at a fraction of the cost of a reload.
CHECK_AGAIN = """async (address) => {
  document.querySelector(".verify-verdict").replaceChildren();
  document.querySelector(".verify-findings").replaceChildren();
  await import(address);
}"""


def verdict(page):
    return page.locator(".verify-verdict h2")


def open_verify(page):
    showing(page).get_by_role("link", name="Verify").click()
    page.wait_for_url("**/verify/")


def fetch_record(page):
    site, session = page.url.removesuffix("/verify/").split("/s/")
    return page.request.get(f"{site}/api/v1/sessions/{session}/record/").json()


def expect_verdict(page, record, path, value, finding, heading=FAILS):
    tampered = inner = copy.deepcopy(record)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    page.route("**/record/", lambda route: route.fulfill(json=tampered))
    page.evaluate(CHECK_AGAIN, f"/static/frontend/js/verify/page.js?{secrets.token_hex(4)}")
    expect(verdict(page)).to_have_text(heading)
    expect(page.locator(".verify-findings")).to_contain_text(finding)
    page.unroute("**/record/")


def test_a_game_is_verified_and_tampering_is_caught_and_plain_http_points_to_the_command(
    server, new_page, tmp_path, capsys
):
    host = new_page(reduced_motion="reduce")
    friend = new_page(phone=True, dark=True, reduced_motion="reduce")
    insecure = server.url.replace("127.0.0.1", INSECURE_HOST)
    link = pages.start_game(host, friend, server.url, insecure, option_target=100_000)
    for page in (host, friend):
        pages.skip_animations(page)
    pages.play_until(lambda: pages.take_turn_if_mine(host), friend)
    expect(host.locator(".table-log .seat-0", has_text=" banks ")).to_have_count(1)
    host.reload()
    pages.skip_animations(host)
    pages.play_until(lambda: pages.take_turn_if_mine(host), friend)
    pages.resign(host)

    open_verify(host)
    expect(verdict(host)).to_have_text(HOLDS)
    expect(host.locator(".verify-findings")).to_contain_text("saw while playing match")
    record = fetch_record(host)
    die = record["draws"][0]["result"][0] % 6 + 1
    mine = max(i for i, step in enumerate(record["steps"]) if step["seat"] == 0 and step["move"])
    for path, value, finding in [
        (["draws", 0, "result", 0], die, "Draw 1 is not what the seeds give"),
        (["seeds", 0], "ab", "not those that were shown when play began"),
        (["server_seed"], "ab" * 32, "does not match its commitment"),
        (["draws"], record["draws"][1:], "missing, repeated or out of order"),
        (["draws"], record["draws"][:-1], "you saw are not those in the record"),
        (["outcome", "ranks"], [1, 2], "The result is not"),
        (["outcome", "results"], ["drawn", "drawn"], "The result is not"),
    ]:
        expect_verdict(host, record, path, value, finding)
    for path, value, finding, heading in [
        (["steps", mine, "move", "then"], "roll", "another device", PARTLY),
        (["draws"], [], "leaves out the draws", PARTLY),
        (["server_seed"], "", "leaves out the seeds", "The draws cannot be checked"),
        (["outcome", "reason"], "reworded", "The result is the one", HOLDS),
    ]:
        expect_verdict(host, record, path, value, finding, heading)

    open_verify(friend)
    expect(verdict(friend)).to_have_text("Finish the check on your computer")
    with friend.expect_download() as download:
        friend.get_by_role("link", name="Download the record").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    _, command, name, *kept = shlex.split(friend.get_by_label("Command").input_value())
    call_command(command, tmp_path / name, *kept)
    printed = capsys.readouterr().out
    assert printed.startswith("The record holds.")
    assert "Not checked" not in printed

    # Under the site's other name, the same browser has kept nothing.
    friend.goto(f"{link}replay/")
    friend.get_by_role("link", name="Verify").click()
    expect(verdict(friend)).to_have_text("The record agrees with itself")


def test_cards_are_verified_and_a_commitment_that_changes_is_caught(server, new_page):
    page = new_page(reduced_motion="reduce")
    pages.open_table(page, server.url, "Verifier", game="skirmish", turn_seconds=300)
    pages.skip_animations(page)
    with page.expect_response("**/add-bot/"):
        page.locator("button[name=level][value=easy]").click()
    expect(page.locator(skirmish.PICKABLE).first).to_be_visible()
    page.locator(skirmish.PICKABLE).last.click()
    skirmish.action(page, "swap").click()
    expect(page.locator(skirmish.PICKABLE).first).to_be_visible()
    pages.resign(page)
    open_verify(page)
    expect(verdict(page)).to_have_text(HOLDS)
    record = fetch_record(page)
    other_deck = record["loadouts"][1].replace("\n3 ", "\n2 ", 1)
    expect_verdict(page, record, ["loadouts", 1], other_deck, "were shuffled are not those")
    expect_verdict(page, record, ["draws", 0, "result", 0], "Wolf", "you saw are not those")

    seeds = page.evaluate(
        """async (session) => {
          const { seedFor } = await import("/static/frontend/js/session/seeds.js");
          const { Observations } = await import("/static/frontend/js/verify/observations.js");
          new Observations(session).welcomed("f".repeat(64));
          await new Promise((done) => setTimeout(done));
          return [["x", "a"], ["x", "a"], ["x", "b"], ["x", "a"], ["y", "a"]].map(
            ([id, commitment]) => seedFor(id, 0, commitment));
        }""",
        record["id"],
    )
    assert seeds[0] == seeds[1]
    assert len(set(seeds)) == 4
    expect_verdict(page, record, ["id"], record["id"], "changed its commitment")


def test_a_game_that_was_open_on_two_devices_fails_on_neither(server, new_page):
    first = new_page(reduced_motion="reduce")
    link = pages.open_table(first, server.url, "Twice", turn_seconds=300)
    session_id = link.split("/")[-2]
    opponent = Guest(server)
    opponent.join(session_id)
    second = new_page(storage_state={"cookies": first.context.cookies()})
    second.goto(link)
    socket = opponent.connect(session_id, presence=True)
    pages.button(first, "I’m ready").click()
    socket.expect("presence", ready=[0])
    # In a rematch each device presses this by itself, whether or not the seat is ready.
    second.locator(".ready-check button").dispatch_event("click")
    socket.send("ready", seed="ab")
    expect(showing(second).locator(".table-board")).to_be_visible()
    socket.send("resign")

    for page in (first, second):
        open_verify(page)
    expect(verdict(first)).to_have_text(HOLDS)
    expect(verdict(second)).to_have_text("The record agrees with itself")
    expect(second.locator(".verify-findings")).to_contain_text("another device, verify there")
    assert "--seed" in first.get_by_label("Command").input_value()
    assert "--seed" not in second.get_by_label("Command").input_value()
    socket.close()
