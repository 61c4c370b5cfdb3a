"""The ASGI handler for HTTP. Each request runs, with all its middleware, in one pooled thread.

Django's own handler starts a thread and a database connection for each request, and switches
threads twice for every middleware. That triples the cost of a small request, on the core that also
plays moves.
"""

import asyncio
import contextvars
import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpResponse, HttpResponseBase

from config.web import request_queues
from config.web.files import Files
from config.web.health import healthz
from config.web.metrics import metrics
from gameservers.threads import lower_thread_priority

# With the threads of live play, this stays within the pool of PostgreSQL connections.
THREADS = 12


class RequestHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(THREADS, "request", lower_thread_priority)
        self._passwords = request_queues.RequestQueue("password")
        self._sign_ins = request_queues.RequestQueue("sign-in")
        self._files = Files()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            request, response = self.create_request(scope, body)
            if request is not None:
                # A body that came in chunks has no length, and DRF would take it for no body.
                request.META["CONTENT_LENGTH"] = str(body.seek(0, os.SEEK_END))
                body.seek(0)
                response = await self._answer(request)
        if response is None:
            return
        try:
            await self.send_response(response, send)
        finally:
            # DRF leaves a response in a reference cycle, where its body would await the collector.
            if isinstance(response, HttpResponse):
                response.content = b""

    async def _answer(self, request: ASGIRequest) -> HttpResponseBase:
        # This comes before the Host check, because a load balancer may use any address of the
        # machine.
        if request.path_info == "/healthz":
            return await healthz(request)
        if request.path_info == "/metrics":
            return await metrics(request)
        if self._files.has(request):
            return await self._files.answer(request)
        if request_queues.waits_for_provider(request):
            return await self._queued(self._sign_ins, request)
        if request_queues.hashes_a_password(request):
            return await self._queued(self._passwords, request)
        return await self._on(self._threads, request)

    async def _queued(
        self, queue: request_queues.RequestQueue, request: ASGIRequest
    ) -> HttpResponseBase:
        if not queue.has_room_for(request):
            return request_queues.refusal(request)
        with queue.place_for(request):
            return await self._on(queue.threads, request)

    async def _on(self, threads: ThreadPoolExecutor, request: ASGIRequest) -> HttpResponseBase:
        # Use a new context, so that one request's language does not carry over to the next.
        run = contextvars.Context().run
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(threads, run, self._through_django, request)

    def _through_django(self, request: ASGIRequest) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=request.scope)
        response = self.get_response(request)
        # This hands back the thread's database connection. No view streams, so none needs it later.
        response.close()
        return response
