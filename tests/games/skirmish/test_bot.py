import random

import pytest

from benchmarks.strength import compare
from games.engine import Decision, Match, get_game
from games.skirmish.bot import choose
from games.skirmish.cards import CARDS
from games.skirmish.state import Side, State, Table
from games.skirmish.types import Move, Options, RoundResult

thinking_levels = pytest.mark.parametrize("level", ["medium", "hard"])


def position(hand, own=0, enemy=0, passed=False, winners=()):
    """Seat 0 to move, holding cards numbered from 10, with one unit of that power on each side."""
    sides = [Side.empty(seat, "Storm King") for seat in range(2)]
    for seat, power in enumerate((own, enemy)):
        sides[seat].hand = [
            CARDS[name].piece(10 + 40 * seat + index) for index, name in enumerate(hand)
        ]
        if power:
            wolf = CARDS["Wolf"].piece(100 + seat)
            wolf.power = power
            sides[seat].row("melee").units.append(wolf)
    sides[1].passed = passed
    results = [RoundResult((1 - winner, winner), winner) for winner in winners]
    return State(Table(sides, 102), len(winners) + 1, 0, results=results)


def move_in(state, level):
    game = get_game("skirmish")
    decision = Decision(0, Options(), game.view(state, 0), game.prompts(state)[0])
    return choose(decision, level, random.Random(0))


def test_each_level_beats_the_one_below():
    assert compare("skirmish", ["medium", "easy"], range(36)).won >= 31
    tally = compare("skirmish", ["hard", "medium"], range(54))
    assert tally.won > tally.lost


@thinking_levels
@pytest.mark.parametrize("winners", [(), (0,), (1,), (0, 1)])
def test_it_passes_when_ahead_of_an_opponent_who_has_passed(level, winners):
    state = position(["Frost Rider"] * 3, own=6, enemy=5, passed=True, winners=winners)
    assert move_in(state, level) == Move("pass")


@thinking_levels
@pytest.mark.parametrize("passed", [False, True])
@pytest.mark.parametrize("winners", [(1,), (0, 1)])
def test_it_never_passes_away_the_match(level, passed, winners):
    state = position(["Frost Rider"] * 5, enemy=35, passed=passed, winners=winners)
    assert move_in(state, level).action == "play"


@thinking_levels
def test_it_gives_up_a_first_round_that_would_cost_its_hand(level):
    assert move_in(position(["Frost Rider"] * 6, enemy=45, passed=True), level) == Move("pass")


@thinking_levels
def test_it_aims_a_card_where_it_does_most(level):
    state = position(["Frost Rider", "Pyromancer"], enemy=30, passed=True, winners=(0, 1))
    move = move_in(state, level)
    assert (move.card, move.row) == (11, "melee")


@thinking_levels
def test_it_does_not_hand_over_the_match_with_its_last_card(level):
    assert move_in(position(["Turncoat Giant"], 9, 1, winners=(0, 1)), level) == Move("pass")


def test_hard_overtakes_with_its_cheapest_card():
    state = position(["Forest Warden", "Frost Rider", "Eldest Sister"], enemy=5, passed=True)
    assert move_in(state, "hard").card == 11


@thinking_levels
def test_it_redraws_only_cards_that_the_deck_would_summon(level):
    state = position(["Frost Rider", "Eldest Sister", "Youngest Sister"])
    state.turn, own = None, state.table.sides[0]
    own.redraws, own.deck = 3, [CARDS["Fog"].piece()]
    assert move_in(state, level) == Move("redraw", 12)
    own.hand.pop()
    assert move_in(state, level) == Move("keep")


@thinking_levels
def test_it_plays_a_deck_unlike_the_starters_and_repeats_with_the_same_seed(level):
    names = [name for name, face in CARDS.items() if face.tier == "bronze"]
    deck = "\n".join(["Hungry Ancient", "Court Seer", "Turncoat Giant", *names, *names])
    for seed in range(3):
        match = Match.start("skirmish", key=b"%d" % seed, loadouts=[deck, deck])
        while not match.outcome:
            seat = min(match.prompts)
            move = match.bot_move(seat, level, random.Random(match.seq))
            assert move == match.bot_move(seat, level, random.Random(match.seq))
            match = match.play(seat, move)
