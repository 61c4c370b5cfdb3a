import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from lobby.tournaments.formats import FORMATS, Ending, Round, Table
from lobby.tournaments.formats.knockout import Match, bracket
from tests.support.formats import (
    all_tie,
    by_chance,
    comings_and_goings,
    everyone_in,
    field_of,
    game,
    groups_of,
    places_of,
    played_out,
    seeds,
    steps,
    table_shapes,
    with_round,
    without,
)
from tests.support.fuzzing import quick

KNOCKOUT = FORMATS["knockout"]
any_shape = st.just((2, 2)) | table_shapes


def after(*rounds, count=4):
    return field_of(count, rounds=tuple(Round(tables) for tables in rounds))


def test_the_bracket_is_the_standard_one_with_byes_for_the_top_seeds():
    assert groups_of(KNOCKOUT.pair(field_of(8))) == [[1, 8], [4, 5], [2, 7], [3, 6]]
    assert KNOCKOUT.pair(field_of(6)) == Round((Table((5, 4)), Table((6, 3))), byes=(1, 2))


def test_those_who_go_out_in_one_round_share_a_place():
    event, _ = played_out(KNOCKOUT, field_of(6))
    assert places_of(KNOCKOUT, event) == [(1, 1), (2, 2), (3, 3), (4, 3), (5, 5), (6, 5)]
    assert [line.points for line in KNOCKOUT.standings(event)] == [3, 2, 1, 1, 0, 0]


def test_the_bracket_fills_in_as_results_arrive():
    won, going_on = game(5, 4), Table((6, 3))
    event = field_of(6, rounds=(Round((won, going_on), byes=(1, 2)),))
    assert bracket(event) == [
        [
            Match((1, None), through=(1,), is_bye=True),
            Match((4, 5), won, through=(5,)),
            Match((2, None), through=(2,), is_bye=True),
            Match((3, 6), going_on),
        ],
        [Match((1, 5)), Match((2, None))],
        [Match((None, None))],
    ]
    assert places_of(KNOCKOUT, event) == [(1, 1), (2, 1), (5, 1), (3, 4), (6, 4), (4, 6)]


def test_case_46_the_higher_seed_goes_through_from_a_tie_and_the_lower_sits_first():
    event, ending = played_out(KNOCKOUT, field_of(4), all_tie)
    assert [table.entries for table in event.tables] == [(4, 1), (3, 2), (2, 1)]
    assert ending == Ending.COMPLETE
    assert places_of(KNOCKOUT, event) == [(1, 1), (2, 2), (3, 3), (4, 3)]


def test_if_neither_turns_up_the_next_opponent_has_a_bye():
    event = after((game(8, 1, (None, None)), game(5, 4), game(7, 2), game(6, 3)), count=8)
    assert KNOCKOUT.pair(event) == Round((Table((7, 6)),), byes=(5,))


def test_a_winner_who_withdraws_is_not_replaced_and_stays_above_those_it_outlasted():
    event = without(after((game(4, 1), game(3, 2))), 3)
    assert KNOCKOUT.pair(event) == Ending.TOO_FEW_LEFT
    assert places_of(KNOCKOUT, event) == [(4, 1), (3, 2), (1, 3), (2, 3)]


def test_case_43_it_ends_when_everyone_has_withdrawn_or_nobody_comes_to_the_final():
    assert KNOCKOUT.pair(without(field_of(4), 1, 2, 3, 4)) == Ending.TOO_FEW_LEFT
    assert KNOCKOUT.pair(after((game(2, 1, (None, None)),), count=2)) == Ending.TOO_FEW_LEFT


def test_correcting_an_earlier_round_does_not_undo_a_later_one():
    event = after((game(4, 1), game(3, 2)), (game(2, 1),))
    assert [match.through for match in bracket(event)[0]] == [(1,), (2,)]
    assert places_of(KNOCKOUT, event) == [(2, 1), (1, 2), (3, 3), (4, 3)]


def test_larger_tables_are_dealt_in_a_snake_and_send_their_top_half_on():
    event, ending = played_out(KNOCKOUT, field_of(16, table_size=4))
    assert [groups_of(each) for each in event.rounds] == [
        [[1, 8, 9, 16], [2, 7, 10, 15], [3, 6, 11, 14], [4, 5, 12, 13]],
        [[1, 4, 5, 8], [2, 3, 6, 7]],
        [[1, 2, 3, 4]],
    ]
    assert ending == Ending.COMPLETE
    assert [place for _, place in places_of(KNOCKOUT, event)] == [1, 2, 3, 4, *[5] * 4, *[9] * 8]


def test_more_go_through_if_the_final_needs_them():
    event, _ = played_out(KNOCKOUT, field_of(4, table_size=3, min_table_size=3))
    assert [groups_of(each) for each in event.rounds] == [[[2, 3, 4]], [[1, 2, 3]]]


def test_the_bracket_of_larger_tables_shows_the_rounds_to_come():
    event = field_of(10, table_size=4)
    event = with_round(event, KNOCKOUT.pair(event), lambda _table: None)
    assert [[match.entries for match in matches] for matches in bracket(event)] == [
        [(1, 6, 7), (2, 5, 8), (3, 4, 9, 10)],
        [(None,) * 4],
    ]


@quick
@given(st.integers(6, 70), any_shape, seeds)
def test_with_everyone_there_it_takes_the_rounds_that_it_promised(count, shape, seed):
    start = field_of(count, table_size=shape[0], min_table_size=shape[1])
    event, ending = played_out(KNOCKOUT, start, by_chance(seed, absent=0))
    assert (len(event.rounds), ending) == (KNOCKOUT.round_count(start), Ending.COMPLETE)
    assert [place for _, place in places_of(KNOCKOUT, event)[:2]] == [1, 2]
    everyone_gone = without(event, *event.entries)
    assert KNOCKOUT.pair(everyone_gone) == Ending.COMPLETE
    assert KNOCKOUT.standings(everyone_gone) == KNOCKOUT.standings(event)
    assert bracket(everyone_gone) == bracket(event)


def check_who_goes_on(event, paired):
    last, going_on = event.rounds[-1], everyone_in(paired)
    assert set(last.byes) - event.withdrawn <= going_on <= everyone_in(last)
    for table in last.tables:
        results = zip(table.places, table.entries, strict=True)
        order = [entry for _place, entry in sorted(each for each in results if each[0])]
        through = going_on & set(table.entries)
        still_here = [entry for entry in order if entry not in event.withdrawn]
        assert through == set(still_here[: len(through)])
        assert set(order[: len(table.entries) // 2]) - event.withdrawn <= through
        assert len(through) < len(table.entries)


@settings(quick, max_examples=2 * quick.max_examples)
@given(st.integers(0, 40), any_shape, seeds)
def test_only_the_best_who_turned_up_go_on_and_it_always_ends(count, shape, seed):
    start = field_of(count, table_size=shape[0], min_table_size=shape[1])
    change = comings_and_goings(seed, may_join=False)
    for event, paired in steps(KNOCKOUT, start, by_chance(seed), change):
        if event.rounds and isinstance(paired, Round):
            check_who_goes_on(event, paired)
    assert paired in (Ending.COMPLETE, Ending.TOO_FEW_LEFT)
    drawn = [match.table for matches in bracket(event) for match in matches if match.table]
    assert drawn == event.tables
    places = dict(places_of(KNOCKOUT, event))
    assert places.keys() == set(event.entries)
    for each in event.rounds:
        out = [places[entry] for entry in places.keys() - everyone_in(each)]
        assert max(places[entry] for entry in everyone_in(each)) <= min(out, default=count)


@pytest.mark.parametrize("table_size", [2, 4])
def test_the_entries_ids_have_no_bearing_on_their_seeds(table_size):
    event = replace(field_of(8, table_size=table_size), entries=(8, 7, 6, 5, 4, 3, 2, 1))
    event, _ = played_out(KNOCKOUT, event, all_tie)
    assert places_of(KNOCKOUT, event)[:2] == [(8, 1), (7, 2)]
