"""The admin's searches ignore case in every script, on every database."""

import re
import unicodedata
from typing import Any

from django.contrib import admin
from django.db.models import CharField, QuerySet, TextField
from django.db.models.lookups import Regex
from django.http import HttpRequest

# Each word becomes a condition, and databases refuse a query that has too many.
MAX_SEARCH_LENGTH = 200


class ContainsInAnyCase(Regex):
    """Like `icontains`, which folds only ASCII on SQLite and in PostgreSQL's C locale."""

    def __init__(self, lhs: Any, text: str) -> None:
        super().__init__(lhs, "".join(map(_in_any_case, unicodedata.normalize("NFC", text))))


CharField.register_lookup(ContainsInAnyCase, "contains_any_case")
TextField.register_lookup(ContainsInAnyCase, "contains_any_case")


class SearchableAdmin(admin.ModelAdmin[Any]):
    """For every admin class that has `search_fields`."""

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        fields = super().get_search_fields(request)
        return [field if field[0] == "=" else f"{field}__contains_any_case" for field in fields]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return super().get_search_results(request, queryset, search_term[:MAX_SEARCH_LENGTH])


def _in_any_case(letter: str) -> str:
    forms = {letter, letter.lower(), letter.upper(), letter.upper().lower()}
    if len(forms) == 1:
        return re.escape(letter)
    return f"(?:{'|'.join(sorted(forms))})"
