"""Plays Connect Four in a browser, by real clicks. A `page` may also be a locator in one."""

COLUMN = ".c4-board button.c4-column[aria-disabled=false]:visible"


def columns_on_offer(page):
    """The columns that take a disc from this page now."""
    return page.locator(COLUMN).evaluate_all("all => all.map(one => Number(one.dataset.column))")


def drop(page, column):
    page.locator(f"{COLUMN}[data-column='{column}']").click()


def take_turn_if_mine(page) -> bool:
    """If it is this page's turn, drop into the leftmost free column.

    When both players do so, the starter wins the round on disc 19, along the bottom row.
    """
    columns = columns_on_offer(page)
    if columns:
        drop(page, columns[0])
    return bool(columns)
