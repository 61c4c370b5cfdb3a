"""The part of the content security policy that depends on the request."""

from contextlib import suppress

from csp.constants import HEADER, SELF, UNSAFE_INLINE
from csp.middleware import CSPMiddleware, PolicyParts
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase

from frontend import csp_origins
from frontend.assets.addresses import import_map_source

POLICY_FOR_JSON = "default-src 'none'; frame-ancestors 'none'"


class ContentPolicyMiddleware(CSPMiddleware):
    """Names game servers, and the site's own sockets, which older Safari does not call 'self'."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type") != "application/json":
            return super().process_response(request, response)
        response[HEADER] = POLICY_FOR_JSON
        return response

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only:
            update = parts.update or {}
            sources = [*update.get("connect-src", ()), *_own_sockets(request)]
            for origin in csp_origins.allowed(request):
                sources += [origin, origin.replace("http", "ws", 1)]
            scripts = [SELF, import_map_source()]
            parts.update = {**update, "connect-src": sources, "script-src": scripts}
            if request.resolver_match and request.resolver_match.url_name == "api-docs":
                # Swagger UI's page has inline styles. Its scripts stay as restricted as any.
                parts.update["style-src"] = [SELF, UNSAFE_INLINE]
        return parts


def _own_sockets(request: HttpRequest) -> list[str]:
    origins = [settings.PARLOUR_PUBLIC_URL]
    with suppress(DisallowedHost):
        origins.append(f"{request.scheme}://{request.get_host()}")
    # A policy has no way to spell an IPv6 address.
    return sorted({url.replace("http", "ws", 1) for url in origins if url and "[" not in url})
