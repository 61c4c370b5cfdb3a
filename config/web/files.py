"""Serves /static/ and /assets/, without Django's middleware."""

import asyncio
import gzip
import posixpath
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotFound
from servestatic.middleware import ServeStaticMiddleware

from frontend.assets import bundling, sources
from frontend.assets.addresses import ASSETS_URL, catalogue_name

TEXT_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
FOR_GOOD = "public, max-age=31536000, immutable"


class Text(NamedTuple):
    plain: bytes
    compressed: bytes


class Files:
    def __init__(self) -> None:
        self._static = ServeStaticMiddleware(_no_such_file)
        self._texts: dict[str, Text] = {}

    def has(self, request: HttpRequest) -> bool:
        return request.path_info.startswith((settings.STATIC_URL, ASSETS_URL))

    async def answer(self, request: HttpRequest) -> HttpResponseBase:
        is_asset = request.path_info.startswith(ASSETS_URL)
        response = await (self._asset(request) if is_asset else self._plain_file(request))
        response["X-Content-Type-Options"] = "nosniff"
        return response

    async def _plain_file(self, request: HttpRequest) -> HttpResponseBase:
        # A proxy that compresses a file makes its ETag weak, which ServeStatic would not match.
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")
        response: HttpResponseBase = await self._static(request)
        return response

    async def _asset(self, request: HttpRequest) -> HttpResponseBase:
        version, _, name = request.path_info.removeprefix(ASSETS_URL).partition("/")
        content_type = TEXT_TYPES.get(posixpath.splitext(name)[1])
        if content_type and request.method == "GET" and _exists(name):
            response: HttpResponseBase = await self._text(request, name, content_type)
        else:
            request.path_info = settings.STATIC_URL + name
            response = await self._plain_file(request)
        # A page from before an upgrade, or from another worker during one, gets this worker's file.
        is_current = version == sources.version() and response.status_code < 400
        response["Cache-Control"] = FOR_GOOD if is_current else "no-store"
        return response

    async def _text(self, request: HttpRequest, name: str, content_type: str) -> HttpResponse:
        if name not in self._texts:
            self._texts[name] = await asyncio.to_thread(_prepare, name)
        headers = {"Content-Type": f"{content_type}; charset=utf-8", "Vary": "Accept-Encoding"}
        content = self._texts[name].plain
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            content, headers["Content-Encoding"] = self._texts[name].compressed, "gzip"
        return HttpResponse(content, headers={**headers, "Content-Length": len(content)})


@cache
def _catalogues() -> dict[str, bytes]:
    return {catalogue_name(language): text for language, text in sources.catalogues().items()}


def _exists(name: str) -> bool:
    return name in sources.static_files() or name in _catalogues()


def _prepare(name: str) -> Text:
    content = _catalogues().get(name) or bundling.content_of(name)
    return Text(content, gzip.compress(content, mtime=0))


async def _no_such_file(request: HttpRequest) -> HttpResponseBase:
    return HttpResponseNotFound("There is no such file.", content_type="text/plain")
