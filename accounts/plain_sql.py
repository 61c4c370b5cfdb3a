"""For the few lookups on every request's way. Building a query costs ten times running it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

Row = TypeVar("Row", bound=Model)


class _Reading(NamedTuple):
    """What `Manager.raw` would work out again for every query."""

    select: str
    names: list[str]
    conversions: list[tuple[int, Callable[..., Any], Any]]
    """A column's place, a converter of the backend's or the field's, and the column."""


def rows(model: type[Row], clause: str, *values: Any, without: tuple[str, ...] = ()) -> list[Row]:
    """Select with `clause`, such as `WHERE id = %s`. The fields in `without` are deferred."""
    connection, reading = connections[DEFAULT_DB_ALIAS], _reading(model, without)

    def built(stored: Sequence[Any]) -> Row:
        columns = list(stored)
        for place, convert, column in reading.conversions:
            columns[place] = convert(columns[place], column, connection)
        return model.from_db(DEFAULT_DB_ALIAS, reading.names, columns)

    with connection.cursor() as cursor:
        cursor.execute(f"{reading.select} {clause}", values)
        return [built(stored) for stored in cursor.fetchall()]


def row(model: type[Row], clause: str, *values: Any, without: tuple[str, ...] = ()) -> Row | None:
    return next(iter(rows(model, clause, *values, without=without)), None)


@cache
def _reading(model: type[Model], without: tuple[str, ...]) -> _Reading:
    connection, table = connections[DEFAULT_DB_ALIAS], model._meta.db_table
    ops = connection.ops
    fields = [field for field in model._meta.concrete_fields if field.name not in without]
    conversions = [
        (place, convert, column)
        for place, column in enumerate(field.get_col(table) for field in fields)
        for convert in ops.get_db_converters(column) + column.get_db_converters(connection)
    ]
    quoted = ", ".join(ops.quote_name(str(field.column)) for field in fields)
    select = f"SELECT {quoted} FROM {ops.quote_name(table)}"
    return _Reading(select, [field.attname for field in fields], conversions)
