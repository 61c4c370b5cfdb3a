"""Plain SQL for the few queries that every request, socket or game makes.

The ORM spends about ten times as long on building such a query as the database does on answering
it. Use the ORM everywhere else. A parameter may be a set or a list, for `IN %s`.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

Row = TypeVar("Row", bound=models.Model)

COLLECTIONS = (set, list)


def execute(sql: str, *params: Any) -> Any:
    """Run a statement, and return its cursor."""
    return _execute(connections[DEFAULT_DB_ALIAS], sql, params)


def rows(sql: str, *params: Any) -> list[tuple[Any, ...]]:
    """Run a query. Only numbers, text and bytes come back the same from both databases."""
    return _rows(connections[DEFAULT_DB_ALIAS], sql, params)


def exists(model: type[models.Model], where: str, *params: Any) -> bool:
    return bool(rows(f"SELECT 1 FROM {model._meta.db_table} WHERE {where} LIMIT 1", *params))


def select(model: type[Row], where: str = "TRUE", *params: Any) -> list[Row]:
    table, connection = _table(model), connections[DEFAULT_DB_ALIAS]
    instances = []
    for values in map(list, _rows(connection, f"{table.select} WHERE {where}", params)):
        for index, convert, column in table.converters:
            values[index] = convert(values[index], column, connection)
        instances.append(model.from_db(DEFAULT_DB_ALIAS, table.attributes, values))
    return instances


def insert(instance: models.Model) -> None:
    """Store a new row. Unlike `save`, this sends no signal."""
    meta, connection = instance._meta, connections[DEFAULT_DB_ALIAS]
    is_numbered = instance.pk is None
    fields = [field for field in meta.concrete_fields if not (is_numbered and field.primary_key)]
    columns = ", ".join([f'"{field.column}"' for field in fields])
    values = [_stored(field, getattr(instance, field.attname), connection) for field in fields]
    sql = f"INSERT INTO {meta.db_table} ({columns}) VALUES %s"
    # SQLite has RETURNING only from 3.35.
    returns_id = is_numbered and connection.vendor != "sqlite"
    cursor = _execute(connection, f"{sql} RETURNING id" if returns_id else sql, [values])
    if is_numbered:
        instance.pk = cursor.fetchone()[0] if returns_id else cursor.lastrowid
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS


def update(model: type[models.Model], where: str, *params: Any, **values: Any) -> int:
    """Set these fields, and return how many rows were changed."""
    meta, connection = model._meta, connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [meta.get_field(name) for name in values]
    changes = ", ".join([f'"{field.column}" = %s' for field in fields])
    stored = [_stored(field, values[field.name], connection) for field in fields]
    sql = f"UPDATE {meta.db_table} SET {changes} WHERE {where}"
    return int(_execute(connection, sql, [*stored, *params]).rowcount)


def _stored(field: Any, value: Any, connection: Any) -> Any:
    return None if value is None else field.get_db_prep_save(value, connection)


def _rows(connection: Any, sql: str, params: Sequence[Any]) -> list[tuple[Any, ...]]:
    cursor = _execute(connection, sql, params)
    with connection.wrap_database_errors:
        return list(cursor.fetchall())


def _execute(connection: Any, sql: str, params: Sequence[Any]) -> Any:
    # Django's cursor costs as much again as the driver's. It is needed to connect, and to log.
    is_direct = connection.connection is not None and not connection.queries_logged
    mark = "?" if is_direct and connection.vendor == "sqlite" else "%s"
    marks: list[str] = []
    values: list[Any] = []
    for param in params:
        if isinstance(param, COLLECTIONS):
            marks.append(f"({', '.join([mark] * len(param)) or 'NULL'})")
            values += param
        else:
            marks.append(mark)
            is_time = isinstance(param, datetime)
            values.append(connection.ops.adapt_datetimefield_value(param) if is_time else param)
    with connection.wrap_database_errors:
        cursor = (connection.connection if is_direct else connection).cursor()
        cursor.execute(sql % tuple(marks), values)
    return cursor


class _Table(NamedTuple):
    select: str
    attributes: list[str]
    converters: list[tuple[int, Callable[..., Any], Any]]


@cache
def _table(model: type[models.Model]) -> _Table:
    meta, connection = model._meta, connections[DEFAULT_DB_ALIAS]
    fields = meta.concrete_fields
    converters = [
        (index, convert, column)
        for index, column in enumerate(field.get_col(meta.db_table) for field in fields)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    attributes = [field.attname for field in fields]
    return _Table(f"SELECT {columns} FROM {meta.db_table}", attributes, converters)
