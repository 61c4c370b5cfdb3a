import random

import pytest

from lobby.tournaments.formats import ladder

ORDER = (1, 2, 3, 4, 5, 6)


def random_order(rng):
    return tuple(rng.sample(range(100), rng.randint(2, 30)))


def test_an_entry_reaches_three_places_up():
    assert [ladder.within_reach(ORDER, entry) for entry in (1, 3, 6)] == [(), (1, 2), (3, 4, 5)]


@pytest.mark.parametrize(
    ("places", "wins"),
    [((1, 2), True), ((1, None), True), ((1, 1), False), ((2, 1), False), ((None, None), False)],
)
def test_only_a_win_takes_the_place(places, wins):
    assert ladder.challenger_wins(places) is wins


@pytest.mark.parametrize("seed", range(30))
def test_a_climb_moves_the_winner_alone_and_can_be_undone(seed):
    rng = random.Random(seed)
    order = random_order(rng)
    winner, loser = rng.sample(order, 2)

    climbed = ladder.climb(order, winner, loser)

    assert climbed.index(winner) == min(order.index(winner), order.index(loser))
    assert [e for e in climbed if e != winner] == [e for e in order if e != winner]
    assert ladder.climb_down(climbed, winner, order.index(winner) + 1) == order


def test_nobody_climbs_over_someone_who_has_left():
    assert ladder.climb(ORDER, 5, 99) == ladder.climb(ORDER, 99, 2) == ORDER


@pytest.mark.parametrize("seed", range(30))
def test_the_idle_sink_one_place_if_anyone_below_is_active(seed):
    rng = random.Random(seed)
    order = random_order(rng)
    idle = set(rng.sample(order, rng.randint(0, len(order))))

    sunk = ladder.sink(order, idle)

    assert [e for e in sunk if e not in idle] == [e for e in order if e not in idle]
    for entry in idle:
        has_active_below = not idle.issuperset(order[order.index(entry) :])
        assert sunk.index(entry) == order.index(entry) + has_active_below
