from games.engine import Match
from games.engine.conformance import check_game

from parlour_high_roller.rules import Rules


def test_random_games_keep_the_contract():
    assert check_game(Rules(), games=10) > 10


def test_holding_banks_the_pot():
    # The key fixes the dice, and this one does not open with a 1.
    match = Match.start(Rules(), key=b"example").play(0, {"action": "roll"})
    pot = match.view(0).pot
    assert match.play(0, {"action": "hold"}).view(0).scores == [pot, 0]
