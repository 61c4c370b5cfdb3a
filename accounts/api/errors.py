"""Turns the errors of Django and of Django REST framework into refusals."""

from typing import Any

from django.core import exceptions as django_errors
from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, serializers

from accounts.api.authentication import CHALLENGE
from accounts.refusal import Refusal


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="For programs, such as `full` or `invalid`.")
    message = serializers.CharField(help_text="For people.")

    def get_fields(self) -> dict[str, Any]:
        # A serializer cannot declare a field under this name.
        messages = serializers.ListField(child=serializers.CharField())
        fields = serializers.DictField(child=messages, required=False, help_text="By field.")
        return {**super().get_fields(), "fields": fields}


def handle(error: Exception, context: Any) -> JsonResponse | None:
    """The API's exception handler. It returns None for a bug, which Django then reports."""
    if (refusal := as_refusal(error)) is None:
        return None
    response = refusal.as_response()
    if challenge := getattr(error, "auth_header", None):
        response["WWW-Authenticate"] = challenge
    return response


def unauthenticated(code: str, message: str) -> JsonResponse:
    """Make a 401 that is not raised by Django REST framework's own checks."""
    response = Refusal(code, message, 401).as_response()
    response["WWW-Authenticate"] = CHALLENGE
    return response


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    message = _("The API has no such route. Each one ends in a slash.")
    return Refusal("not_found", message, 404).as_response()


def as_refusal(error: Exception) -> Refusal | None:
    match error:
        case Refusal():
            return error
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
        case django_errors.PermissionDenied():
            return as_refusal(exceptions.PermissionDenied(*error.args))
        case exceptions.APIException(detail=exceptions.ErrorDetail() as detail):
            return Refusal(str(detail.code), detail, error.status_code)
    return None


def _flatten(problems: Any) -> list[str]:
    if isinstance(problems, dict):
        problems = list(problems.values())
    if isinstance(problems, list):
        return [message for problem in problems for message in _flatten(problem)]
    return [str(problems)]
