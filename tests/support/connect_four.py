"""Plays Connect Four in a browser, by real clicks. A `page` may also be a locator in one."""

from playwright.sync_api import TimeoutError as PlaywrightTimeout

COLUMN = ".c4-board button.c4-column[aria-disabled=false]:visible"


def columns_on_offer(page):
    """The columns that take a disc from this page now."""
    return page.locator(COLUMN).evaluate_all("all => all.map(one => Number(one.dataset.column))")


def drop(page, column, **click_options):
    page.locator(f"{COLUMN}[data-column='{column}']").click(**click_options)


def take_turn_if_mine(page) -> bool:
    """If it is this page's turn, drop into the leftmost free column.

    When both players do so, the starter wins the round on disc 19, along the bottom row.
    """
    columns = columns_on_offer(page)
    if not columns:
        return False
    try:
        drop(page, columns[0], timeout=3000)
    except PlaywrightTimeout:
        # The turn can end under us, by a time-out or a resignation.
        if columns_on_offer(page) == columns:
            raise
        return False
    return True
