"""Building a deck in the editor and sitting down with it, by real clicks."""

from playwright.sync_api import expect

from tests.support.browser.pages import button, showing


def build_deck(page, site, name, starter, *, without, adding):
    """Swap one card in a copy of a starter deck, and save. A visitor becomes a guest."""
    page.goto(f"{site}/decks/new/?from={starter.slug}")
    button(page, f"Remove {without}").click()
    button(page, f"Add {adding}").click()
    page.get_by_label("Deck name").fill(name)
    expect(page.get_by_text("This deck is legal.")).to_be_visible()
    save_deck(page)


def save_deck(page):
    with page.expect_navigation():
        button(page, "Save").click()
    expect(page.locator("#saved-state")).to_have_text("Saved")


def choose_deck(page, name):
    """On the game's page, the form for a new table, an invitation or the waiting room."""
    showing(page).get_by_label("Your deck").select_option(label=name)


def open_table_with(page, site, deck):
    """Create a table as someone who is signed in. Returns its address."""
    page.goto(f"{site}/play/skirmish/")
    page.get_by_text("Clock details").click()
    page.get_by_label("Turn clock").select_option("300")
    choose_deck(page, deck)
    button(page, "Create table").click()
    page.wait_for_url("**/s/*/")
    return page.url
