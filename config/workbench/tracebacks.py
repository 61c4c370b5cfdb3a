"""Cuts a traceback down to the author's own code."""

import os
from pathlib import Path
from traceback import StackSummary, TracebackException

from games import engine
from games.engine.conformance.sources import NoGame
from games.engine.plugins import Unfit

PLATFORM = (Path(engine.__file__).parent, Path(__file__).parents[1])


def authors_traceback(error: BaseException, folder: Path) -> str:
    """The error with only the frames in `folder`, whose files are named from there."""
    if isinstance(error, NoGame):
        return str(error)
    if isinstance(error, Unfit):
        return f"A site would leave this game out: {error}"
    report = TracebackException.from_exception(error)
    _cut(report, folder)
    return "".join(report.format()).replace(f'File "{folder}{os.sep}', 'File "').rstrip()


def _cut(report: TracebackException, folder: Path) -> None:
    own = [frame for frame in report.stack if _is_authors(Path(frame.filename), folder)]
    report.stack = StackSummary.from_list(own)
    for linked in (report.__cause__, report.__context__, *(report.exceptions or ())):
        if linked:
            _cut(linked, folder)


def _is_authors(file: Path, folder: Path) -> bool:
    # The folder may also hold a virtual environment, or Parlour's checkout.
    if not file.is_relative_to(folder) or "site-packages" in file.relative_to(folder).parts:
        return False
    return not any(file.is_relative_to(platform) for platform in PLATFORM)
