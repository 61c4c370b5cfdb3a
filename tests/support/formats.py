"""Plays events through a format alone, with no database: by a rule, or as Hypothesis chooses."""

import random
from collections import Counter
from itertools import combinations

from hypothesis import strategies as st
from msgspec.structs import replace

from lobby.tournaments.formats import Ending, Event, Round, Table

table_shapes = st.integers(3, 6).flatmap(
    lambda size: st.tuples(st.just(size), st.integers(2, size))
)
"""A `table_size` of more than two, with a `min_table_size`."""
seeds = st.integers(0, 10_000)


def field_of(count, **settings):
    """Return an event whose entries are named by their seeds, from 1."""
    return Event(tuple(range(1, count + 1)), **settings)


def game(first, second, places=(1, 2)):
    return Table((first, second), places)


def higher_seed_wins(table):
    return tuple(sorted(table.entries).index(entry) + 1 for entry in table.entries)


def first_seat_wins(table):
    return tuple(range(1, len(table.entries) + 1))


def all_tie(table):
    return (1,) * len(table.entries)


def by_chance(seed, absent=0.1):
    """Return a rule that gives any places, with ties and no-shows."""
    chance = random.Random(seed)

    def places(table):
        size = len(table.entries)
        return tuple(
            None if chance.random() < absent else chance.randint(1, size) for _ in range(size)
        )

    return places


def comings_and_goings(seed, *, may_join):
    """Return a change for between rounds. Some withdraw and, if they may, rejoin or enter late."""
    chance = random.Random(seed)
    rate = chance.choice([0, 0.05, 0.25])

    def change(event):
        moving = {entry for entry in event.entries if chance.random() < rate}
        if not may_join:
            return replace(event, withdrawn=event.withdrawn | moving)
        entries = list(event.entries)
        while chance.random() < rate:
            entries.insert(chance.randint(0, len(entries)), len(entries) + 1)
        return replace(event, entries=tuple(entries), withdrawn=event.withdrawn ^ moving)

    return change


def with_round(event, paired, result=higher_seed_wins):
    tables = tuple(Table(table.entries, result(table)) for table in paired.tables)
    return replace(event, rounds=(*event.rounds, Round(tables, paired.byes)))


def without(event, *entries):
    return replace(event, withdrawn=event.withdrawn | set(entries))


def steps(format_, event, result=higher_seed_wins, change=lambda event: event):
    """Yield the event as it stood each time that it was paired, and the answer, up to its end."""
    for _ in range(100):
        event = change(event)
        paired = format_.pair(event)
        yield event, paired
        if isinstance(paired, Ending):
            return
        seated = [entry for table in paired.tables for entry in table.entries]
        assert max(Counter([*seated, *paired.byes]).values()) == 1
        assert {*seated, *paired.byes} <= set(event.active)
        for table in paired.tables:
            assert event.min_table_size <= len(table.entries) <= event.table_size
        event = with_round(event, paired, result)
    raise AssertionError("The event does not end.")


def played_out(format_, event, result=higher_seed_wins):
    """Return the event at its end, and why it ended."""
    return list(steps(format_, event, result))[-1]


def everyone_in(paired):
    return {*paired.byes, *(entry for table in paired.tables for entry in table.entries)}


def groups_of(paired):
    return [sorted(table.entries) for table in paired.tables]


def meetings(tables):
    return Counter(frozenset(pair) for table in tables for pair in combinations(table.entries, 2))


def seat_balance(tables):
    """Return each entry's first seats less its second seats."""
    balance = Counter(table.entries[0] for table in tables)
    balance.subtract(table.entries[1] for table in tables)
    return balance


def places_of(format_, event):
    return [(line.entry, line.place) for line in format_.standings(event)]
