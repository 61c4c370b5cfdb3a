from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from lobby.tournaments.formats import FORMATS, Ending, Round
from lobby.tournaments.formats.scoring import total_points
from lobby.tournaments.formats.swiss import pairs
from tests.support.formats import (
    all_tie,
    by_chance,
    comings_and_goings,
    everyone_in,
    field_of,
    first_seat_wins,
    game,
    groups_of,
    meetings,
    played_out,
    seat_balance,
    seeds,
    steps,
    with_round,
    without,
)
from tests.support.fuzzing import quick

SWISS = FORMATS["swiss"]


def legal_rounds(event):
    """Yield the pairs and the bye of every round that the rules allow, by brute force."""
    met, balance = meetings(event.tables), seat_balance(event.tables)

    def may_sit(first, second):
        return balance[first] < 2 and balance[second] > -2

    def pairings(free):
        if not free:
            yield []
        for other in free[1:]:
            pair = (free[0], other)
            if frozenset(pair) not in met and (may_sit(*pair) or may_sit(*pair[::-1])):
                for rest in pairings([entry for entry in free if entry not in pair]):
                    yield [pair, *rest]

    without_a_bye = [entry for entry in event.active if entry not in event.byes]
    for bye in (without_a_bye or event.active) if len(event.active) % 2 else [None]:
        for games in pairings([entry for entry in event.active if entry != bye]):
            yield games, bye


def check_rules(event, paired):
    if len(event.rounds) >= event.planned_rounds:
        assert paired == Ending.COMPLETE
    elif len(event.active) < 2:
        assert paired == Ending.TOO_FEW_LEFT
    elif paired == Ending.NO_PAIRING:
        assert next(legal_rounds(event), None) is None
    else:
        tables = [*event.tables, *paired.tables]
        assert everyone_in(paired) == set(event.active)
        assert set(meetings(tables).values()) == {1}
        assert all(abs(each) <= 2 for each in seat_balance(tables).values())
        assert len(paired.byes) == len(event.active) % 2
        if set(paired.byes) & set(event.byes):
            assert set(event.active) <= set(event.byes)


@settings(quick, max_examples=2 * quick.max_examples)
@given(st.integers(0, 10), st.integers(1, 12), seeds)
def test_the_rules_hold_and_it_ends_only_when_it_must(count, rounds, seed):
    start = field_of(count, planned_rounds=rounds)
    change = comings_and_goings(seed, may_join=True)
    for event, paired in steps(SWISS, start, by_chance(seed), change):
        check_rules(event, paired)


@settings(quick, max_examples=quick.max_examples // 4)
@given(st.integers(9, 14), seeds)
@example(13, 0)
def test_the_rules_hold_when_the_field_is_matched_in_blocks(count, seed):
    start = field_of(count, planned_rounds=14)
    change = comings_and_goings(seed, may_join=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pairs, "WHOLE_FIELD_PAIRS", 1)
        patch.setattr(pairs, "BLOCK_PAIRS", 2)
        for event, paired in steps(SWISS, start, by_chance(seed), change):
            check_rules(event, paired)


@pytest.mark.parametrize("result", [by_chance(1), first_seat_wins], ids=["chance", "first seat"])
def test_a_large_field_is_paired_legally_and_closely(result):
    for event, paired in steps(SWISS, field_of(151, planned_rounds=5), result):
        check_rules(event, paired)
        points = total_points(event)
        for first, second in groups_of(paired) if isinstance(paired, Round) else []:
            assert abs(points[first] - points[second]) <= 1
    assert paired == Ending.COMPLETE


@quick
@given(st.integers(4, 9), st.integers(2, 4), seeds)
def test_the_last_round_has_the_lowest_bye_and_then_the_closest_scores(count, rounds, seed):
    event, _ = played_out(SWISS, field_of(count, planned_rounds=rounds), by_chance(seed))
    paired, event = event.rounds[-1], replace(event, rounds=event.rounds[:-1])
    points = total_points(event)
    bye = paired.byes[0] if paired.byes else None

    def gaps(games):
        return sum((points[first] - points[second]) ** 2 for first, second in games)

    legal = list(legal_rounds(event))
    assert points.get(bye, 0) == min(points.get(other, 0) for _games, other in legal)
    assert gaps(groups_of(paired)) == min(gaps(games) for games, other in legal if other == bye)


def test_the_top_half_opens_against_the_bottom_half():
    paired = SWISS.pair(field_of(9))
    assert [table.entries for table in paired.tables] == [(1, 5), (6, 2), (3, 7), (8, 4)]
    assert paired.byes == (9,)
    assert groups_of(SWISS.pair(field_of(500))) == [[top, top + 250] for top in range(1, 251)]


def test_seats_alternate_when_the_scores_allow_it():
    event, _ = played_out(SWISS, field_of(16, planned_rounds=6), all_tie)
    for entry in event.entries:
        seats = [table.entries.index(entry) for table in event.tables if entry in table.entries]
        assert all(one != other for one, other in pairwise(seats))


@quick
@given(st.integers(2, 10), seeds)
def test_a_small_field_can_go_on_until_everyone_has_met(count, seed):
    start = field_of(count, planned_rounds=count - 1 + count % 2)
    assert played_out(SWISS, start, by_chance(seed))[1] == Ending.COMPLETE


@pytest.mark.parametrize(("count", "rounds"), [(2, 1), (3, 3), (8, 3), (9, 4), (64, 6), (500, 9)])
def test_the_usual_number_of_rounds_follows_the_field(count, rounds):
    assert SWISS.round_count(field_of(count)) == rounds
    assert SWISS.round_count(field_of(count, planned_rounds=2)) == 2


def test_case_42_leaving_and_rejoining_earns_no_second_bye():
    event = field_of(5, planned_rounds=5)
    event = with_round(event, SWISS.pair(event))
    assert event.byes == [5]
    event = with_round(event, SWISS.pair(without(event, 5)))
    event, _ = played_out(SWISS, event)
    assert len(event.byes) == len(set(event.byes)) > 1


def test_case_42_a_late_entry_starts_at_nothing_and_gets_a_game():
    event = field_of(4)
    event = replace(with_round(event, SWISS.pair(event)), entries=(1, 2, 3, 4, 5))
    assert total_points(event)[5] == 0
    assert SWISS.pair(event).byes == (4,)


def test_case_43_it_says_why_it_has_ended():
    event, ending = played_out(SWISS, field_of(4, planned_rounds=5))
    assert (len(event.rounds), ending) == (3, Ending.NO_PAIRING)
    assert SWISS.pair(without(event, 1, 2, 3)) == Ending.TOO_FEW_LEFT
    assert SWISS.pair(without(replace(event, planned_rounds=3), 1, 2, 3, 4)) == Ending.COMPLETE


def test_a_game_that_nobody_came_to_is_still_a_meeting():
    event = field_of(2, planned_rounds=2, rounds=(Round((game(1, 2, (None, None)),)),))
    assert SWISS.pair(event) == Ending.NO_PAIRING


def test_two_who_are_bound_to_have_the_same_seat_cannot_meet():
    rounds = (Round((game(1, 3), game(2, 4))), Round((game(1, 4), game(2, 3))))
    assert SWISS.pair(field_of(4, rounds=rounds)) == Ending.NO_PAIRING
