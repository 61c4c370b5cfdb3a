"""The table of Spades, with its log and its help."""

from games.engine import gettext_noop
from games.engine.layout import (
    Choice,
    Hand,
    Heading,
    Layout,
    Line,
    Scores,
    ScoreSheet,
    ShowsDeal,
    Trick,
)
from games.spades.tricks import TRICKS

NIL_LABEL = {"0": gettext_noop("Nil")}

SCORING_ROWS = {
    "bid": gettext_noop("Tricks bid"),
    "taken": gettext_noop("Tricks taken"),
    "for_bid": gettext_noop("For the bid"),
    "for_bags": gettext_noop("For bags"),
    "for_nil": gettext_noop("For nil"),
    "penalty": gettext_noop("For ten bags"),
    "points": gettext_noop("Total"),
}

LOG: dict[str, str | Line | list[str | Line]] = {
    "deal": Line(gettext_noop("Deal {deal}. {first:player} begins."), sound="roll"),
    "bid": [
        Line(gettext_noop("{seat} bids nil!"), when={"bid": 0}, announce=True),
        gettext_noop("{seat} bids {bid}."),
    ],
    "play": [
        Line(
            gettext_noop("{seat} plays the {card:card}. Spades are broken."),
            when={"breaks_spades": True},
            sound="hit",
        ),
        gettext_noop("{seat} plays the {card:card}."),
    ],
    "trick": [
        Line(
            gettext_noop("{seat} takes the trick, and the nil fails!"),
            when={"breaks_nil": True},
            sound="fail",
            announce=True,
        ),
        gettext_noop("{seat} takes the trick."),
    ],
    "nil": [
        Line(
            gettext_noop("{seat} makes nil, which wins 100 points."),
            when={"made": True},
            sound="score",
            announce=True,
        ),
        gettext_noop("{seat} misses nil, which costs 100 points."),
    ],
    "bags": Line(
        gettext_noop("{seats.0:player} and {seats.1:player} lose {penalty} points for their bags."),
        sound="fail",
        announce=True,
    ),
    "score": [
        Line(
            gettext_noop(
                "{seats.0:player} and {seats.1:player} bid {bid} and take {taken}. "
                "Points: {points}."
            ),
            when={"made": True},
            sound="score",
            announce=True,
        ),
        Line(
            gettext_noop(
                "{seats.0:player} and {seats.1:player} bid {bid} but take only {taken}. "
                "Points: {points}."
            ),
            sound="fail",
            announce=True,
        ),
    ],
}

HELP: list[str | Heading] = [
    gettext_noop(
        "You and the player opposite are a team. Everyone is dealt 13 cards, and says how many "
        "tricks they expect to take. Your team scores by taking at least as many as you both bid."
    ),
    Heading(gettext_noop("Taking tricks")),
    gettext_noop(
        "A trick is one card from each player. Follow the suit of the first card if you can, and "
        "otherwise play any card. The highest spade takes the trick or, with no spade, the highest "
        "card of the first suit. Aces are high. Whoever takes a trick leads to the next."
    ),
    gettext_noop(
        "You may not lead a spade until one has been played, unless you hold nothing else."
    ),
    Heading(gettext_noop("Bidding")),
    gettext_noop(
        "Each player bids once, and partners’ bids add up to 13 at most. As a guide, count a trick "
        "for each ace, each king, and each spade after your third. Most hands are worth about 3."
    ),
    gettext_noop(
        "Nil is a promise to take no trick at all. It wins 100 points if you keep it, and loses "
        "100 if you do not. Any tricks that you take still count for your team. If your partner "
        "bids nil, play high cards, so that theirs lose."
    ),
    Heading(gettext_noop("Scoring a deal")),
    gettext_noop(
        "A team that makes its bid scores 10 points for each trick bid. A team that falls short "
        "loses 10 for each trick bid."
    ),
    gettext_noop(
        "Each extra trick is a bag, and scores 1 point. Bags add up from deal to deal, and every "
        "tenth costs 100 points. So a bid of 5 scores 52 with seven tricks, and −50 with four."
    ),
    Heading(gettext_noop("The end of the game")),
    gettext_noop(
        "The game ends after a deal that leaves a team with {target} points or more, or down at "
        "−200. The higher score wins, and level teams play on. There are 30 deals at most."
    ),
]

LAYOUT = Layout(
    Scores("scores", gettext_noop("Points"), by_team=True),
    Scores("bags", gettext_noop("Bags"), by_team=True),
    Scores("team_taken", gettext_noop("Tricks"), by_team=True, of="team_bids"),
    Scores("just_scored", gettext_noop("Last deal"), by_team=True),
    Scores("bids", gettext_noop("Bid"), labels=NIL_LABEL),
    Scores("taken", gettext_noop("Taken")),
    Trick("table", winner="winner"),
    Hand("hand", move="card"),
    Choice("bid", labels=NIL_LABEL),
    ScoreSheet(
        "last_deal",
        label=gettext_noop("The last deal"),
        rows=SCORING_ROWS,
        by_team=True,
        total=False,
    ),
    ScoreSheet("history", label=gettext_noop("Deal"), by_team=True),
    prompts={
        "bid": gettext_noop("How many tricks will you take?"),
        "play": gettext_noop("Play a card."),
    },
    log=LOG,
    help=HELP,
    draws={"deal": ShowsDeal("hand", count=TRICKS, view="hand")},
)
