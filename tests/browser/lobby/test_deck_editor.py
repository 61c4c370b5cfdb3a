from playwright.sync_api import expect

from games.skirmish import decks
from games.skirmish.starters import STARTERS
from tests.support.browser.decks import choose_deck, open_table_with, save_deck
from tests.support.browser.pages import button, showing


def test_a_visitor_imports_edits_saves_exports_and_sits_down_with_a_deck(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/decks/")
    page.get_by_role("link", name="Import").click()
    page.get_by_label("Paste a deck").fill("1 Storm King\n3 Cave Spidr")
    button(page, "Import these cards").click()
    expect(page.get_by_role("alert")).to_contain_text("The nearest is Cave Spider.")
    content = ("Mists\r\n" + STARTERS[0].text.replace("1 Rain", "")).encode("utf-16")
    page.set_input_files("#import-file", {"name": "a.txt", "mimeType": "", "buffer": content})
    expect(page.locator("#reasons")).to_contain_text("This one has 24.")

    page.reload()
    expect(page.get_by_label("Deck name")).to_have_value("Mists")
    page.get_by_label("Search the cards").fill("tonic")
    expect(page.locator("#collection li:visible")).to_have_count(1)
    button(page, "Add Iron Tonic").press("Enter")
    expect(page.locator("#reasons")).to_have_text("This deck is legal.")
    save_deck(page)

    button(page, "Export").click()
    page.get_by_label("One line (.cg)").check()
    with page.expect_download() as download:
        button(page, "Download").click()
    assert download.value.suggested_filename == "Mists.cg"
    exported = download.value.path().read_text()
    assert decks.names(exported) == decks.names(STARTERS[0].text.replace("Rain", "Iron Tonic"))
    expect(page.get_by_label("The deck as text")).to_have_value(exported)
    page.goto(f"{server.url}/decks/new/")
    expect(page.locator("#counts")).to_contain_text("0 / 25–40")

    open_table_with(page, server.url, "Mists")
    choose_deck(page, "War Band")
    expect(page.get_by_text("You will play with this deck.")).to_be_visible()
    page.reload()
    expect(showing(page).get_by_label("Your deck")).to_have_value("war-band")

    page.goto(f"{server.url}/decks/")
    button(page, "Delete").click()
    button(page, "Yes, delete").click()
    expect(page.get_by_text("You have no decks of your own yet.")).to_be_visible()


def test_an_old_draft_does_not_open_over_a_newer_save_nor_outlive_its_login(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/decks/new/")
    name = page.get_by_label("Deck name")
    name.fill("First")
    save_deck(page)
    name.fill("Old draft")
    other_device = new_page(storage_state={"cookies": page.context.cookies()})
    other_device.goto(page.url)
    other_device.get_by_label("Deck name").fill("Newer")
    save_deck(other_device)

    page.reload()
    expect(page.locator("#note")).to_contain_text("older than the saved deck")
    expect(name).to_have_value("Newer")
    button(page, "Use them instead").click()
    expect(name).to_have_value("Old draft")

    page.goto(f"{server.url}/decks/new/")
    name.fill("Secret plan")
    page.goto(f"{server.url}/account/logout/")
    with page.expect_navigation():
        page.locator("main form button").click()
    page.goto(f"{server.url}/decks/new/")
    expect(page.locator("#counts")).to_contain_text("0 / 25–40")
    expect(name).to_have_value("")
    assert "draft" not in page.evaluate("JSON.stringify(localStorage)")
