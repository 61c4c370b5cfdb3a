"""Who gets a newer built-in game's slug, as plug-ins and stored games come and go."""

import pytest
from django.core.management import call_command
from msgspec.structs import replace

from accounts.models import User
from config.management.commands.verify import read_file
from games.engine import all_games, catalog
from games.engine.verification import Broken, verify
from gameservers import slugs
from gameservers.models import GameSession, SlugOwner
from lobby.ratings.models import Rating
from tests.support.plugins import declare, visible
from tests.support.servers.server import ROOT

PLUGIN = """
from games.connect_four.rules import ConnectFour

class Rules(ConnectFour):
    slug, title = "reversi", "Ours"
"""


@pytest.fixture(autouse=True)
def _owners_put_back():
    yield
    catalog.set_slug_owners({})


@pytest.fixture
def plugin(tmp_path):
    (tmp_path / "our_reversi.py").write_text(PLUGIN)
    declare(tmp_path, reversi="our_reversi:Rules")
    return tmp_path


def title_after_start():
    slugs.settle()
    game = all_games().get("reversi")
    return game and game.title


def test_a_plugin_has_the_slug_while_it_is_installed_or_its_games_are_stored(db, plugin):
    assert title_after_start() == "Reversi"
    with visible(plugin):
        assert title_after_start() == "Ours"
        assert len(slugs.notices()) == 1
    assert (title_after_start(), slugs.notices()) == ("Reversi", [])

    with visible(plugin):
        assert title_after_start() == "Ours"
        GameSession.objects.create(game="reversi", turn_seconds=60)
    assert title_after_start() is None


def test_a_plugin_is_left_out_once_the_built_in_game_has_been_played(db, plugin):
    slugs.settle()
    GameSession.objects.create(game="reversi", turn_seconds=60)
    with visible(plugin):
        assert title_after_start() == "Reversi"
        assert "is taken" in dict(catalog.plugins().left_out)["reversi"]


def test_ratings_alone_keep_the_slug(db):
    SlugOwner.objects.all().delete()
    Rating.objects.create(user=User.objects.create_user("Member"), game="reversi")
    assert title_after_start() is None


def test_a_record_is_replayed_only_by_the_rules_that_it_was_played_by(plugin):
    old = replace(read_file(ROOT / "tests/releases/0.1.0/record-connect_four.json"), game="reversi")
    assert verify(old).missing_rules
    assert verify(replace(old, built_in=False, outcome=old.outcome.settled())).missing_rules
    with visible(plugin):
        assert verify(old).missing_rules is None
        with pytest.raises(Broken):
            verify(replace(old, built_in=True))


def test_an_author_may_still_give_a_new_game_such_a_name(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    call_command("newgame", "Checkers")
    assert "A built-in game has the slug checkers too" in capsys.readouterr().out
    assert (tmp_path / "checkers/parlour_checkers/rules.py").exists()
