"""Plays dice in a browser, by real clicks."""

from collections import Counter

DIE = ".dice-board button.die[data-face]:enabled"


def scoring_faces(roll):
    """Some dice of the roll that may be kept: a straight, or every 1, 5 and set."""
    for straight in ([2, 3, 4, 5, 6], [1, 2, 3, 4, 5]):
        if set(straight) <= set(roll):
            return straight
    counts = Counter(roll)
    return [face for face in roll if face in (1, 5) or counts[face] >= 3]


def faces_on_offer(page):
    """The faces of the dice that can be tapped now."""
    return page.locator(DIE).evaluate_all("dice => dice.map(die => Number(die.dataset.face))")


def take_turn_if_mine(page) -> bool:
    """If it is this page's turn, keep the dice that score and bank them."""
    roll = faces_on_offer(page)
    if not roll:
        return False
    for _ in range(page.locator(f"{DIE}[aria-pressed=true]").count()):
        page.locator(f"{DIE}[aria-pressed=true]").first.click()
    for face in scoring_faces(roll):
        page.locator(f"{DIE}[data-face='{face}'][aria-pressed=false]").first.click()
    page.locator(".dice-board [data-action=bank]").click()
    return True
