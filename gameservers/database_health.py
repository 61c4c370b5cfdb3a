"""Whether the database is working. A failure is logged once, with its cause and its remedy."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

from django.db import Error, InterfaceError, OperationalError, connection
from django.utils.translation import gettext as _

from accounts.refusal import Refusal

logger = logging.getLogger(__name__)

# A full disk still accepts a small write now and then, so one success does not mean that it has
# recovered.
RECOVERY_SECONDS = 5


class Fault(Enum):
    """A failure of the database's files, with what the operator can do about it."""

    FULL = "Free some space on its disk."
    IO_ERROR = "Its disk is full or failing. Free some space, or move the data to another disk."
    NO_ACCESS = "Let the user who runs Parlour write to the database's file and its folder."
    DAMAGED = (
        "It is damaged. Stop Parlour and restore a backup, as docs/operators/backups.md describes."
    )


# By SQLite's primary result code, or by PostgreSQL's SQLSTATE.
FAULTS = {
    "SQLITE_FULL": Fault.FULL,
    "SQLITE_IOERR": Fault.IO_ERROR,
    "SQLITE_CANTOPEN": Fault.NO_ACCESS,
    "SQLITE_READONLY": Fault.NO_ACCESS,
    "SQLITE_CORRUPT": Fault.DAMAGED,
    "SQLITE_NOTADB": Fault.DAMAGED,
    "53100": Fault.FULL,
    "58030": Fault.IO_ERROR,
    "XX001": Fault.DAMAGED,
    "XX002": Fault.DAMAGED,
}


class Unavailable(Refusal):
    """The database could not store a change, so nothing changed."""

    def __init__(self) -> None:
        message = _("The server cannot save games just now. Try again shortly.")
        super().__init__("unavailable", message, 503, retry_after=5)


def fault_of(error: BaseException | None) -> Fault | None:
    """The fault behind an error, which Django and our own code may each have wrapped."""
    while error is not None:
        sqlite_code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        if fault := FAULTS.get(sqlite_code or getattr(error, "sqlstate", "")):
            return fault
        error = error.__cause__
    return None


def is_outage(error: BaseException | None) -> bool:
    """Whether the database failed, rather than the code that was using it."""
    if isinstance(error, OperationalError | InterfaceError):
        return True
    return isinstance(error, Error) and fault_of(error) is not None


def explain(error: BaseException) -> str:
    """One line for the operator. A database's further lines would quote the statement."""
    reason = " ".join(str(error).partition("\n")[0].split()).rstrip(".")
    line = f"Cannot use the database {connection.settings_dict['NAME']}: {reason}."
    return f"{line} {fault.value}" if (fault := fault_of(error)) else line


class DatabaseHealth:
    """Tracks whether this process's database is working. Any thread may report to it."""

    def __init__(self) -> None:
        self.disk_failures = 0
        """Rises whenever the disk fails an operation."""
        self._faults: set[Fault] = set()
        self._fault_at = 0.0
        self._is_away = False
        self._lock = threading.Lock()

    @property
    def has_fault(self) -> bool:
        return bool(self._faults)

    @property
    def is_working(self) -> bool:
        return not (self._faults or self._is_away)

    def note_error(self, error: BaseException) -> None:
        """Record an error if it is a fault of the database's files.

        Others, such as a deadlock, are ignored.
        """
        if (fault := fault_of(error)) is None:
            return
        with self._lock:
            # A full disk causes several kinds of error, so only the first is logged. Damage is
            # logged too, because its remedy is different.
            is_news = fault not in self._faults if fault is Fault.DAMAGED else not self._faults
            self._faults.add(fault)
            self._fault_at = time.monotonic()
            self.disk_failures += fault is not Fault.DAMAGED
        if is_news:
            logger.error(explain(error))

    def note_failed_sweep(self, error: BaseException) -> None:
        if self.is_working:
            logger.warning("Clocks stand still until the database is back: %s", error)
        self._is_away = True

    def note_heartbeat(self) -> None:
        """Record a successful write.

        This clears every fault except damage, which lasts until a restart.
        """
        with self._lock:
            was_working, self._is_away = self.is_working, False
            if time.monotonic() - self._fault_at > RECOVERY_SECONDS:
                self._faults &= {Fault.DAMAGED}
        if self.is_working and not was_working:
            logger.warning("The database is back, and the clocks run again.")


database_health = DatabaseHealth()


@contextmanager
def explaining_outages() -> Iterator[None]:
    """End the process with one line, rather than a traceback, if the database fails the block."""
    try:
        yield
    except Error as error:
        if not is_outage(error):
            raise
        # A running server has already logged the fault.
        is_logged = database_health.has_fault and fault_of(error)
        raise SystemExit(1 if is_logged else f"parlour: {explain(error)}") from None


class FaultRepeatFilter(logging.Filter):
    """Drops further errors from a known fault, which would bury the log line with its remedy."""

    def filter(self, record: logging.LogRecord) -> bool:
        if not database_health.has_fault:
            return True
        quoted = [*(record.exc_info or ()), *(record.args or ())]
        is_repeat = any(isinstance(value, BaseException) and fault_of(value) for value in quoted)
        return not (is_repeat or getattr(record, "status_code", None) == 503)
