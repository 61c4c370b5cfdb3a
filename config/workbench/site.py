"""The workbench's own small Django site. It has no database, and reads no setting from outside."""

import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.utils.translation.reloader import translation_file_changed

from config.env.variables import BadSetting
from config.server import address
from config.shared_settings import CONTENT_SECURITY_POLICY, LANGUAGES
from config.workbench.bench import Bench
from config.workbench.messages import Description

HOST = "127.0.0.1"
CONFIG = Path(__file__).parents[1]
# Of the site's templates only the parts are used, since its error pages need its apps.
TEMPLATE_FOLDERS = [CONFIG / "workbench/templates", CONFIG.parent / "frontend/templates/parts"]


def configure() -> None:
    settings.configure(
        SECRET_KEY=secrets.token_urlsafe(48),
        ALLOWED_HOSTS=[HOST, "localhost"],
        ROOT_URLCONF="config.workbench.views",
        # This app brings the site's translations.
        INSTALLED_APPS=["config"],
        MIDDLEWARE=[
            "config.workbench.guard.own_pages_only",
            "django.middleware.security.SecurityMiddleware",
            "csp.middleware.CSPMiddleware",
            "django.middleware.locale.LocaleMiddleware",
            "django.middleware.common.CommonMiddleware",
        ],
        TEMPLATES=[
            {"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": TEMPLATE_FOLDERS}
        ],
        STATIC_URL="/static/",
        # A board that a site's policy would break must break here too.
        CONTENT_SECURITY_POLICY=CONTENT_SECURITY_POLICY,
        LANGUAGE_CODE="en",
        LANGUAGES=LANGUAGES,
        LANGUAGE_COOKIE_NAME="parlour_workbench_language",
        TIME_ZONE="UTC",
        LOGGING={
            "version": 1,
            "disable_existing_loggers": False,
            "handlers": {"errors": {"class": "logging.StreamHandler", "level": "ERROR"}},
            "loggers": {
                name: {"handlers": ["errors"], "propagate": False}
                for name in ("django", "django.server")
            },
        },
    )
    django.setup()


def use_translations(game: Description) -> None:
    """Read the catalogues again, with the game's own if it has any."""
    settings.LOCALE_PATHS = [game.locale_folder] if game.locale_folder else []
    translation_file_changed(None, Path("django.mo"))


class Handler(WSGIRequestHandler):
    # Without this, each of a page's many small files can wait 40 ms.
    disable_nagle_algorithm = True


def open_server(port: int, bench: Bench) -> ThreadedWSGIServer:
    """Bind the port, on loopback alone."""
    try:
        server = ThreadedWSGIServer((HOST, port), Handler)
    except OSError as error:
        raise BadSetting(address.explain(error.errno, HOST, port)) from None
    handler = WSGIHandler()

    def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        return handler({**environ, "parlour.bench": bench}, start_response)

    server.set_app(application)
    return server
