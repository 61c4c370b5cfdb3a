"""What kept dice are worth."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod

Faces = tuple[int, ...]
"""Dice in ascending order."""

FACES = range(1, 7)

COMBINATIONS: dict[Faces, int] = {
    (1,): 10,
    (5,): 5,
    **{(face,) * 3: 10 * face for face in FACES[1:]},
    **{(face,) * 4: 20 * face for face in FACES[1:]},
    **{(face,) * 5: 40 * face for face in FACES[1:]},
    (1,) * 3: 100,
    (1,) * 4: 200,
    (1,) * 5: 350,
    (1, 2, 3, 4, 5): 100,
    (2, 3, 4, 5, 6): 200,
}


@cache
def score(faces: Faces) -> int | None:
    """The points of the best split into combinations, or None if some die is always left over."""
    return max(_splits(faces), default=None) if faces else 0


@cache
def keeps(roll: Faces) -> tuple[tuple[Faces, int], ...]:
    """Every selection that may be kept with its points, best first. A bust has none.

    Among selections of equal worth, the one with fewer dice comes first.
    """
    choices = [[(face,) * n for n in range(roll.count(face) + 1)] for face in FACES]
    selections: Iterator[Faces] = (sum(parts, ()) for parts in product(*choices))
    scoring = [(faces, points) for faces in selections if (points := score(faces))]
    return tuple(sorted(scoring, key=lambda keep: (-keep[1], len(keep[0]), keep[0])))


def rolls(count: int) -> Iterator[tuple[Faces, int]]:
    """Every roll of so many dice, with the number of orders in which it can fall."""
    for roll in combinations_with_replacement(FACES, count):
        yield roll, factorial(count) // prod(factorial(roll.count(face)) for face in FACES)


def _splits(faces: Faces) -> Iterator[int]:
    for combination, points in COMBINATIONS.items():
        # The lowest die must be in some combination, so trying only those misses no split.
        if combination[0] != faces[0] or (rest := _without(faces, combination)) is None:
            continue
        if (more := score(rest)) is not None:
            yield points + more


def _without(faces: Faces, taken: Faces) -> Faces | None:
    rest = list(faces)
    for face in taken:
        if face not in rest:
            return None
        rest.remove(face)
    return tuple(rest)
