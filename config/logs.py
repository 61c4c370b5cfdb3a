"""What is logged, and where."""

from typing import Any


def logging_settings(debug: bool) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
        "handlers": {
            "console": {"class": "logging.StreamHandler", "formatter": "plain"},
            "nowhere": {"class": "logging.NullHandler"},
        },
        "root": {"handlers": ["console"], "level": "WARNING"},
        "loggers": {
            "django": {"handlers": [], "level": "WARNING"},
            # A visitor's mistakes (404, a stale form, a wrong Host) are not the operator's concern.
            "django.request": {"level": "WARNING" if debug else "ERROR"},
            "django.security.DisallowedHost": {"handlers": ["nowhere"], "propagate": debug},
        },
    }
