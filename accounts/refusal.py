"""The base class of every refusal, and the one place where a refusal becomes a JSON reply."""

from collections.abc import Mapping
from typing import Any

from django.http import JsonResponse


class Refusal(Exception):
    """A request that was turned down and changed nothing.

    Programs read `code`, and people read `message`. The API replies with `as_response`, a socket
    sends the code and the message, and a page shows the message.
    """

    def __init__(
        self,
        code: str,
        message: str,
        status: int = 409,
        fields: Mapping[str, list[str]] | None = None,
        *,
        retry_after: int | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.status = status
        self.fields = dict(fields or {})
        self.retry_after = retry_after
        """Seconds after which the same request may succeed."""

    @staticmethod
    def invalid(field: str, *messages: str) -> "Refusal":
        return Refusal("invalid", " ".join(messages), 400, {field: list(messages)})

    @property
    def headers(self) -> dict[str, str]:
        return {} if self.retry_after is None else {"Retry-After": str(self.retry_after)}

    def as_response(self) -> JsonResponse:
        body: dict[str, Any] = {"code": self.code, "message": _encodable(self.message)}
        if self.fields:
            body["fields"] = {
                name: [*map(_encodable, texts)] for name, texts in self.fields.items()
            }
        return JsonResponse(body, status=self.status, headers=self.headers)


def _encodable(text: str) -> str:
    """A message may quote the request, which may hold a lone surrogate that clients cannot read."""
    return str(text).encode(errors="replace").decode()
