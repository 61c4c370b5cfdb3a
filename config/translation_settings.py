"""The settings of `bin/translations`, which needs no apps and no data folder."""

from pathlib import Path

LOCALE_PATHS = [Path(__file__).parent / "locale"]
