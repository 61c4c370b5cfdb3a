"""For the few lookups on every request's way. Building a query costs ten times running it."""

from functools import cache
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model

Row = TypeVar("Row", bound=Model)


def rows(model: type[Row], clause: str, *values: Any, without: tuple[str, ...] = ()) -> list[Row]:
    """Select with `clause`, such as `WHERE id = %s`. The fields in `without` are deferred."""
    return list(model._base_manager.raw(f"{_select(model, without)} {clause}", values))


def row(model: type[Row], clause: str, *values: Any, without: tuple[str, ...] = ()) -> Row | None:
    return next(iter(rows(model, clause, *values, without=without)), None)


@cache
def _select(model: type[Model], without: tuple[str, ...]) -> str:
    quote = connection.ops.quote_name
    fields = (field for field in model._meta.concrete_fields if field.name not in without)
    columns = ", ".join(quote(str(field.column)) for field in fields)
    return f"SELECT {columns} FROM {quote(model._meta.db_table)}"
