"""A game's picture is published and shown, and nothing else from beside its rules is."""

from pathlib import Path
from unittest import mock

import pytest
from django.core.management import call_command
from django.http import HttpResponseNotFound
from django.templatetags.static import static
from msgspec.structs import replace
from servestatic.middleware import ServeStaticMiddleware

from config.web.board_finder import PictureFinder
from frontend.boards import icon_url
from gameservers.offers import Listing, built_in_offer
from tests.support.plugins import declare, visible

RULES = """
from games.engine import About
from tests.games.engine.high_card import HighCard

class Painted(HighCard):
    slug = "painted"
    about = About(minutes=25, picture="cover.svg")
"""
OTHERS = """
from ..rules import HighCard, Painted

class Variant(Painted):
    slug = "variant"

class Namesake(HighCard):
    slug = "namesake"
    about = "A name that an older plug-in uses for itself."
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("pictures")
    # Python keeps a module once it is imported, so each folder's package has a name of its own.
    package = root / root.name
    (package / "elsewhere").mkdir(parents=True)
    (package / "rules.py").write_text(RULES)
    (package / "cover.svg").write_text("<svg/>")
    (package / "draft.svg").write_text("<svg/>")
    (package / "elsewhere" / "others.py").write_text(OTHERS)
    declare(
        root,
        painted=f"{package.name}.rules:Painted",
        variant=f"{package.name}.elsewhere.others:Variant",
        namesake=f"{package.name}.elsewhere.others:Namesake",
    )
    with visible(root):
        yield package


def test_only_the_named_file_is_published(folder):
    finder = PictureFinder()
    assert finder.find("games/painted/cover.svg") == str(folder / "cover.svg")
    for name in ("draft.svg", "rules.py", "cover.svg/../rules.py", ""):
        assert not finder.find(f"games/painted/{name}")
    listed = {Path(storage.prefix, name): storage.path(name) for name, storage in finder.list([])}
    assert {address for address, file in listed.items() if Path(file).parent == folder} == {
        Path("games/painted/cover.svg"),
        Path("games/variant/cover.svg"),
    }


@pytest.mark.parametrize("is_debugging", [False, True])
async def test_the_server_sends_the_picture_and_not_the_rules(folder, settings, rf, is_debugging):
    async def not_found(request):
        return HttpResponseNotFound()

    settings.SERVESTATIC_AUTOREFRESH = is_debugging
    with mock.patch("django.contrib.staticfiles.finders.get_finders", lambda: [PictureFinder()]):
        serve = ServeStaticMiddleware(not_found)
        paths = {"games/painted/cover.svg": 200, "games/painted/rules.py": 404, "rules.py": 404}
        for path, status in paths.items():
            assert (await serve(rf.head(f"/static/{path}"))).status_code == status


def test_the_picture_is_the_icon_and_a_game_without_one_keeps_its_own(folder):
    assert icon_url("painted") == static("games/painted/cover.svg")
    assert icon_url("dice") == static("games/dice/board/icon.svg")
    assert icon_url("namesake") == static("games/engine/board/icon.svg")


def test_a_servers_own_game_does_not_get_the_picture_of_a_namesake(folder):
    installed = built_in_offer("painted")
    foreign = replace(installed, rules=None, listing=Listing("painted"))
    assert icon_url(installed) == static("games/painted/cover.svg")
    assert icon_url(foreign) == static("games/engine/board/icon.svg")


@pytest.mark.django_db
def test_the_api_gives_the_usual_length(folder, client):
    games = client.get("/api/v1/games/").json()["results"]
    minutes = {game["slug"]: game["minutes"] for game in games}
    assert (minutes["painted"], minutes["dice"], minutes["namesake"]) == (25, 10, None)


def test_checkgame_misses_a_picture(tmp_path, capsys):
    (tmp_path / "unpainted.py").write_text(RULES)
    with pytest.raises(SystemExit, match="1"):
        call_command("checkgame", tmp_path / "unpainted.py")
    assert "there is no cover.svg beside the rules" in capsys.readouterr().err
