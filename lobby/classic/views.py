"""The classic HTTP routes. Every reply is JSON with status 200, refusals too."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

import msgspec
from django.contrib import auth
from django.core.exceptions import BadRequest, SuspiciousOperation, ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters

from accounts import names
from accounts.access import open_to_strangers
from accounts.addresses.origins import is_same_origin
from accounts.forms import BAD_CREDENTIALS
from accounts.refusal import Refusal
from accounts.signup import registration
from accounts.throttles import Throttled
from games.engine import json_limits
from gameservers import parsers

Reply = dict[str, Any]
Handler = Callable[[HttpRequest], Reply]
View = Callable[[HttpRequest], HttpResponse]

ANONYMOUS: Reply = {"name": "", "auth": False}
UNREADABLE = (ValueError, RecursionError, BadRequest, SuspiciousOperation, MultiPartParserError)


def route(method: str, refused: Reply) -> Callable[[Handler], View]:
    """Make a view, which answers `refused` and a `message` to a request that it turns down."""

    def decorate(handler: Handler) -> View:
        @wraps(handler)
        def view(request: HttpRequest) -> HttpResponse:
            try:
                _check(request, method)
                return JsonResponse(handler(request))
            except Refusal as refusal:
                return JsonResponse({**refused, "message": refusal.message})

        # These routes only register, log in and out, and name the caller.
        return open_to_strangers(csrf_exempt(never_cache(sensitive_post_parameters()(view))))

    return decorate


@route("POST", {"signup": False, "login": "notexists", "email": False, "password": False})
def register(request: HttpRequest) -> Reply:
    name, email, password = _fields(request, "name", "email", "password")
    accepted = {"signup": True, "login": "notexists", "email": True, "password": True}
    try:
        # This protocol requires an email address, so a missing one is replaced with an invalid one.
        registration.register(request, name, password, email.strip() or "@")
    except Throttled as refusal:
        return {**accepted, "signup": False, "message": refusal.message}
    except ValidationError as refusal:
        errors = refusal.error_dict
        taken = any(error.code == "taken" for error in errors.get("name", ()))
        return {
            "signup": False,
            "login": "exists" if taken else "notexists",
            "email": "email" not in errors,
            "password": "password" not in errors,
            "message": " ".join(refusal.messages),
        }
    return accepted


@route("POST", ANONYMOUS)
def log_in(request: HttpRequest) -> Reply:
    name, password = _fields(request, "name", "password")
    user = auth.authenticate(request, name=name, password=password)
    if user is None:
        return {"name": name[: names.MAX_LENGTH], "auth": False, "message": str(BAD_CREDENTIALS)}
    registration.log_in(request, user)
    return {"name": user.name, "auth": True}


@route("GET", {"exit": False})
def log_out(request: HttpRequest) -> Reply:
    was_logged_in = request.user.is_authenticated
    auth.logout(request)
    return {"exit": was_logged_in}


@route("GET", ANONYMOUS)
def who(request: HttpRequest) -> Reply:
    return {"name": request.user.get_username(), "auth": request.user.is_authenticated}


def _check(request: HttpRequest, method: str) -> None:
    headers = request.headers
    # A link or an image sends no Origin, and `same-site` includes this host's other ports.
    is_foreign = headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    if is_foreign or not is_same_origin(headers.get("Origin"), request.get_host()):
        raise Refusal("cross_site", _("Requests from other sites are refused."))
    if request.method != method:
        raise Refusal("bad_method", _("This address takes only %(method)s.") % {"method": method})


def _fields(request: HttpRequest, *wanted: str) -> list[str]:
    """The named fields of a form or a JSON object. One that is missing or not text is empty."""
    try:
        body: Mapping[str, Any]
        if request.content_type != "multipart/form-data" and request.body.lstrip()[:1] == b"{":
            json_limits.check(request.body, parsers.MAX_VALUES)
            body = msgspec.json.decode(request.body)
        else:
            body = request.POST.dict()
        body = {**body, "name": body.get("name") or body.get("login")}
        values = [value if isinstance(value := body.get(key), str) else "" for key in wanted]
        # A multipart field names its own charset, and some of those yield lone surrogates.
        "".join(values).encode()
    except (msgspec.DecodeError, *UNREADABLE):
        raise Refusal("bad_body", _("Send the fields as a form or as a JSON object.")) from None
    return values


urlpatterns = [
    path("register", register),
    path("login", log_in),
    path("exit", log_out),
    path("checkAuth", who),
    path("game", who),
]
