"""Finds the operator's `.env` file, and reads it as people type it.

django-environ's reader skips a line with a space beside the `=` and logs it, secret and all. It
also keeps a trailing comment in the value, or else cuts a password at its first `#`.
"""

import os
import re
from pathlib import Path

from config.env.variables import BadSetting, text

SOURCE_ROOT = Path(__file__).resolve().parents[2]

_ASSIGNMENT = re.compile(r"(?:export\s+)?(\w+)\s*=(.*)", re.ASCII)
_QUOTED = re.compile(r"""\s*(?:'([^']*)'|"((?:\\.|[^"\\])*)")\s*(?:#.*)?""")
_OWN_NAME = re.compile(r"\b(?:PARLOUR_[A-Z_]+|DATABASE_URL|REDIS_URL)\b")


def load_env_file() -> Path | None:
    """Add a `.env` file's values to the environment, which wins where both set one."""
    if path := _find():
        for name, value in read(path).items():
            os.environ.setdefault(name, value)
    return path


def read(path: Path) -> dict[str, str]:
    values = {}
    for number, line in enumerate(map(str.strip, _lines(path)), 1):
        found = _ASSIGNMENT.fullmatch(line)
        if found and (value := _value(found[2])) is not None:
            values[found[1]] = value
        # Other programs may share the file, and have forms of their own.
        elif not line.startswith("#") and (name := _OWN_NAME.search(line)):
            raise BadSetting(
                f"Line {number} of {path} must look like {name[0]}=value, with any quotes in pairs."
            )
    return values


def _find() -> Path | None:
    if named := text("PARLOUR_ENV_FILE"):
        return Path(named).expanduser()
    folders = [Path.cwd(), SOURCE_ROOT] if (SOURCE_ROOT / "manage.py").exists() else [Path.cwd()]
    return next((folder / ".env" for folder in folders if (folder / ".env").is_file()), None)


def _lines(path: Path) -> list[str]:
    problem = BadSetting(f"The settings file {path} is not UTF-8 text.")
    try:
        content = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise BadSetting(f"Cannot read the settings file {path}: {error.strerror}.") from None
    except ValueError:
        raise problem from None
    # UTF-16 without a byte order mark would pass for UTF-8 in which no line sets anything.
    if "\0" in content:
        raise problem
    return content.splitlines()


def _value(written: str) -> str | None:
    """Without its quotes and its comment; None if the quotes do not pair up."""
    if quoted := _QUOTED.fullmatch(written):
        return quoted[1] if quoted[2] is None else re.sub(r'\\(["\\$])', r"\1", quoted[2])
    if written.lstrip().startswith(("'", '"')):
        return None
    return re.split(r"\s#", written, maxsplit=1)[0].strip()
