"""Helpers for API views: who is calling, what they sent, and the replies to list in the schema."""

from typing import Any

from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.serializers import BaseSerializer

from accounts.api.errors import ErrorSerializer
from accounts.models import User


def replies(shape: Any, status: int = 200) -> dict[Any, Any]:
    return {status: shape, "4XX": ErrorSerializer}


def caller(request: Request) -> User:
    if not isinstance(request.user, User):
        raise NotAuthenticated
    return request.user


def body(request: Request, shape: type[BaseSerializer[Any]]) -> dict[str, Any]:
    return _validated(shape(data={} if request.data is None else request.data))


def query(request: Request, shape: type[BaseSerializer[Any]]) -> dict[str, Any]:
    return _validated(shape(data=request.query_params))


def _validated(serializer: BaseSerializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
