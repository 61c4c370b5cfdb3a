"""Finds the operator's `.env` file, and adds its values to the environment."""

import os
import re
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

from config.env.variables import BadSetting, text

SOURCE_ROOT = Path(__file__).resolve().parents[2]

_OWN_NAME = re.compile(r"\b(?:PARLOUR_[A-Z_]+|DATABASE_URL|REDIS_URL)\b")


def load_env_file() -> Path | None:
    """Add a `.env` file's values to the environment, which wins where both set one."""
    if path := _find():
        for name, value in read(path).items():
            os.environ.setdefault(name, value)
    return path


def read(path: Path) -> dict[str, str]:
    # `dotenv_values` would skip a line that it cannot read, and the site would start without it.
    values = {}
    for entry in parse_stream(StringIO(_text_of(path))):
        written = entry.original.string
        if entry.key and entry.value is not None:
            values[entry.key] = entry.value
        # Other programs may share the file, so only Parlour's own settings are an error.
        elif (entry.error or entry.key) and (name := _OWN_NAME.search(written)):
            number = entry.original.line + written.count("\n", 0, name.start())
            raise BadSetting(
                f"Line {number} of {path} must look like {name[0]}=value, with any quotes in pairs."
            )
    return values


def _find() -> Path | None:
    if named := text("PARLOUR_ENV_FILE"):
        return Path(named).expanduser()
    folders = [Path.cwd(), SOURCE_ROOT] if (SOURCE_ROOT / "manage.py").exists() else [Path.cwd()]
    return next((folder / ".env" for folder in folders if (folder / ".env").is_file()), None)


def _text_of(path: Path) -> str:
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
    return content
