"""Gives every refusal one shape: `{"code", "message"}`, with `fields` for validation."""

import math
from typing import Any

from django.core import exceptions as django_errors
from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from accounts.refusal import Refusal
from accounts.sanctions import Banned
from accounts.throttles import Throttled


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="For programs, such as `full` or `invalid`.")
    message = serializers.CharField(help_text="For people.")

    def get_fields(self) -> dict[str, Any]:
        # A serializer cannot declare a field under this name.
        messages = serializers.ListField(child=serializers.CharField())
        fields = serializers.DictField(child=messages, required=False, help_text="By field.")
        return {**super().get_fields(), "fields": fields}


def handle(error: Exception, context: Any) -> Response | None:
    if isinstance(error, Throttled):
        body = {"code": "rate_limited", "message": str(error.message)}
        return Response(body, 429, headers={"Retry-After": str(math.ceil(error.wait))})
    if refusal := _as_refusal(error):
        fields = {"fields": refusal.fields} if refusal.fields else {}
        message = _printable(refusal.message)
        return Response({"code": refusal.code, "message": message, **fields}, refusal.status)
    response = exception_handler(error, context)
    if response is not None:
        detail = response.data["detail"]
        response.data = {"code": detail.code, "message": _printable(detail)}
    return response


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    message = _("The API has no such route. Each one ends in a slash.")
    return JsonResponse({"code": "not_found", "message": message}, status=404)


def _as_refusal(error: Exception) -> Refusal | None:
    match error:
        case Refusal():
            return error
        case Banned():
            return Refusal("banned", error.message, 403)
        case Http404():
            return Refusal("not_found", _("There is nothing here."), 404)
        case django_errors.RequestDataTooBig() | django_errors.TooManyFieldsSent():
            return Refusal("too_large", _("The request is too large."), 413)
        case RecursionError():
            return Refusal("parse_error", _("The request is nested too deeply."), 400)
        case exceptions.ValidationError() | django_errors.ValidationError():
            by_field = serializers.as_serializer_error(error)
            fields = {name: _flatten(problems) for name, problems in by_field.items()}
            message = " ".join(
                problem if name == "non_field_errors" else f"{name}: {problem}"
                for name, problems in fields.items()
                for problem in problems
            )
            return Refusal("invalid", message, 400, fields)
    return None


def _flatten(problems: Any) -> list[str]:
    if isinstance(problems, dict):
        problems = list(problems.values())
    if isinstance(problems, list):
        return [message for problem in problems for message in _flatten(problem)]
    return [_printable(problems)]


def _printable(text: object) -> str:
    """A message may quote the request, and a lone surrogate from it cannot be sent back."""
    return str(text).encode(errors="replace").decode()
