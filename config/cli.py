"""The `parlour` command: Django's command line, with a bad setting explained in one line."""

import gc
import os
import sys
from importlib import import_module
from importlib.metadata import version

import django
from django.core.management import execute_from_command_line, load_command_class

from config.env.variables import BadSetting
from gameservers.database_health import explaining_outages

# Players and authors of games run these, so they must not depend on any setting or data folder.
WITHOUT_A_SITE = ("checkgame", "dev", "newgame", "verify")


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(f"Parlour {version('parlour')}")
        return
    if sys.argv[1:] and sys.argv[1] in WITHOUT_A_SITE:
        load_command_class("config", sys.argv[1]).run_from_argv(sys.argv)
        return
    if sys.argv[1:2] == ["host"]:
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.hosting.settings"
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings"))
        with explaining_outages():
            # Django reads these two flags itself, just before it loads.
            if not any(word.startswith(("--settings", "--pythonpath")) for word in sys.argv):
                _load_django()
            execute_from_command_line()
    except BadSetting as error:
        sys.exit(f"parlour: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _load_django() -> None:
    """Keep the garbage collector away from the modules, which saves a quarter of a start."""
    gc.disable()
    django.setup()
    gc.freeze()
    gc.enable()
