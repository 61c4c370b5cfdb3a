"""Helpers for API views: who is calling, what they sent, and the replies to list in the schema."""

from typing import Any

from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.serializers import BaseSerializer

from accounts.api.errors import ErrorSerializer
from accounts.models import User

_instances: dict[type, BaseSerializer[Any]] = {}


def replies(shape: Any, status: int = 200) -> dict[Any, Any]:
    return {status: shape, "4XX": ErrorSerializer}


def caller(request: Request) -> User:
    if not isinstance(request.user, User):
        raise NotAuthenticated
    return request.user


def body(request: Request, shape: type[BaseSerializer[Any]]) -> dict[str, Any]:
    return dict(shared(shape).run_validation({} if request.data is None else request.data))


def query(request: Request, shape: type[BaseSerializer[Any]]) -> dict[str, Any]:
    return dict(shared(shape).run_validation(request.query_params))


def shared(shape: type[BaseSerializer[Any]]) -> BaseSerializer[Any]:
    """Return the one instance of a serializer that keeps no state and needs no context.

    A new one would copy all its fields, which costs more than its work.
    """
    return _instances.get(shape) or _instances.setdefault(shape, shape())
