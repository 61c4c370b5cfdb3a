import pytest
from hypothesis import given
from hypothesis import strategies as st

from lobby.tournaments.formats import FORMATS, Ending, Round, Standing
from tests.support.formats import (
    by_chance,
    comings_and_goings,
    everyone_in,
    field_of,
    game,
    groups_of,
    meetings,
    played_out,
    seat_balance,
    seeds,
    steps,
    without,
)
from tests.support.fuzzing import quick

ROUND_ROBIN = FORMATS["round_robin"]


def no_result(_table):
    return None


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6, 7, 8, 39, 40])
def test_everyone_meets_once_with_even_seats_and_no_need_of_results(count):
    event, ending = played_out(ROUND_ROBIN, field_of(count), no_result)
    assert ending == Ending.COMPLETE
    assert len(event.rounds) == ROUND_ROBIN.round_count(event) == count - 1 + count % 2
    assert len(event.tables) == len(meetings(event.tables)) == count * (count - 1) // 2
    assert {abs(each) for each in seat_balance(event.tables).values()} == {1 - count % 2}
    assert sorted(event.byes) == (list(event.entries) if count % 2 else [])


@pytest.mark.parametrize("count", [2, 5, 6])
def test_the_second_cycle_swaps_the_seats(count):
    event, _ = played_out(ROUND_ROBIN, field_of(count, double=True))
    games = [table.entries for table in event.tables]
    half = count * (count - 1) // 2
    assert games[half:] == [(second, first) for first, second in games[:half]]
    assert len(event.rounds) == ROUND_ROBIN.round_count(event)


def test_the_top_two_seeds_of_an_even_field_meet_last():
    event, _ = played_out(ROUND_ROBIN, field_of(6))
    assert [1, 2] in groups_of(event.rounds[-1])


@quick
@given(st.integers(2, 12), st.booleans(), seeds)
def test_withdrawals_leave_byes_and_change_no_other_game(count, double, seed):
    start = field_of(count, double=double)
    schedule = played_out(ROUND_ROBIN, start, no_result)[0].rounds
    change = comings_and_goings(seed, may_join=False)
    for event, paired in steps(ROUND_ROBIN, start, by_chance(seed), change):
        if len(event.rounds) == len(schedule):
            assert paired == Ending.COMPLETE
        elif len(event.active) < 2:
            assert paired == Ending.TOO_FEW_LEFT
        else:
            due = schedule[len(event.rounds)].tables
            assert list(paired.tables) == [t for t in due if event.withdrawn.isdisjoint(t.entries)]
            assert everyone_in(paired) == set(event.active)


def test_case_43_it_ends_when_everyone_has_withdrawn():
    assert ROUND_ROBIN.pair(without(field_of(3), 1, 2, 3)) == Ending.TOO_FEW_LEFT
    assert ROUND_ROBIN.pair(field_of(1)) == Ending.TOO_FEW_LEFT


def test_ties_are_broken_by_sonneborn_berger():
    rounds = (
        Round((game(1, 4), game(2, 3))),
        Round((game(1, 3), game(4, 2))),
        Round((game(2, 1), game(3, 4))),
    )
    assert ROUND_ROBIN.standings(field_of(4, rounds=rounds)) == [
        Standing(2, 1, 2, {"sonneborn_berger": 3}),
        Standing(1, 2, 2, {"sonneborn_berger": 2}),
        Standing(4, 3, 1, {"sonneborn_berger": 2}),
        Standing(3, 4, 1, {"sonneborn_berger": 1}),
    ]
