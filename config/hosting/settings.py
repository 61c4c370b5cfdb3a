"""A host's settings. They take no database, secret or address from a lobby on the same machine."""

from pathlib import Path

import django_stubs_ext

from config.env import databases
from config.env import variables as env
from config.env.env_file import load_env_file
from config.env.logs import logging_settings

django_stubs_ext.monkeypatch()

PARLOUR_ENV_FILE = load_env_file()
PARLOUR_RATE_LIMITS = env.switch("PARLOUR_RATE_LIMITS", default=True)
PARLOUR_TRUSTED_PROXIES = env.networks("PARLOUR_TRUSTED_PROXIES")
PARLOUR_METRICS_TOKEN = env.token("PARLOUR_METRICS_TOKEN")
PARLOUR_HTTP_TIMEOUT_SECONDS = env.number("PARLOUR_HTTP_TIMEOUT_SECONDS", 30, 1, 3600)
PARLOUR_BOT_DELAY = env.seconds("PARLOUR_BOT_DELAY", default=0.5, highest=60)
PARLOUR_CLEANUP_SECONDS = env.seconds("PARLOUR_CLEANUP_SECONDS", default=60, highest=86400)
# A host purges nothing by age: its outbox forgets each session once the lobby has the result.
PARLOUR_KEEP_DAYS: dict[str, int] = {}

# The data folder depends on the server's key, so `parlour host` fills in these three settings.
PARLOUR_SERVER_KEY = SECRET_KEY = ""
DATABASES = {"default": databases.sqlite(Path())}
# A host is one process, with nobody to relay to.
REDIS_URL = ""
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A host has no users, but the tables of `gameservers` refer to theirs.
INSTALLED_APPS = [
    "config",
    "gameservers",
    "gameservers.jobs",
    "gameservers.remote",
    "accounts",
    "games",
    "django.contrib.auth",
    "django.contrib.contenttypes",
]
AUTH_USER_MODEL = "accounts.User"

MIDDLEWARE: list[str] = []
ROOT_URLCONF = "config.hosting.urls"
ASGI_APPLICATION = "config.hosting.asgi.application"
ALLOWED_HOSTS = ["*"]

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"
LOGGING = logging_settings(debug=False)
