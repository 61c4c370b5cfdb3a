from pkgutil import resolve_name

import pytest

from games.engine import Prompt, Selection, TextInput
from games.engine.conformance import Nonconformance, check_game
from games.engine.layout import (
    BadLayout,
    Button,
    Choice,
    Counter,
    Dice,
    Disc,
    Grid,
    Hand,
    Layout,
    Line,
    Note,
    Pile,
    Scores,
    Trick,
    layout_of,
)
from games.engine.layout.whole import read, translations_of
from tests.support.layout_games import GAMES
from tests.support.layout_games.cards import Eights, Move
from tests.support.layout_games.grids import Flips, Hops
from tests.support.layout_games.sheets import Clues, Keeps, Say

GRID = Grid("board", move="square")


def with_layout(rules, *parts, **settings):
    return type("Changed", (rules,), {"layout": Layout(*parts, **settings)})()


@pytest.mark.parametrize("slug", GAMES)
def test_a_layout_that_fits_passes_and_reads_back_from_its_json(slug):
    game = resolve_name(GAMES[slug])()
    assert check_game(game, 1) > 1
    assert read(layout_of(game)) == game.layout.description


@pytest.mark.parametrize(
    ("game", "problem"),
    [
        (
            with_layout(Flips, Grid("bored", move="square")),
            "`bored`, which is not a field of the v",
        ),
        (
            with_layout(Flips, Grid("board", move="cell")),
            "`cell`, which is not a field of the move",
        ),
        (with_layout(Flips, GRID, Note("{discs.x}")), "names `discs.x`"),
        (with_layout(Flips, GRID, endings={"full": "{total}"}), "ending 'full' names `total`"),
        (with_layout(Flips, GRID, help=["First to {target}."]), "not a field of the options"),
        (with_layout(Flips, GRID, Counter("discs", "Discs")), "needs a number or a text"),
        (with_layout(Flips, GRID, Scores("board")), "needs a list of 2"),
        (with_layout(Flips, Grid("board", move="square", columns=7)), "Check its `columns`"),
        (with_layout(Flips, Grid("board", move="square", columns=32)), "parts[0].columns"),
        (with_layout(Flips, Grid("board", move="square", columns=16)), "cannot be made"),
        (with_layout(Flips, Grid("board")), "cannot be made on the layout"),
        (with_layout(Flips, GRID, log={"place": "{seat} plays {cell}."}), "names `cell`, which {"),
        (with_layout(Flips, GRID, log={"placed": ""}), "`log` has no text for 'place'"),
        (with_layout(Flips, GRID, prompts={"mvoe": ""}), "`prompts` has no text for 'move'"),
        (with_layout(Flips, Grid("board", pieces={"B": Disc("red")})), "cannot draw 'b'"),
        (with_layout(Hops, Grid("board", move="path", columns=4)), "cannot be made"),
        (with_layout(Eights, Hand("hand", move="card")), "cannot draw 'skip'. Add it to `cards`"),
        (with_layout(Eights, Choice("card"), Pile("stock", {"action": "draw"})), "cannot tell"),
        (with_layout(Keeps, Dice("dice", "keep"), Button("Roll", {"roll": 1})), "cannot be made"),
        (with_layout(Clues, Button("Pass", {"skip": True})), "needs TextField('clue'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_kit_says_what_does_not_fit(game, problem):
    with pytest.raises(Nonconformance) as caught:
        check_game(game, 1)
    assert problem in caught.value.problem


@pytest.mark.parametrize(
    ("choices", "problem"),
    [(["8C", "2S"], "its part does not show it"), (["8C", "KH"], "selects it for the form")],
)
def test_a_selection_must_be_on_the_table_and_leave_the_listed_moves_their_taps(choices, problem):
    class Selects(Eights):
        def prompts(self, state):
            moves = [Move(card="KH")] if choices[1] == "KH" else [Move(cards=["8C"])]
            return {0: Prompt("play", moves, state.turn, form={"cards": Selection(choices, 1, 1)})}

    with pytest.raises(Nonconformance, match=problem):
        check_game(Selects(), 1)


def test_a_listed_example_of_a_form_needs_no_button():
    class Typed(Clues):
        layout = Layout(*Clues.layout.description.parts[:-1])

        def prompts(self, state):
            prompt = Prompt("clue", [Say("fruit")], state.round, form={"clue": TextInput(20)})
            return dict.fromkeys(state.waiting, prompt)

    assert check_game(Typed(), 1) == 5


@pytest.mark.parametrize(
    ("layout", "problem"),
    [
        (Layout(), "`layout.parts`"),
        (Layout("board"), "`layout.parts[0]`"),
        (Layout(Grid("board", pieces={"x": Disc("#f00")})), "`layout.parts[0].pieces[...].colour`"),
        (Layout(Grid("board", label="a\x00")), "`layout.parts[0].label`"),
        (
            Layout(Grid("sea", pieces={"x": Disc("pink")})),
            "in the grid 'sea'. The colours are black",
        ),
        (Layout(Pile("stock", move="draw")), '{"action": "draw"}'),
        (Layout(Trick("one"), Trick("other")), "one trick at most"),
        (Layout(GRID, log={"place": "{seat:name} {x:html}"}), "`layout.log.place`"),
        (Layout(GRID, log={"place": Line("", sound="siren")}), "sound`"),
        (Layout(GRID, help=[object()]), "unsupported"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_layout_names_the_field(layout, problem):
    with pytest.raises(BadLayout) as caught:
        layout_of(type("Rules", (), {"layout": layout})())
    assert problem in str(caught.value)


def test_texts_are_translated_by_the_layout_itself_and_then_by_a_catalogue():
    catalogue = {"Place a disc.": "catalogue", "{seat} plays {square}.": "{seat}: {square}"}
    found = translations_of(layout_of(Flips()), "ru", lambda text: catalogue.get(text, text))
    assert found == {**catalogue, "Place a disc.": "Поставьте фишку."}
