"""Shows every date and time in the viewer's time zone.

`js/time-zone.js` puts the browser's zone in a cookie. Django's templates, forms and admin all
convert to the current zone, so no page needs code of its own. Without the cookie, times are in UTC.
"""

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from lobby.site.times import is_known_zone

COOKIE_NAME = "parlour_time_zone"


class TimeZoneMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        name = request.COOKIES.get(COOKIE_NAME)
        # The API always speaks UTC.
        if name and is_known_zone(name) and not request.path.startswith("/api/"):
            timezone.activate(name)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        timezone.deactivate()
        return response
