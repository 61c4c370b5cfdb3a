"""Checkers positions drawn as text, with square 1 in the top row."""

from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import replace

from games.checkers.positions import from_text
from games.checkers.types import State
from games.engine import Match


def match_at(drawing, seat=0, **state):
    """The drawing has only the dark squares: `d` and `l` are men, and capitals are kings."""
    board = "".join(drawing.split())
    assert len(board) == 32
    start = Match.start("checkers")
    saved = replace(start.saved, state=Raw(encode(State(from_text(board, seat), **state))))
    return Match.restore("checkers", 2, {}, start.key, saved)


def paths(match):
    (prompt,) = match.prompts.values()
    return sorted(list(move.path) for move in prompt.moves)


def play(match, *moves):
    for path in moves:
        match = match.play(min(match.prompts), {"path": path})
    return match
