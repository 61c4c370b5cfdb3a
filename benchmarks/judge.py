"""Perfect verdicts on Connect Four positions, from the solver bitbully.

bitbully is under the AGPL, so it is no dependency of Parlour and is loaded only on demand.
"""

import importlib
from collections.abc import Sequence

HOW_TO_INSTALL = """\
This needs the solver bitbully. It is under the AGPL, so give it an environment of its own:

    python -m venv /tmp/judge
    /tmp/judge/bin/pip install bitbully msgspec numpy

Then run this command again with /tmp/judge/bin/python."""


class Judge:
    def __init__(self) -> None:
        try:
            self._bitbully = importlib.import_module("bitbully")
        except ModuleNotFoundError:
            raise SystemExit(HOW_TO_INSTALL) from None
        self._solver = self._bitbully.BitBully()

    def result(self, columns: Sequence[int]) -> int:
        """1, 0 or -1 as the player to move wins, draws or loses, after these columns (1 to 7)."""
        board = self._bitbully.Board([column - 1 for column in columns])
        if board.has_win():
            return -1
        if not board.moves_left():
            return 0
        if board.can_win_next():
            return 1
        score: int = self._solver.negamax(board, -1, 1)
        return (score > 0) - (score < 0)
