"""A full disk or a database that is away is a 503 that says so, rather than a 500."""

import logging
import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from gameservers.database_health import Unavailable, database_health, is_outage

logger = logging.getLogger(__name__)


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _unavailable(request, error) if is_outage(error) else None


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`. It also gets the errors of middleware, such as saving a login."""
    error = sys.exception()
    if error and is_outage(error):
        return _unavailable(request, error)
    return defaults.server_error(request)


def _unavailable(request: HttpRequest, error: BaseException) -> HttpResponse:
    database_health.note_error(error)
    logger.warning("The database failed a request: %s", error)
    refusal = Unavailable()
    if request.path.startswith("/api/"):
        return refusal.as_response()
    # Without the request, since reading its user would need the database.
    return HttpResponse(
        render_to_string("503.html"), status=refusal.status, headers=refusal.headers
    )
