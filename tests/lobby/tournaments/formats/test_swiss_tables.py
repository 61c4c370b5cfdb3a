"""A Swiss at tables of more than two."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lobby.tournaments.formats import FORMATS, Ending
from tests.support.formats import (
    by_chance,
    comings_and_goings,
    everyone_in,
    field_of,
    groups_of,
    meetings,
    played_out,
    seeds,
    steps,
    table_shapes,
    with_round,
)
from tests.support.fuzzing import quick

SWISS = FORMATS["swiss"]


def most_seated(count, event):
    """Return the most entries, up to `count`, that some mix of allowed tables seats."""
    sizes = range(event.min_table_size, event.table_size + 1)
    totals = {0}
    for total in range(count + 1):
        if any(total - size in totals for size in sizes):
            totals.add(total)
    return max(totals)


@quick
@given(st.integers(0, 30), table_shapes, st.integers(1, 4), seeds)
def test_as_many_play_as_can_and_the_byes_go_round(count, shape, rounds, seed):
    start = field_of(count, table_size=shape[0], min_table_size=shape[1], planned_rounds=rounds)
    change = comings_and_goings(seed, may_join=True)
    for event, paired in steps(SWISS, start, by_chance(seed), change):
        if len(event.rounds) == rounds:
            assert paired == Ending.COMPLETE
        elif len(event.active) < event.min_table_size:
            assert paired == Ending.TOO_FEW_LEFT
        else:
            assert everyone_in(paired) == set(event.active)
            playing = set(event.active) - set(paired.byes)
            assert len(playing) == most_seated(len(event.active), event)
            byes = Counter(event.byes)
            assert all(byes[one] <= byes[other] for one in paired.byes for other in playing)


@pytest.mark.parametrize(
    ("count", "smallest", "sizes", "byes"),
    [(9, 2, [3, 3, 3], ()), (10, 3, [3, 3, 4], ()), (5, 3, [4], (5,)), (10, 4, [4, 4], (10, 9))],
)
def test_short_tables_come_before_byes(count, smallest, sizes, byes):
    paired = SWISS.pair(field_of(count, table_size=4, min_table_size=smallest))
    assert (sorted(map(len, groups_of(paired))), paired.byes) == (sizes, byes)


def test_the_top_seeds_start_apart_and_the_winners_then_meet():
    event = field_of(16, table_size=4)
    first = SWISS.pair(event)
    assert groups_of(first) == [[1, 8, 9, 16], [2, 7, 10, 15], [3, 6, 11, 14], [4, 5, 12, 13]]
    second = SWISS.pair(with_round(event, first))
    assert groups_of(second) == [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("count", "size", "rounds"), [(9, 3, 4), (16, 4, 5), (60, 4, 7)])
def test_nobody_meets_twice_where_that_can_be_avoided(count, size, rounds, seed):
    start = field_of(count, table_size=size, planned_rounds=rounds)
    event, _ = played_out(SWISS, start, by_chance(seed))
    assert set(meetings(event.tables).values()) == {1}


def test_repeats_that_cannot_be_avoided_are_few():
    event, _ = played_out(SWISS, field_of(8, table_size=4, planned_rounds=2))
    assert Counter(meetings(event.tables).values())[2] == 4


def test_one_table_plays_every_round_and_its_seats_go_round():
    event, ending = played_out(SWISS, field_of(4, table_size=4, planned_rounds=4))
    assert ending == Ending.COMPLETE
    for entry in event.entries:
        assert {table.entries.index(entry) for table in event.tables} == {0, 1, 2, 3}


def test_nobody_has_one_seat_much_more_often_than_another():
    event, _ = played_out(SWISS, field_of(40, table_size=4, planned_rounds=8), by_chance(0))
    seats = Counter(each for table in event.tables for each in enumerate(table.entries))
    assert len(seats) == 40 * 4
    assert max(seats.values()) <= 3
