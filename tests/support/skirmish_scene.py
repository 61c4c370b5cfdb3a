"""Sets up a Skirmish position by card names, and plays on from it through `Match`."""

import itertools

import msgspec

from games.engine import Match, SavedMatch
from games.skirmish.cards import CARDS
from games.skirmish.state import Side, State, Table
from games.skirmish.types import ROWS


class Scene:
    """Seat 0 is to play. A zone is "Wolf, Frost Rider:3", with a power where it has changed.

    Zones are `hand`, `deck`, `graveyard` and the rows, and `enemy_hand` and so on for seat 1.
    `weather` maps such row names to their weather. Each hand gets a spare card, so as not to pass.
    """

    def __init__(self, hand="", *, key=0, weather=None, spare=True, **zones):
        ids = itertools.count(200)
        zones["hand"] = hand
        sides = [Side.empty(seat, "Storm King") for seat in (0, 1)]
        for side, prefix in zip(sides, ("", "enemy_"), strict=True):
            for zone in ("hand", "deck", "graveyard"):
                setattr(side, zone, _pieces(zones.pop(prefix + zone, ""), ids))
            side.hand += _pieces("Rubble" if spare else "", ids)
            for row in side.rows:
                row.units = _pieces(zones.pop(prefix + row.name, ""), ids)
                row.weather = (weather or {}).get(prefix + row.name)
        assert not zones
        stored = msgspec.Raw(msgspec.json.encode(State(Table(sides), turn=0)))
        saved = SavedMatch(1, 0, stored, 0, {}, ())
        self.match = Match.restore("skirmish", 2, {}, bytes([key]) * 32, saved)
        self.events, self.draws = [], []

    @property
    def prompt(self):
        return self.match.frame(self.seat)["prompt"]

    @property
    def seat(self):
        return min(self.match.prompts)

    def move(self, **move):
        self.match = self.match.play(self.seat, move)
        self.events += self.match.frame(None)["events"]
        self.draws += self.match.draws
        return self

    def play(self, name, row=None, index=None, on=None):
        """Play a card of the hand or the offer, by default at the right end of its first row."""
        view = self.match.view(self.seat)
        wanted = {"card": next(c.id for c in view.offered or view.hand if c.name == name)}
        moves = self.prompt["moves"]
        if on:
            wanted["target"] = self.unit(on).id
        elif row:
            wanted["side"], wanted["row"] = _place(row)
        elif CARDS[name].power:
            wanted["row"] = CARDS[name].rows[0]
        if index is not None:
            wanted["index"] = index
        return self.move(**[move for move in moves if wanted.items() <= move.items()][-1])

    def choose(self, name):
        return self.move(action="choose", target=self._choices()[name])

    def gap(self, index):
        return self.move(**self.prompt["moves"][index])

    def pass_(self):
        return self.move(action="pass")

    def redraw(self, name):
        card = next(card for card in self.match.view(self.seat).hand if card.name == name)
        return self.move(action="redraw", card=card.id)

    @property
    def choices(self):
        return sorted(self._choices())

    def unit(self, name):
        sides = self.match.state.table.sides
        return next(unit for side in sides for unit in side.units if unit.name == name)

    def weather(self, row):
        seat, name = _place(row)
        return self.match.view(None).sides[seat].rows[name].weather

    def told(self, kind):
        return [event for event in self.events if event["kind"] == kind]

    def named(self, kind):
        return [event["card"]["name"] for event in self.told(kind)]

    def __getitem__(self, zone):
        seat, name = _place(zone)
        side = self.match.state.table.sides[seat]
        pieces = side.row(name).units if name in ROWS else getattr(side, name)
        return ", ".join(
            p.name if p.power == (CARDS[p.name].power or 0) else f"{p.name}:{p.power}"
            for p in pieces
        )

    def _choices(self):
        targets = {move["target"] for move in self.prompt["moves"]}
        sides = self.match.state.table.sides
        return {c.name: c.id for s in sides for c in s.units + s.graveyard if c.id in targets}


def _place(zone):
    return int(zone.startswith("enemy_")), zone.removeprefix("enemy_")


def _pieces(text, ids):
    pieces = []
    for entry in filter(None, text.split(", ")):
        name, _, power = entry.partition(":")
        pieces.append(CARDS[name].piece(next(ids)))
        pieces[-1].power = int(power or pieces[-1].power)
    return pieces
