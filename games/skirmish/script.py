"""Records a card's answers and draws, so that its effect can be rerun after each new answer."""

from collections.abc import Callable, Mapping, Sequence

from games.engine import Context
from games.engine.types import T
from games.skirmish.state import Choice, Script
from games.skirmish.types import Event, Move


class Unanswered(Exception):
    """Suspends a play at a question that its script does not answer."""

    def __init__(self, choice: Choice) -> None:
        self.choice = choice


class Run:
    """One run of a card's effect.

    Only events and draws past the end of the script are new, and are added to it.
    """

    def __init__(self, context: Context, script: Script | None = None) -> None:
        self.script = script or Script()
        self.open_picks: list[int] = []
        self._context = context
        self._answers = iter(self.script.answers)
        self._picks = iter(tuple(self.script.picks))
        self._events = 0

    def emit(self, event: Event, private: Mapping[int, Event] | None = None) -> None:
        self._events += 1
        if self._events > self.script.events:
            self.script.events = self._events
            self._context.emit(event, private)

    def pick(self, items: Sequence[T], label: Callable[[T], str | int], secret: bool = False) -> T:
        """One of the items at random. A single item takes no draw."""
        if len(items) == 1:
            return items[0]
        index = next(self._picks, None)
        if index is None:
            index = self._context.chance.pick(range(len(items)), lambda at: label(items[at]))
            self.script.picks.append(index)
            if not secret:
                self.open_picks.append(index)
        return items[index]

    def ask(self, choice: Choice) -> Move:
        answer = next(self._answers, None)
        if answer is None:
            raise Unanswered(choice)
        return answer
