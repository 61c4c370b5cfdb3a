"""A full disk or a database that is away is a 503 that says so, rather than a 500."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from gameservers.live.session import unavailable

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.warning("The database failed a request: %s", error)
        refusal, headers = unavailable(), {"Retry-After": str(RETRY_SECONDS)}
        if request.path.startswith("/api/"):
            body = {"code": refusal.code, "message": refusal.message}
            return JsonResponse(body, status=503, headers=headers)
        # Without the request, since reading its user would need the database.
        return HttpResponse(render_to_string("503.html"), status=503, headers=headers)
