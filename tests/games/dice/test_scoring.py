from collections import Counter
from itertools import combinations, combinations_with_replacement, product

import pytest

from games.dice.scoring import keeps, score


def selections(most):
    for size in range(1, most + 1):
        yield from combinations_with_replacement(range(1, 7), size)


def brute_force(most):
    """The best total of every pile of combinations, built up rather than split as the rules do."""
    table = [((1,), 10), ((5,), 5), ((1, 2, 3, 4, 5), 100), ((2, 3, 4, 5, 6), 200)]
    for size, per_pip, ones in [(3, 10, 100), (4, 20, 200), (5, 40, 350)]:
        table += [((f,) * size, ones if f == 1 else per_pip * f) for f in range(1, 7)]
    best = {}

    def pile_on(pile, total, first):
        best[pile] = max(total, best.get(pile, 0))
        for index, (faces, points) in enumerate(table[first:], first):
            if len(pile) + len(faces) <= most:
                pile_on(tuple(sorted(pile + faces)), total + points, index)

    pile_on((), 0, 0)
    del best[()]
    return best


def test_every_selection_of_up_to_ten_dice_scores_as_a_brute_force_says():
    best = brute_force(10)
    scores = {faces: score(faces) for faces in selections(10)}
    assert len(scores) == 8007
    assert scores == {faces: best.get(faces) for faces in scores}


def test_every_roll_offers_exactly_its_scoring_selections_best_first():
    best = brute_force(10)
    for roll in selections(10):
        parts = {part for size in range(len(roll)) for part in combinations(roll, size + 1)}
        offered = keeps(roll)
        assert sorted(offered) == sorted((part, best[part]) for part in parts & best.keys())
        assert [points for _, points in offered] == sorted(dict(offered).values(), reverse=True)


@pytest.mark.parametrize(
    ("faces", "points"),
    [
        ("123456", 210),
        ("112345", 110),
        ("111111", 360),
        ("222222", 40),
        ("22222", 80),
        ("223344", None),
        ("12", None),
    ],
)
def test_dice_score_as_their_best_split(faces, points):
    assert score(tuple(map(int, faces))) == points


def test_119_of_the_923_selections_of_up_to_six_dice_score():
    assert Counter(bool(score(faces)) for faces in selections(6)) == {True: 119, False: 923 - 119}


@pytest.mark.parametrize(("dice", "busts"), list(enumerate([4, 16, 60, 204, 600, 1440], 1)))
def test_the_known_number_of_rolls_bust(dice, busts):
    rolls = product(range(1, 7), repeat=dice)
    assert sum(not keeps(tuple(sorted(roll))) for roll in rolls) == busts
