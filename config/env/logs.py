"""What is logged and where, and what is kept out of the log."""

import copy
import logging
import re
import traceback
from typing import Any

from config.env import variables as env
from gameservers.database_health import FaultRepeatFilter

LEVELS = ("info", "warning", "error")
OWN_LOGGERS = ("accounts", "config", "frontend", "gameservers", "lobby")
FORMAT = "%(asctime)s %(levelname)s [%(process)d] %(name)s: %(message)s"
REPEAT_SECONDS = 10

# The text of these errors is about the machine or the code. Any other may quote a hand, a seed or a
# password.
SAFE_TO_QUOTE = {
    *("OSError", "OperationalError", "InterfaceError", "RedisError", "TransportError"),
    *("AttributeError", "ImportError", "NameError", "TemplateDoesNotExist", "BadSetting"),
}
SECRET_SETTINGS = ("PARLOUR_SECRET_KEY", "PARLOUR_SERVER_KEY", "PARLOUR_METRICS_TOKEN")
SECRET_SHAPES = (
    r"(?<=://)[^\s/]*:\S*(?=@)",
    r"(?<=/account/reset/)[^\s'\"]+",
    r"(?<=/account/first-admin/)[^\s'\"]+",
    r"(?<=/account/email/verify/)[^\s'\"]+",
    r"(?<=/notifications/unsubscribe/)[^\s'\"]+",
    r"(?<=/tournaments/calendar/)[^\s'\"]+",
    r"(?<=/invite/)[^\s'\"]+",
    r"(?<=Bearer )\S+",
)


class RedactingFormatter(logging.Formatter):
    """Keeps secrets out of the log: most errors' texts, one-time links and the operator's keys."""

    def __init__(self) -> None:
        super().__init__(FORMAT)
        keys = [re.escape(key) for key in map(env.text, SECRET_SETTINGS) if len(key) >= 8]
        self._secrets = re.compile("|".join([*keys, *SECRET_SHAPES]))

    def format(self, record: logging.LogRecord) -> str:
        record = copy.copy(record)
        record.exc_text = None
        if isinstance(record.args, tuple):
            record.args = tuple(
                _described(arg) if isinstance(arg, BaseException) else arg for arg in record.args
            )
        if record.name == "asyncio":
            # The rest of asyncio's message would quote a callback's arguments or a task's error.
            record.msg, record.args = re.split(r"[(\n]", record.getMessage())[0], ()
        return self._secrets.sub("[hidden]", super().format(record))

    def formatException(self, exc_info: Any) -> str:
        error, chain = exc_info[1], []
        while error is not None and error not in chain:
            chain.append(error)
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "\nThat led to:\n".join(
            "Traceback (most recent call last):\n"
            + "".join(traceback.format_tb(link.__traceback__))
            + _described(link)
            for link in reversed(chain)
        )


def _described(error: BaseException) -> str:
    name = type(error).__name__
    if SAFE_TO_QUOTE.isdisjoint(kind.__name__ for kind in type(error).__mro__):
        return name
    # A database's further lines quote the statement and the row.
    first_line = str(error).partition("\n")[0]
    return f"{name}: {first_line}"


class RepeatFilter(logging.Filter):
    """Logs the same warning only once in ten seconds.

    In an outage, every move and request would repeat it.
    """

    def __init__(self) -> None:
        super().__init__()
        self._said_at: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        is_outage = getattr(record, "status_code", None) == 503
        if record.levelno != logging.WARNING and not is_outage:
            return True
        if getattr(record, "is_logged_once", False):
            return True
        place = (record.pathname, record.lineno)
        if 0 <= record.created - self._said_at.get(place, 0) < REPEAT_SECONDS:
            return False
        self._said_at[place] = record.created
        return True


def logging_settings(debug: bool) -> dict[str, Any]:
    level = env.text("PARLOUR_LOG_LEVEL", "info").lower()
    if level not in LEVELS:
        raise env.BadSetting(f"PARLOUR_LOG_LEVEL must be one of {', '.join(LEVELS)}: {level!r}.")
    # Libraries log only warnings and errors. At lower levels they would log addresses, queries and
    # frames.
    libraries = "ERROR" if level == "error" else "WARNING"
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"plain": {"format": FORMAT} if debug else {"()": RedactingFormatter}},
        "filters": {"no_echoes": {"()": FaultRepeatFilter}, "unrepeated": {"()": RepeatFilter}},
        "handlers": {
            "console": {
                "class": "logging.StreamHandler",
                "formatter": "plain",
                "filters": [] if debug else ["no_echoes", "unrepeated"],
            },
            "nowhere": {"class": "logging.NullHandler"},
        },
        "root": {"handlers": ["console"], "level": libraries},
        "loggers": {
            **{name: {"level": level.upper()} for name in OWN_LOGGERS},
            "django": {"handlers": [], "level": libraries},
            # A visitor's mistakes (404, a stale form, a wrong Host) are not the operator's concern.
            "django.request": {"level": "WARNING" if debug else "ERROR"},
            "django.security.DisallowedHost": {"handlers": ["nowhere"], "propagate": debug},
            # These quote the addresses that they post to, and a chat's address is a secret. The
            # cause of a failed announcement is read from Apprise's warnings, so they stay on.
            **{
                name: {"handlers": ["nowhere"], "propagate": False, "level": "WARNING"}
                for name in ("apprise", "requests", "urllib3")
            },
        },
    }
