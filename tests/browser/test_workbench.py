"""An author's visit to `parlour dev`."""

from playwright.sync_api import expect

from tests.support.browser.audit import Audit
from tests.support.servers.workbench import RULES, on_each_move, save, workbench


def test_an_author_plays_breaks_and_mends_a_game(tmp_path, new_page):
    file = tmp_path / "rules.py"
    file.write_text(RULES)
    with workbench(tmp_path) as bench:
        page, audit = new_page(reduced_motion="reduce"), Audit(bench.url)
        page.goto(bench.url)
        first, second, spectator = (
            page.get_by_role("region", name=name, exact=True)
            for name in ("Seat 0", "Seat 1", "Spectator")
        )
        state = page.get_by_role("region", name="State")

        def add(seat, number):
            seat.get_by_label("How many").fill(str(number))
            page.keyboard.press("Enter")

        expect(first).to_contain_text("Your die")
        expect(spectator.get_by_text("Your die")).to_be_hidden()
        add(first, 7)
        expect(first.locator(".table-board")).to_contain_text("7 is unlucky.")
        expect(first.get_by_label("How many")).to_have_value("7")
        add(first, 3)
        add(second, 4)
        expect(state).to_contain_text("total: 7")
        page.get_by_role("button", name="Previous step").press("Enter")
        expect(state).to_contain_text("total: 3")
        add(second, 5)
        expect(state).to_contain_text("total: 8")

        save(file, on_each_move("assert move.add < 5, '<b>too many</b>'"))
        problem = page.get_by_role("alert").filter(has_text="Step 2 raised an error")
        expect(problem).to_contain_text("AssertionError: <b>too many</b>")
        audit.check(page)
        save(file, on_each_move("state.total += 1").replace('"Total"', '"Sum"'))
        expect(problem).to_be_hidden()
        expect(state).to_contain_text("total: 10")
        expect(spectator).to_contain_text("Sum")

        page.get_by_label("Who plays Seat 0").select_option("Easy bot")
        expect(state).to_contain_text("turn: 3")
        page.get_by_role("button", name="Resign Seat 1").click()
        expect(first.locator(".bench-status")).to_contain_text("Won")
        expect(second.locator(".bench-status")).to_contain_text("Lost")
        page.get_by_role("button", name="Copy as a test").click()
        assert "match.forfeit(1)" in page.get_by_role("dialog").get_by_role("textbox").input_value()
        page.keyboard.press("Escape")

        page.set_viewport_size({"width": 390, "height": 844})
        page.get_by_label("Seats").select_option("8")
        page.get_by_label("Seed", exact=True).fill("mine")
        page.keyboard.press("Enter")
        expect(page.locator(".table-board")).to_have_count(9)
        assert bench.state()["table"]["seed"] == "mine"
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        page.get_by_role("button", name="Русский").click()
        expect(page.locator("summary", has_text="Журнал игры").first).to_be_visible()
        assert audit.faults == []
