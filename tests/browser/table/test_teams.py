"""Partners choose their seats, win together, and see that wherever the game is shown."""

from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from config.management.commands.verify import read_file
from games.engine.verification import verify
from tests.support import plugins, team_games
from tests.support.clients import Guest


def press(button):
    button.focus()
    button.page.keyboard.press("Enter")


def test_a_partnership_from_the_invitation_to_the_replay(make_server, new_page, tmp_path):
    server = make_server(team_games.declare(tmp_path))
    host, page = Guest(server, "Anna"), new_page()
    table = host.create("pairs", turn_seconds=600)
    page.goto(f"{server.url}/s/{table}/")

    rivals = [Guest(server, name) for name in ("Boris", "Clara")]
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda rival: rival.join(table, seat=1), rivals))
    assert sorted(reply.json().get("code", "") for reply in replies) == ["", "seat_taken"]
    expect(page.get_by_role("list", name="Team 2").get_by_role("link")).to_have_count(1)

    page.get_by_role("textbox").first.fill("Dmitri")
    press(page.get_by_role("button", name="Team 2 · Seat 4"))
    expect(page.get_by_role("heading", name="Waiting for players")).to_be_visible()
    press(page.get_by_role("button", name="Team 1 · Seat 3"))
    expect(page.get_by_role("list", name="Team 1")).to_contain_text("Dmitri")
    rivals.sort(key=lambda rival: rival.id != host.session(table)["seats"][1]["user"])
    rivals[1].join(table).raise_for_status()

    sockets = [player.connect(table) for player in (host, *rivals)]
    for socket in sockets:
        socket.send("ready")
    page.get_by_role("button", name="I’m ready").click()
    for seq, socket in enumerate(sockets[:2]):
        socket.reach(seq)
        socket.move({"number": 2})
    page.locator(".table-board").get_by_role("button", name="3").click()
    sockets[2].reach(3)
    sockets[2].move({"number": 2})

    outcome = sockets[0].reach(4)["outcome"]
    assert outcome["results"] == ["won", "lost", "won", "lost"]
    expect(page.locator(".table-result h2")).to_have_text("Your team wins!")
    expect(page.locator(".team-standings .won")).to_contain_text("Anna")
    assert host.session(table)["outcome"] == outcome
    assert host.get(f"sessions/{table}/replay/").json()["frames"][-1]["outcome"] == outcome
    (file := tmp_path / "record.json").write_bytes(host.get(f"sessions/{table}/record/").content)
    with plugins.visible(tmp_path):
        assert verify(read_file(file)).missing_rules is None

    page.context.clear_cookies()
    page.goto(f"{server.url}/s/{table}/replay/?step=4")
    expect(page.locator(".table-result h2")).to_have_text("Anna and Dmitri win")
    expect(page.locator(".badge[data-seat='3']")).to_contain_text("Team 2")
    for socket in sockets:
        socket.close()
