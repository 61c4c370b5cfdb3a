"""Reversi's table, log and help."""

from games.engine import gettext_noop
from games.engine.layout import Disc, Grid, Heading, Layout, Line, Scores

LAYOUT = Layout(
    Grid(
        "board",
        move="square",
        coordinates=True,
        last="last",
        pieces={"b": Disc("black", seat=0), "w": Disc("white", seat=1)},
    ),
    Scores("discs", gettext_noop("Discs")),
    prompts={"place": gettext_noop("Choose a marked square.")},
    log={
        "place": [
            Line(
                gettext_noop("{seat} plays {square} and turns one disc."),
                when={"turned": 1},
                sound="place",
            ),
            Line(gettext_noop("{seat} plays {square} and turns {turned} discs."), sound="place"),
        ],
        "pass": Line(
            gettext_noop("{seat} has no move and is passed over."), sound="fail", announce=True
        ),
    },
    help=[
        gettext_noop(
            "Finish with more discs of your colour than your opponent has. Black moves first."
        ),
        Heading(gettext_noop("Placing a disc")),
        gettext_noop(
            "Put a disc on an empty square, so that a straight, unbroken line of your opponent’s "
            "discs lies between it and another of yours. The line may run across, up and down, or "
            "diagonally. The squares where you can play are marked."
        ),
        gettext_noop(
            "Every line that the new disc traps turns to your colour. Discs that have just turned "
            "do not trap any more."
        ),
        gettext_noop(
            "You must turn at least one disc. If you cannot, you are passed over and your "
            "opponent moves again. If you can, you must play."
        ),
        Heading(gettext_noop("The end of the game")),
        gettext_noop(
            "The game ends when neither player can move, which is usually when the board is full. "
            "Whoever has more discs wins, and equal numbers are a draw."
        ),
        gettext_noop("If your time runs out, a disc is placed for you."),
        Heading(gettext_noop("Playing well")),
        gettext_noop(
            "A disc in a corner can never be turned. Take corners, and stay off the squares next "
            "to an empty one."
        ),
        gettext_noop(
            "An early lead means little. Turn few discs at first, and leave your opponent few "
            "squares to choose from."
        ),
    ],
)
