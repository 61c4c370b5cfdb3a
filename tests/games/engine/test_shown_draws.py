import pytest

from games.engine import Event
from games.engine.conformance import Nonconformance, check_game
from games.engine.layout import STANDARD_DECK, BadLayout, Layout, ShowsDeal, ShowsRoll, layout_of
from games.spades.rules import Spades
from tests.support.layout_games.sheets import Keeps


class Thrown(Event, tag="throw"):
    faces: list[int]


class Throws(Keeps):
    """Every step is one roll of all the dice."""

    def start(self, setup, context):
        return self._show(super().start(setup, context), context)

    def apply(self, state, seat, move, context):
        return self._show(super().apply(state, seat, move, context), context)

    def _show(self, state, context):
        state.dice = sorted(context.chance.log[-1].result)
        context.emit(Thrown(state.dice))
        return state


class ThrowsAgainUnseen(Throws):
    def forfeit(self, state, seat, context):
        state.dice = context.chance.roll(3)
        return super().forfeit(state, seat, context)


def declaring(rules, **draws):
    layout = Layout(*rules.layout.description.parts, draws=draws)
    return type("Changed", (rules,), {"layout": layout})()


def test_rolls_that_are_shown_as_declared_pass():
    game = declaring(Throws, throw=ShowsRoll("faces", view="dice"))
    assert check_game(game, 1) > 1
    assert layout_of(game)["draws"] == {"throw": {"draw": "roll", "field": "faces", "view": "dice"}}


@pytest.mark.parametrize(
    ("game", "problem"),
    [
        (declaring(Throws, threw=ShowsRoll("faces")), "['roll'] needs one event"),
        (declaring(ThrowsAgainUnseen, throw=ShowsRoll("faces")), "['roll'] needs one event"),
        (declaring(Throws, throw=ShowsRoll("faces", sides=8)), "is not a roll of"),
        (declaring(Throws, throw=ShowsRoll("faces", view="totals")), "but `view.totals` has"),
        (declaring(Throws, throw=ShowsRoll("faces", view="die")), "not a field of the view"),
        (declaring(Throws, throw=ShowsRoll("face")), "no seat is shown `face`"),
        (declaring(Spades, deal=ShowsDeal("hand", 12)), "but `hand` has"),
        (declaring(Spades, deal=ShowsDeal("hand", 13, STANDARD_DECK[::-1])), "not a shuffle of"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_kit_says_where_a_draw_is_not_shown_as_declared(game, problem):
    with pytest.raises(Nonconformance) as caught:
        check_game(game, 1)
    assert problem in caught.value.problem


def test_a_bad_declaration_names_its_setting():
    with pytest.raises(BadLayout, match=r"layout\.draws\[\.\.\.\]\.count"):
        layout_of(declaring(Spades, deal=ShowsDeal("hand", 0)))
