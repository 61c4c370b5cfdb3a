"""Plays Skirmish in a browser, by real clicks. A `page` may also be a locator in one."""

BOARD = ".sk-board:visible"
PICKABLE = f"{BOARD} .sk-hand .sk-lit"
PLACE = f"{BOARD} .sk-field .sk-lit"
# Few enough that a hand lasts the match, and a test does not last long.
CARDS_A_ROUND = 2
READ_THE_BOARD = """boards => boards.map(board => ({
  prompt: board.dataset.prompt,
  held: board.querySelectorAll(".sk-hand .sk-card").length,
  points: board.querySelectorAll(".sk-won").length,
  picked: !!board.querySelector(".sk-hand [aria-pressed=true]"),
  lit: !!board.querySelector(".sk-field .sk-lit"),
}))[0]"""


def action(page, name):
    """A button under the question: swap, keep, play, pass, confirm, cancel or skip."""
    return page.locator(f"{BOARD} [data-action={name}]")


def prompt_kind(page):
    """The kind of prompt that this page's board offers now, if any."""
    board = page.locator(BOARD).evaluate_all(READ_THE_BOARD)
    return board and board["prompt"]


def pass_round(page):
    action(page, "pass").click()
    action(page, "confirm").click()


def take_turn_if_mine(page) -> bool:
    """Take the next step that this page owes: keep the hand, pick a card, aim it, or pass."""
    board = page.locator(BOARD).evaluate_all(READ_THE_BOARD)
    if not board or not board["prompt"]:
        return False
    saved = 11 - CARDS_A_ROUND * (board["points"] + 1)
    if board["prompt"] == "redraw":
        action(page, "keep").click()
    elif board["lit"]:
        # At its edge, since units may cover the middle of a place that is a whole row.
        page.locator(PLACE).last.click(position={"x": 1, "y": 12})
    elif board["picked"]:
        action(page, "play").click()
    elif board["prompt"] == "play" and board["held"] <= saved:
        pass_round(page)
    else:
        page.locator(PICKABLE).first.click()
    return True
