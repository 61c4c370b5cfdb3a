"""What a card's code calls: effects that set off triggers, and questions to players."""

from collections.abc import Sequence

from games.engine import Context
from games.skirmish import types
from games.skirmish.cards import CARDS, Face
from games.skirmish.cards.base import RowSpecial, Special, Unit, UnitSpecial
from games.skirmish.field import Gap, by_id, unit_face
from games.skirmish.script import Run
from games.skirmish.state import Choice, Piece, Row, Script, Table, take
from games.skirmish.types import Asking, Move, Question, Source, Weather
from games.skirmish.verbs import Verbs
from games.skirmish.views import shown

WEATHER_DAMAGE = 2
RAIN_TARGETS = 2


class Play(Verbs):
    """Acts for one seat. Every effect resolves at once, with all that it sets off."""

    def __init__(
        self, table: Table, seat: int, context: Context | Run, script: Script | None = None
    ) -> None:
        super().__init__(table, seat, context if isinstance(context, Run) else Run(context, script))

    def acting_for(self, seat: int) -> "Play":
        return self if seat == self.seat else Play(self.table, seat, self.run)

    # Playing cards

    def play_from(self, cards: list[Piece], move: Move, source: Source) -> None:
        """Take the move's card out of `cards`, and play it as the move says."""
        card = by_id(cards, move.card)
        take(cards, card)
        if issubclass(CARDS[card.name], Unit):
            self.play_unit(card, self.aimed_gap(move), source)
        else:
            self._play_special(card, move, source)

    def play_unit(self, unit: Piece, gap: Gap, source: Source) -> None:
        self._enter(unit, gap)
        row, face = gap.row, unit_face(unit)
        self.emit(types.Played(self.seat, shown(unit), source, row.side, row.name, gap.position))
        self._tell_deck(face)
        face.on_deploy(self)

    def create_and_play(self, asker: Piece, *faces: type[Face]) -> None:
        """Play the player's choice of one new card."""
        cards = [self.create(face) for face in faces]
        if move := self.choose_play(asker, cards):
            self.play_from(cards, move, "created")

    def _play_special(self, card: Piece, move: Move, source: Source) -> None:
        face = CARDS[card.name](card)
        pile = self._discard(card, self.seat, banish=face.doomed or source == "created")
        self.emit(
            types.Played(
                self.seat, shown(card), source, move.side, move.row, target=move.target, pile=pile
            )
        )
        self._tell_deck(face)
        if isinstance(face, Special):
            face.on_cast(self)
        elif isinstance(face, RowSpecial):
            face.on_cast(self, self.aimed_row(move))
        elif isinstance(face, UnitSpecial) and move.target is not None:
            face.on_cast(self, by_id(self.units(), move.target))

    def _tell_deck(self, played: Face) -> None:
        for card in list(self.own.deck):
            CARDS[card.name](card).on_play_while_in_deck(self, played)

    # Questions. One with no legal answer is skipped, and returns None.

    def choose_unit(
        self, asker: Piece, units: Sequence[Piece], kind: Question = "unit"
    ) -> Piece | None:
        if not units:
            return None
        moves = [Move("choose", target=unit.id) for unit in units]
        return by_id(units, self.run.ask(Choice(Asking(kind, shown(asker)), moves)).target)

    def choose_gap(self, asker: Piece, subject: Piece, row: Row) -> Gap:
        gaps = range(len(row.units) + 1)
        moves = [Move("choose", side=row.side, row=row.name, index=index) for index in gaps]
        asking = Asking("gap", shown(asker), shown(subject))
        return self.aimed_gap(self.run.ask(Choice(asking, moves)))

    def choose_play(self, asker: Piece, cards: Sequence[Piece]) -> Move | None:
        """Show the player some cards, and ask which to play and where, as one move."""
        offered = [shown(self.own.identify(card)) for card in cards]
        moves = [move for card in cards for move in self.ways_to_play(card)]
        if not moves:
            return None
        if moves == [Move("play", cards[0].id)]:
            return moves[0]
        return self.run.ask(Choice(Asking("offer", shown(asker)), moves, offered))

    def drag_into(self, asker: Piece, row: Row) -> None:
        """Move the player's choice of an enemy from another row into a chosen gap of this one."""
        others = [unit for other in self.enemy.rows if other is not row for unit in other.units]
        if unit := self.choose_unit(asker, others):
            self.move(unit, self.choose_gap(asker, unit, row))

    # Harm

    def damage(self, unit: Piece, amount: int) -> None:
        blocked, unit.shield = unit.shield, False
        absorbed = 0 if blocked else min(unit.armour, amount)
        unit.armour -= absorbed
        if not blocked:
            unit.power = max(unit.power - (amount - absorbed), 0)
        self.emit(types.Damaged(shown(unit, on_board=True), amount, absorbed, blocked))
        if not unit.power:
            self.destroy(unit)

    def pierce(self, unit: Piece, amount: int) -> None:
        unit.power = max(unit.power - amount, 0)
        self.emit(types.Damaged(shown(unit, on_board=True), amount, pierce=True))
        if not unit.power:
            self.destroy(unit)

    def destroy(self, unit: Piece) -> None:
        face, row = unit_face(unit), self.row_of(unit)
        face.on_deathwish(self.acting_for(row.side))
        take(row.units, unit)
        printed = face.piece(unit.id)
        pile = self._discard(printed, row.side, banish=face.doomed)
        self.emit(types.Destroyed(shown(printed), row.side, pile))

    def consume(self, eater: Piece, victim: Piece) -> None:
        allies = self.acting_for(self.row_of(eater).side)
        self.emit(types.Consumed(shown(eater), shown(victim)))
        self.boost(eater, victim.power + unit_face(victim).meal_bonus)
        self.destroy(victim)
        for unit in self.each(allies.own.units):
            unit_face(unit).on_ally_consume(allies)

    # Weather

    def set_weather(self, row: Row, weather: Weather | None) -> None:
        if weather == row.weather:
            return
        previous, row.weather = row.weather, weather
        self.emit(types.WeatherSet(row.side, row.name, weather))
        if weather == "fog":
            for card in self.own.deck + self.own.graveyard:
                if CARDS[card.name](card).on_fog_while_in_reserve(self, row):
                    break
        elif previous == "fog" and all(other.weather != "fog" for other in self.rows):
            for unit in self.each(self.units()):
                unit_face(unit).on_last_fog_end(self.acting_for(self.row_of(unit).side))

    def strike(self, row: Row) -> None:
        """Let a row's weather deal its damage once."""
        if not (row.weather and row.units):
            return
        self.emit(types.Struck(row.side, row.name, row.weather))
        if row.weather == "rain":
            for unit in self.each(self.some(row.units, RAIN_TARGETS)):
                self.damage(unit, 1)
        elif row.weather == "fog" and (highest := self.highest(row.units)):
            self.damage(highest, WEATHER_DAMAGE)
        elif lowest := self.lowest(row.units):
            bonus = sum(unit_face(unit).frost_bonus for unit in self.opposite(row).units)
            self.damage(lowest, WEATHER_DAMAGE + bonus)
