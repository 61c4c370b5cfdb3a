"""`GET /metrics`: for Prometheus, and only with the operator's token."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.crypto import constant_time_compare
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4

from accounts import bearer
from gameservers.live.runtime import runtime
from gameservers.workers.prometheus import report


async def metrics(request: HttpRequest) -> HttpResponseBase:
    if not settings.PARLOUR_METRICS_TOKEN:
        return HttpResponse("Metrics are off.\n", "text/plain", status=404)
    if not constant_time_compare(bearer.presented(request) or "", settings.PARLOUR_METRICS_TOKEN):
        return HttpResponse(
            "Send PARLOUR_METRICS_TOKEN as a bearer token.\n",
            "text/plain",
            status=401,
            headers={"WWW-Authenticate": "Bearer"},
        )
    text = await report(runtime.worker_id)
    return HttpResponse(text, CONTENT_TYPE_PLAIN_0_0_4, headers={"Cache-Control": "no-store"})
