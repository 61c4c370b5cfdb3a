import hmac
import random

import pytest

from games.engine import BadSetup, IllegalMove, Match

BUST = "223346"


def play(match, *moves):
    """Make moves such as "15 roll" for whoever is to play."""
    for move in moves:
        faces, then = move.split()
        [seat] = match.prompts
        match = match.play(seat, {"keep": [int(face) for face in faces], "then": then})
    return match


def kinds(match):
    return [event["kind"] for event in match.frame(None)["events"]]


def test_kept_dice_add_up_until_they_are_banked(start):
    match = play(start("152346 5234"), "15 roll")
    view = match.frame(None)["view"]
    assert (view["scores"], view["turn"], view["turn_points"]) == ([0, 0], 0, 15)
    assert view["roll"] == [5, 2, 3, 4]
    view = play(match, "5 bank").view(None)
    assert (view.scores, view.turn, view.turn_points, len(view.roll)) == ((20, 0), 1, 0, 6)


def test_dice_from_different_rolls_never_combine(start):
    assert play(start("112346 1234"), "11 roll", "1 bank").view(None).scores == (30, 0)


def test_a_bust_loses_the_turns_points_and_no_others(start):
    match = play(start(f"122346 {BUST} 111234 234"), "1 bank", "111 roll")
    assert {"kind": "bust", "seat": 0, "lost": 100} in match.frame(None)["events"]
    assert (match.view(None).scores, list(match.prompts)) == ((10, 0), [1])


def test_an_opening_roll_can_bust(start):
    match = start(f"{BUST} {BUST}", seats=3)
    assert kinds(match) == ["roll", "bust", "roll", "bust", "roll"]
    assert list(match.prompts) == [2]


@pytest.mark.parametrize("move", [" bank", "2 bank", "12 roll", "11 bank", "51 bank", "1 pass"])
def test_only_scoring_dice_on_the_table_in_ascending_order_can_be_kept(start, move):
    faces, then = move.split(" ")
    with pytest.raises(IllegalMove):
        start("152336").play(0, {"keep": [int(face) for face in faces], "then": then})


@pytest.mark.parametrize("dice", range(5, 11))
def test_hot_dice_roll_all_the_dice_again(start, dice):
    match = play(start(dice=dice), "1" * dice + " roll")
    assert kinds(match) == ["keep", "hot_dice", "roll"]
    assert (match.view(None).turn, len(match.view(None).roll)) == (0, dice)


def test_without_hot_dice_keeping_the_last_die_means_banking(start):
    match = play(start("234562 5", hot_dice=False), "23456 roll")
    assert match.frame(0)["prompt"]["moves"] == [{"keep": [5], "then": "bank"}]


def test_banking_the_target_wins_at_once_and_the_others_rank_by_total(start):
    match = play(start(seats=4, target=100), "1 bank", "11 bank", "1 bank")
    assert play(match, "111 roll").outcome is None
    assert play(match, "111 bank").frame(0)["outcome"] == {
        "ranks": [3, 2, 3, 1],
        "results": ["lost", "lost", "lost", "won"],
        "reason": "target",
    }


@pytest.mark.parametrize(
    ("reply", "ranks"), [("11 bank", (3, 1, 2)), ("111 bank", (3, 1, 1)), ("1111 bank", (3, 2, 1))]
)
def test_a_last_round_gives_everyone_else_one_turn(start, reply, ranks):
    match = start(BUST, seats=3, target=100, last_round=True)
    match = play(match, "111 bank")
    assert "last_round" in kinds(match)
    match = play(match, reply)
    assert list(match.prompts) == [0]
    assert play(match, "1 bank").outcome.ranks == ranks


def test_a_last_turn_that_opens_with_a_bust_ends_the_game(start):
    match = play(start(f"111234 {BUST}", target=100, last_round=True), "111 bank")
    assert match.outcome.ranks == (1, 2)


def test_a_leader_who_resigns_in_the_last_round_ranks_last(start):
    match = play(start(seats=3, target=100, last_round=True), "111 bank").forfeit(0)
    assert play(match, "1 bank", "11 bank").outcome.ranks == (3, 2, 1)


def test_resigners_are_skipped_and_rank_last_whatever_they_scored(start):
    match = play(start(seats=4), "1111 bank", "1 roll").forfeit(1)
    assert (match.view(None).turn, match.view(None).turn_points) == (2, 0)
    match = play(match, "1 bank", "1 bank", "1 bank")
    assert list(match.prompts) == [2]
    assert match.forfeit(0).prompt_id(2) == match.prompt_id(2)
    outcome = match.forfeit(0).forfeit(2).outcome
    assert (outcome.ranks, outcome.reason) == ((3, 4, 2, 1), "forfeit")


def test_a_time_out_banks_the_highest_scoring_selection(start):
    match = play(start("1234466 222222", dice=7), "1 roll").time_out(0)
    assert kinds(match) == ["timeout", "keep", "bank", "roll"]
    assert match.view(None).scores == (10 + 80, 0)


def test_one_clock_covers_a_whole_turn(start):
    match = start(f"111111 11111 {BUST}")
    rolled_on = play(match, "1 roll")
    assert rolled_on.prompts[0].turn == match.prompts[0].turn
    assert play(rolled_on, "1 bank").prompts[0].turn != match.prompts[0].turn


@pytest.mark.parametrize(
    ("seats", "options"),
    [(1, {}), (9, {})]
    + [(2, {"target": target}) for target in (49, 100_001)]
    + [(2, {"dice": dice}) for dice in (4, 11)],
)
def test_seats_and_options_out_of_range_are_refused(seats, options):
    with pytest.raises(BadSetup):
        Match.start("dice", seats, options)


@pytest.mark.parametrize("seats", range(2, 9))
def test_play_goes_round_in_seat_order_with_dice_that_anyone_can_recompute(seats):
    key, rng = bytes([seats]) * 32, random.Random(seats)
    options = {"dice": 5 + seats % 6, "hot_dice": seats % 2 == 0, "last_round": seats > 4}
    match = Match.start("dice", seats, options, key)
    events = match.frame(None)["events"]
    while not match.outcome:
        [seat] = match.prompts
        match = match.play(seat, match.bot_move(seat, ("easy", "medium")[seat % 2], rng))
        events += match.frame(None)["events"]

    turns = [event["seat"] for event in events if event["kind"] in ("bank", "bust")]
    assert turns == [turn % seats for turn in range(len(turns))]
    thrown = [face for event in events if event["kind"] == "roll" for face in event["faces"]]
    digests = (hmac.digest(key, str(k).encode(), "sha256") for k in range(len(thrown)))
    assert thrown == [int(digest.hex(), 16) % 6 + 1 for digest in digests]
    scores = match.view(None).scores
    assert scores[match.outcome.ranks.index(1)] == max(scores) >= 1000
