from itertools import combinations, pairwise

from games.connect_four.grid import EMPTY, FREE, LINES, drop, winning_cells


def with_discs(cells, disc="0"):
    return "".join(disc if cell in cells else FREE for cell in range(42))


def test_the_distinct_positions_up_to_eight_discs_match_the_published_counts():
    playing, counts, won_counts = {EMPTY}, [], []
    for discs in range(8):
        reached = dict(
            drop(cells, column, discs % 2)
            for cells in playing
            for column, top in enumerate(cells[::6], 1)
            if top == FREE
        )
        playing = {cells for cells, last in reached.items() if not winning_cells(cells, last)}
        counts.append(len(reached))
        won_counts.append(len(reached) - len(playing))
    assert counts == [7, 49, 238, 1120, 4263, 16422, 54859, 184275]
    assert won_counts == [0, 0, 0, 0, 0, 0, 728, 1892]


def test_of_all_sets_of_four_cells_exactly_the_69_straight_lines_win():
    def is_straight(cells):
        places = [divmod(cell, 6) for cell in cells]
        steps = {(c2 - c1, r2 - r1) for (c1, r1), (c2, r2) in pairwise(places)}
        return len(steps) == 1 and steps <= {(0, 1), (1, 0), (1, 1), (1, -1)}

    fours = list(combinations(range(42), 4))
    winning = {four for four in fours if winning_cells(with_discs(four), four[0])}
    assert len(winning) == 69
    assert winning == set(filter(is_straight, fours))


def test_any_disc_of_any_line_completes_it_for_either_seat():
    assert len(LINES) == 69
    for line in LINES:
        for disc in "01":
            assert [winning_cells(with_discs(line, disc), cell) for cell in line] == [line] * 4


def test_a_disc_that_completes_several_lines_marks_them_all():
    five_across_and_four_up = (2, 8, 14, 15, 16, 17, 20, 26)
    assert winning_cells(with_discs(five_across_and_four_up), 14) == five_across_and_four_up
