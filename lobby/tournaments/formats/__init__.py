"""Who plays whom, and who is ahead. The same event always gives the same answers."""

from lobby.tournaments.formats.knockout import Knockout
from lobby.tournaments.formats.ladder import Ladder
from lobby.tournaments.formats.round_robin import RoundRobin
from lobby.tournaments.formats.swiss import Swiss
from lobby.tournaments.formats.types import Ending, Event, Format, Places, Round, Standing, Table

__all__ = ["FORMATS", "Ending", "Event", "Format", "Places", "Round", "Standing", "Table"]

FORMATS: dict[str, Format] = {
    "swiss": Swiss(),
    "round_robin": RoundRobin(),
    "knockout": Knockout(),
    "ladder": Ladder(),
}
