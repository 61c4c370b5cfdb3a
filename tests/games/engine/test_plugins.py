from typing import Annotated

import pytest
from django.core import checks
from msgspec import Meta

from games import engine
from games.engine import all_games
from games.engine.catalog import built_in_games
from tests.games.engine.high_card import HighCard
from tests.support.plugins import declare, visible


class Needy(engine.Options, frozen=True):
    rounds: int


class Nested(engine.Options, frozen=True):
    rounds: tuple[int, ...] = (1,)


class OutOfRange(engine.Options, frozen=True):
    rounds: Annotated[int, Meta(ge=5)] = 1


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("import not_there", "cannot be imported. ModuleNotFoundError"),
        ("raise SystemExit('two\\nlines')", "cannot be imported. SystemExit: two lines"),
        ("class Rules: pass", "not a subclass of games.engine.Game"),
        ("class Rules(engine.Game): pass", "its class is incomplete"),
        ("class Rules(HighCard): slug = 'No good'", "must be a small letter"),
        ("class Rules(HighCard): slug = 'dice'", "'dice' is taken"),
        ("class Rules(HighCard): slug = 'engine'", "'engine' is taken"),
        ("class Rules(HighCard): slug = 'high_card'", "'high_card' is taken"),
        ("class Rules(Other): min_seats = 3", "above its max_seats"),
        ("class Rules(Other): about = engine.About(minutes=0)", "minutes must be a whole number"),
        ("class Rules(Other): about = engine.About(picture='../a.svg')", "must be a file name"),
        ("class Rules(Other): about = engine.About(picture='a.svg')", "no a.svg beside the rules"),
        ("class Rules(Other): board_folder = lambda _: Path()", "board.css, icon.svg"),
        ("class Rules(Other): options_type = Needy", "rounds has no default"),
        ("class Rules(Other): options_type = Nested", "rounds must be a bool"),
        ("class Rules(Other): options_type = OutOfRange", "options are unusable"),
        ("class Rules(Other): start = lambda *_: 1 / 0", "cannot start a match. ZeroDivision"),
        ("class Rules(Other): prompts = lambda *_: {}", "Nobody is asked to move"),
    ],
)
def test_a_broken_plugin_is_left_out_with_one_line_of_warning(tmp_path, source, reason):
    module = tmp_path.name
    (tmp_path / f"{module}.py").write_text(
        f"from pathlib import Path\nfrom {__name__} import *\n"
        f"class Other(HighCard): slug = 'other'\n{source}"
    )
    declare(tmp_path, good=f"{HighCard.__module__}:HighCard", wrong=f"{module}:Rules")
    with visible(tmp_path):
        assert list(all_games()) == [*built_in_games(), "high_card"]
        [warning] = checks.run_checks(tags=["games"])
    assert not warning.is_serious()
    assert warning.msg.startswith(f"The game plug-in wrong ({module}:Rules) is left out: ")
    assert reason in warning.msg
    assert "\n" not in warning.msg
