"""The workbench's page, its files and the requests that it makes."""

import secrets
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext
from django.views import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import JavaScriptCatalog, set_language

import frontend
from config.workbench.actions import AnyAction
from config.workbench.as_test import as_test
from config.workbench.bench import NOT_LOADED, Bench, Refused
from config.workbench.report import in_words, report
from games import engine

POLL_TIMEOUT_SECONDS = 25
# A page that was open before a restart sees another of these, and loads itself again.
RUN = secrets.token_hex(8)
STATIC_FOLDERS = {
    "workbench/": Path(__file__).parent / "static",
    "frontend/": Path(frontend.__file__).parent / "static" / "frontend",
    "games/engine/board/": Path(engine.__file__).parent / "board",
}


def _bench(request: HttpRequest) -> Bench:
    bench: Bench = request.META["parlour.bench"]
    return bench


def _json(value: Any, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(value), "application/json", status)


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    bench = _bench(request)
    game = bench.now.game
    title = gettext(game.title) if game else Path(bench.path).name
    return render(request, "workbench.html", {"title": title})


@require_safe
@never_cache
def state(request: HttpRequest) -> HttpResponse:
    """With `?after=VERSION`, the answer waits until something has changed."""
    run, _, number = request.GET.get("after", "").partition(".")
    seen = int(number) if run == RUN and number.isdecimal() and len(number) < 20 else None
    version, now = _bench(request).wait(seen, POLL_TIMEOUT_SECONDS)
    return _json({"version": f"{RUN}.{version}", **report(now)})


@require_POST
def act(request: HttpRequest) -> HttpResponse:
    if request.content_type != "application/json":
        return _json({"code": "invalid", "message": "Send application/json."}, 415)
    try:
        action = msgspec.json.decode(request.body, type=AnyAction)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return _json({"code": "invalid", "message": str(error)}, 400)
    try:
        action.do(_bench(request))
    except Refused as refused:
        status = 400 if refused.code == "invalid" else 409
        return _json({"code": refused.code, "message": in_words(refused.reason)}, status)
    version, now = _bench(request).wait(None, 0)
    return _json({"version": f"{RUN}.{version}", **report(now)})


@require_safe
@never_cache
def test_source(request: HttpRequest) -> HttpResponse:
    now = _bench(request).now
    if not now.position:
        return _json({"code": "not_loaded", "message": gettext(NOT_LOADED)}, 409)
    return HttpResponse(as_test(now), "text/plain; charset=utf-8")


@require_safe
@never_cache
def static_file(request: HttpRequest, name: str) -> HttpResponseBase:
    """The site's own files, and the game's board at the address that it has on a site."""
    folders, game = dict(STATIC_FOLDERS), _bench(request).now.game
    if game and game.board_folder:
        folders[f"games/{game.slug}/board/"] = Path(game.board_folder)
    is_private = name.endswith((".py", ".pyc")) or "/." in name or "\0" in name
    for prefix, folder in folders.items():
        if name.startswith(prefix) and not is_private:
            return static.serve(request, name.removeprefix(prefix), str(folder))
    raise Http404


urlpatterns = [
    path("", page),
    path("state", state),
    path("act", act),
    path("test.py", test_source),
    path("language/", set_language, name="set_language"),
    path("i18n.js", never_cache(JavaScriptCatalog.as_view())),
    path(f"{settings.STATIC_URL.lstrip('/')}<path:name>", static_file),
]
