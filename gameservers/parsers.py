"""Reads the JSON body of a request, within stated limits."""

import codecs
from collections.abc import Mapping
from io import BytesIO
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from games.engine import json_limits

MAX_VALUES = 10_000
# These codecs are meant for host names, and take minutes to decode a megabyte.
SLOW_CHARSETS = ("idna", "punycode")


class BoundedJSONParser(JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        charset = (parser_context or {}).get("encoding", "utf-8")
        unreadable = ParseError(_("The body is not text in its charset. Send it as UTF-8."))
        if codecs.lookup(charset).name in SLOW_CHARSETS:
            raise unreadable
        try:
            body = stream.read().decode(charset).encode()
        except (LookupError, UnicodeError):
            raise unreadable from None
        check_limits(body, MAX_VALUES)
        return super().parse(BytesIO(body), media_type, {"encoding": "utf-8"})


def check_limits(body: bytes, max_values: int) -> None:
    try:
        json_limits.check(body, max_values)
    except json_limits.TooComplex as error:
        raise ParseError(str(error)) from None
