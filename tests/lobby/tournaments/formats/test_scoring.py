from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lobby.tournaments.formats import FORMATS, Round, Standing, Table
from lobby.tournaments.formats.scoring import points_at, total_points
from tests.support.formats import (
    by_chance,
    comings_and_goings,
    field_of,
    game,
    places_of,
    seeds,
    steps,
    table_shapes,
    without,
)
from tests.support.fuzzing import quick

SWISS = FORMATS["swiss"]


@pytest.mark.parametrize(
    ("table_size", "places", "points"),
    [
        (2, (1, 2), (1, 0)),
        (2, (1, 1), (0.5, 0.5)),
        (2, (None, 1), (0, 1)),
        (2, (None, None), (0, 0)),
        (4, (2, 4, 1, 3), (2, 0, 3, 1)),
        (4, (1, 1, 3, 4), (2.5, 2.5, 1, 0)),
        (4, (1, 2, None, None), (3, 2, 0, 0)),
        (4, (1, 2, 3), (3, 1.5, 0)),
        (4, (1, 1), (1.5, 1.5)),
    ],
)
def test_points_go_by_place(table_size, places, points):
    assert points_at(Table(tuple(range(len(places))), places), table_size) == points


def test_a_bye_is_worth_a_win_and_a_game_in_progress_nothing():
    event = field_of(4, table_size=3, rounds=(Round((Table((1, 2, 3)),), byes=(4,)),))
    assert total_points(event) == {1: 0, 2: 0, 3: 0, 4: 2}
    assert {line.tie_breaks["buchholz"] for line in SWISS.standings(event)} == {0}


def test_a_worked_example_of_the_tie_breaks():
    rounds = (
        Round((game(1, 3), game(4, 2, (1, 1))), byes=(5,)),
        Round((game(5, 1), game(2, 3, (1, None))), byes=(4,)),
    )
    assert SWISS.standings(without(field_of(5, rounds=rounds), 3)) == [
        Standing(5, 1, 2, {"buchholz": 1, "sonneborn_berger": 1}),
        Standing(2, 2, 1.5, {"buchholz": 1.5, "sonneborn_berger": 0.75}),
        Standing(4, 2, 1.5, {"buchholz": 1.5, "sonneborn_berger": 0.75}),
        Standing(1, 4, 1, {"buchholz": 2, "sonneborn_berger": 0}),
        Standing(3, 5, 0, {"buchholz": 2.5, "sonneborn_berger": 0}),
    ]


@pytest.mark.parametrize("name", ["swiss", "round_robin", "knockout"])
def test_before_any_game_all_share_first_place_in_seed_order(name):
    assert places_of(FORMATS[name], field_of(3)) == [(1, 1), (2, 1), (3, 1)]
    assert places_of(FORMATS[name], field_of(0)) == []


def exact_merits(event):
    """Work out each entry's points, Buchholz and Sonneborn-Berger again, in fractions."""
    win = event.table_size - 1
    points = {entry: Fraction(win * event.byes.count(entry)) for entry in event.entries}
    shares = {entry: [] for entry in event.entries}
    for table in event.tables:
        places = dict(zip(table.entries, table.places, strict=True))
        for entry, place in places.items():
            for other in places.keys() - {entry}:
                theirs = places[other] or 99
                share = Fraction((place <= theirs) + (place < theirs), 2) if place else Fraction(0)
                points[entry] += share * win / (len(places) - 1)
                shares[entry].append((other, share))
    return {
        entry: (
            points[entry],
            sum(points[other] for other, _share in shares[entry]),
            sum(points[other] * share for other, share in shares[entry]),
        )
        for entry in event.entries
    }


@quick
@given(st.integers(2, 14), st.just((2, 2)) | table_shapes, seeds)
def test_the_standings_agree_with_exact_arithmetic(count, shape, seed):
    start = field_of(count, table_size=shape[0], min_table_size=shape[1], planned_rounds=3)
    *_, (event, _ending) = steps(
        SWISS, start, by_chance(seed), comings_and_goings(seed, may_join=True)
    )
    merits = exact_merits(event)
    standings = SWISS.standings(event)
    assert [line.entry for line in standings] == sorted(merits, key=merits.get, reverse=True)
    for line in standings:
        assert line.place == 1 + sum(other > merits[line.entry] for other in merits.values())
        shown = [float(round(each, 6)) for each in merits[line.entry]]
        assert [line.points, *line.tie_breaks.values()] == shown
