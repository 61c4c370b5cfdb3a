"""How a game of Checkers is drawn, told and taught."""

from games.engine import gettext_noop
from games.engine.layout import Disc, Grid, Heading, Layout, Line, Note, Scores

HELP: list[str | Heading] = [
    gettext_noop(
        "Capture all of your opponent’s pieces, or leave them with no move. These are the English "
        "rules, also called American checkers. Dark moves first."
    ),
    Heading(gettext_noop("Moving a piece")),
    gettext_noop(
        "A piece moves one square diagonally forward, to an empty square. Tap one that has a ring "
        "and then where it should go, or drag it there."
    ),
    Heading(gettext_noop("Capturing")),
    gettext_noop(
        "Capture by jumping diagonally over an opponent’s piece next to yours, to the empty square "
        "just behind it. An ordinary piece captures only forward."
    ),
    gettext_noop(
        "If you can capture, you must, and the same piece jumps on for as long as it can. Tap each "
        "square that it lands on. Of several captures you may choose any, even a shorter one."
    ),
    Heading(gettext_noop("Kings")),
    gettext_noop(
        "A piece that reaches the far row is crowned as a king, which ends the turn. A king moves "
        "and captures backward as well as forward, but still goes only one square at a time."
    ),
    Heading(gettext_noop("Drawn games")),
    gettext_noop(
        "The game is drawn when the same position comes up for the third time, or after 40 moves "
        "each in which only kings move and nothing is captured."
    ),
]

LAYOUT = Layout(
    Grid(
        "board",
        move="path",
        pieces={
            "d": Disc("black", label=gettext_noop("dark piece"), seat=0),
            "D": Disc("black", label=gettext_noop("dark king"), crowned=True),
            "l": Disc("white", label=gettext_noop("light piece"), seat=1),
            "L": Disc("white", label=gettext_noop("light king"), crowned=True),
        },
        dark_only=True,
        coordinates=True,
        turned_for=[0],
        last="last",
    ),
    Scores("pieces", gettext_noop("Pieces")),
    Note(gettext_noop("Moves left until a draw: {moves_to_draw}")),
    prompts={
        "move": gettext_noop("Move a piece."),
        "capture": gettext_noop("You must capture."),
    },
    log={
        "step": gettext_noop("{seat} moves from {start} to {end}."),
        "capture": [
            Line(gettext_noop("{seat} captures a piece: {path:cell}."), {"count": 1}, sound="hit"),
            Line(gettext_noop("{seat} captures {count} pieces: {path:cell}."), sound="hit"),
        ],
        "crown": Line(gettext_noop("{seat} crowns a king on {square}."), sound="score"),
        "end": [
            Line(gettext_noop("{seat} has no pieces left."), {"reason": "no_pieces"}),
            Line(
                gettext_noop("{seat} is blocked and cannot move."),
                {"reason": "blocked"},
                announce=True,
            ),
            Line(
                gettext_noop("A draw: the same position has come up three times."),
                {"reason": "repetition"},
                announce=True,
            ),
            Line(
                gettext_noop("A draw: 40 moves each with only kings and no capture."),
                {"reason": "forty_moves"},
                announce=True,
            ),
        ],
    },
    help=HELP,
)
