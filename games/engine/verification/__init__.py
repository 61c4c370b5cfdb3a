"""Checks the record of an ended session, with no server or database."""

from games.engine.verification.checks import Report, verify
from games.engine.verification.record import Broken, Record, Unreadable, read_record

__all__ = ["Broken", "Record", "Report", "Unreadable", "read_record", "verify"]
