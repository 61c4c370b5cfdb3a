"""Django's settings. What an operator can change is listed in docs/operators/settings.md."""

from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from django.conf import global_settings
from django.utils.crypto import salted_hmac

from config import shared_settings
from config.env import databases
from config.env import variables as env
from config.env.data_folder import open_data_folder, secret_key
from config.env.env_file import load_env_file
from config.env.logs import logging_settings
from config.env.mail import mail_settings

# Lets annotations such as ModelAdmin[User] be evaluated.
django_stubs_ext.monkeypatch()

PARLOUR_ENV_FILE = load_env_file()
# `parlour serve` replaces the next three with what it really listens on.
PARLOUR_HOST = env.text("PARLOUR_HOST", "127.0.0.1")
PARLOUR_PORT = env.port("PARLOUR_PORT", env.text("PARLOUR_PORT", "8090"))
PARLOUR_LAN_URL = ""
PARLOUR_PUBLIC_URL = env.origin("PARLOUR_PUBLIC_URL")
# When it is empty, the admin decides.
PARLOUR_ACCESS = env.choice("PARLOUR_ACCESS", ("open", "private"))
PARLOUR_RATE_LIMITS = env.switch("PARLOUR_RATE_LIMITS", default=True)
PARLOUR_TRUSTED_PROXIES = env.networks("PARLOUR_TRUSTED_PROXIES")
PARLOUR_METRICS_TOKEN = env.token("PARLOUR_METRICS_TOKEN")
PARLOUR_HTTP_TIMEOUT_SECONDS = env.number("PARLOUR_HTTP_TIMEOUT_SECONDS", 30, 1, 3600)
PARLOUR_BOT_DELAY = env.seconds("PARLOUR_BOT_DELAY", default=0.5, highest=60)
PARLOUR_MAIL_DELAY_SECONDS = env.seconds("PARLOUR_MAIL_DELAY_SECONDS", default=120, highest=3600)
PARLOUR_DRAIN_SECONDS = env.seconds("PARLOUR_DRAIN_SECONDS", default=0, highest=300)
PARLOUR_CLASSIC_SOCKET_PATH = env.socket_path("PARLOUR_CLASSIC_SOCKET_PATH", "/gameplay")
# By game: what this site offers in place of the game's own `turn_seconds` and option defaults.
PARLOUR_GAME_DEFAULTS: dict[str, dict[str, Any]] = {
    "connect_four": {
        "turn_seconds": env.number("PARLOUR_CONNECT_FOUR_TURN_SECONDS", 20, 1, 3600),
        "options": {"rounds": env.number("PARLOUR_CONNECT_FOUR_ROUNDS", 3, 1, 9)},
    },
}
PARLOUR_SERVER_REGISTRATION = env.switch("PARLOUR_SERVER_REGISTRATION", default=True)
PARLOUR_SERVER_APPROVAL = env.switch("PARLOUR_SERVER_APPROVAL", default=False)
PARLOUR_SERVER_KEYS_PER_USER = env.number("PARLOUR_SERVER_KEYS_PER_USER", 5, 1, 1000)
PARLOUR_SERVER_PRIVATE_ADDRESSES = env.switch("PARLOUR_SERVER_PRIVATE_ADDRESSES", default=False)
PARLOUR_CLEANUP_SECONDS = env.seconds("PARLOUR_CLEANUP_SECONDS", default=60, highest=86400)
# How long clean-up keeps each kind of thing. 0 is for ever.
PARLOUR_KEEP_DAYS = {
    kind: env.number(f"PARLOUR_KEEP_{kind.upper()}_DAYS", days, 0, 36500)
    for kind, days in {
        "unfinished": 30,
        "chat": 30,
        "notifications": 30,
        "guests": 90,
        "servers": 90,
    }.items()
}
PARLOUR_DATA_DIR = open_data_folder()
REDIS_URL = databases.redis_url("REDIS_URL")

DEBUG = env.switch("PARLOUR_DEBUG", default=False)
SECRET_KEY = secret_key(PARLOUR_DATA_DIR)

INSTALLED_APPS = [
    "config",
    # Early, since it adds the plug-ins' translations, which must come before any is looked up.
    "games",
    "frontend",
    "lobby",
    "gameservers",
    "gameservers.jobs",
    "gameservers.remote",
    "accounts",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "servestatic",
    "django.contrib.staticfiles",
    "csp",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "config.web.proxies.ProxyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "config.web.content_policy.ContentPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "frontend.middleware.time_zones.TimeZoneMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "frontend.middleware.bans.BanNoticeMiddleware",
    "frontend.middleware.private_site.PrivateSiteMiddleware",
    "config.web.outages.OutageMiddleware",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

# Storage

DATABASES = {"default": databases.database("DATABASE_URL", PARLOUR_DATA_DIR / "parlour.sqlite3")}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# One process needs no channel layer. Of the two Redis layers, only pub/sub keeps working after
# Redis restarts.
CHANNEL_LAYERS: dict[str, Any] = {}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1, "socket_timeout": 2}],
            # Pub/sub ignores the database number, so each installation names its own channels.
            "prefix": "parlour." + salted_hmac("redis", "", SECRET_KEY).hexdigest()[:8],
            # The messages are encrypted, because a commit includes hands and decks.
            "symmetric_encryption_keys": [salted_hmac("hints", "", SECRET_KEY).hexdigest()],
        },
    }

# Addresses

# Without a public URL, any host is allowed. Friends may type an IP address, laptop.local or a VPN
# name.
ALLOWED_HOSTS = env.hosts("PARLOUR_ALLOWED_HOSTS") or ([] if PARLOUR_PUBLIC_URL else ["*"])
ALLOWED_HOSTS += ["localhost", "127.0.0.1", "[::1]"]
if PARLOUR_PUBLIC_URL:
    ALLOWED_HOSTS.append(env.bracketed(urlsplit(PARLOUR_PUBLIC_URL).hostname or ""))
    CSRF_TRUSTED_ORIGINS = [PARLOUR_PUBLIC_URL]
if PARLOUR_PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PARLOUR_PUBLIC_URL).netloc
    # API requests are not redirected. The token has already been sent, and most programs would not
    # follow.
    SECURE_REDIRECT_EXEMPT = [r"^api/", r"^\.well-known/"]
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    # These two would bind every subdomain to HTTPS, which is not Parlour's to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    # Over plain HTTP browsers ignore this header, and complain about it on every page.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

CONTENT_SECURITY_POLICY = shared_settings.CONTENT_SECURITY_POLICY

# Accounts

AUTH_USER_MODEL = "accounts.User"
SESSION_ENGINE = "accounts.sessions"
AUTHENTICATION_BACKENDS = ["accounts.backends.ThrottledBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["name", "email"]},
    },
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
vars().update(mail_settings("PARLOUR_MAIL_URL", PARLOUR_PUBLIC_URL))
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

# Browsers share cookies between the ports of a host, so each installation names its own.
_installation = salted_hmac("cookie names", "", SECRET_KEY, algorithm="sha256").hexdigest()[:8]
SESSION_COOKIE_NAME = f"parlour_session_{_installation}"
CSRF_COOKIE_NAME = f"parlour_csrf_{_installation}"
LANGUAGE_COOKIE_NAME = f"parlour_language_{_installation}"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
# A guest has no other way back in than the cookie. Browsers keep none for longer than 400 days.
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "frontend.views.errors.csrf_failure"

# The REST API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.api.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["gameservers.parsers.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "lobby.api.paging.Paging",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "accounts.api.errors.handle",
    # Left unset, throttles would believe an X-Forwarded-For that the client wrote.
    "NUM_PROXIES": 0,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Parlour API",
    "DESCRIPTION": "Sign in, find or create a session, and get a ticket to play it over a socket.",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "BotLevelEnum": "games.engine.BOT_LEVELS",
        "NotificationKindEnum": "lobby.notifications.models.Kind.values",
        "StatusEnum": "gameservers.models.Status.values",
        "TournamentStatusEnum": "lobby.tournaments.models.Status.values",
    },
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "REDOC_DIST": "SIDECAR",
}

# Static files

STATIC_URL = "/static/"
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "config.web.board_finder.BoardFinder",
    "config.web.board_finder.PictureFinder",
]
# Only for operators who would rather `collectstatic` and serve the files from their proxy.
STATIC_ROOT = PARLOUR_DATA_DIR / "static"
SERVESTATIC_USE_FINDERS = True
# Under /static/ an address outlives an upgrade, so a browser must ask whether its copy is current.
SERVESTATIC_MAX_AGE = 0
STORAGES = {
    **global_settings.STORAGES,
    "staticfiles": {"BACKEND": "frontend.assets.addresses.VersionedStorage"},
}

# Language and time

LANGUAGE_CODE = "en"
LANGUAGES = shared_settings.LANGUAGES
TIME_ZONE = "UTC"

LOGGING = logging_settings(DEBUG)
