from collections.abc import Mapping


class Refusal(Exception):
    """A request that was turned down and changed nothing.

    Programs read `code`, people read `message`, and `status` is the HTTP status where there is one.
    """

    def __init__(
        self,
        code: str,
        message: str,
        status: int = 409,
        fields: Mapping[str, list[str]] | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.status = status
        self.fields = dict(fields or {})

    @classmethod
    def invalid(cls, field: str, *messages: str) -> "Refusal":
        return cls("invalid", " ".join(messages), 400, {field: list(messages)})
