import os
import re
import shutil
import subprocess
import sys

import polib
import pytest

from tests.support import require_program
from tests.support.clients import Table
from tests.support.servers.server import ROOT

LOCALE = ROOT / "config" / "locale"
CATALOGUES = sorted(path.relative_to(LOCALE) for path in LOCALE.glob("*/LC_MESSAGES/*.po"))
HOW = "Run bin/translations, fill in what is empty, and run it again."


def forms(entry):
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def markers(text):
    return set(re.findall(r"%\(\w+\)[sd]|%[sd]|<[^>]+>|\{\w*\}", text))


def test_every_string_in_the_source_is_translated_and_compiled(tmp_path):
    require_program("xgettext", install="apt install gettext")
    for part in ("accounts", "bin", "config", "frontend", "games", "gameservers", "lobby"):
        shutil.copytree(ROOT / part, tmp_path / part, ignore=shutil.ignore_patterns("__pycache__"))
    env = {**os.environ, "PYTHON": sys.executable, "PYTHONPATH": str(tmp_path)}
    subprocess.run([tmp_path / "bin" / "translations"], env=env, check=True)

    assert len(CATALOGUES) == 4
    for catalogue in CATALOGUES:
        wanted = polib.pofile(tmp_path / "config" / "locale" / catalogue)
        assert len(wanted) > 400
        assert [entry.msgid for entry in wanted if not all(forms(entry))] == [], HOW
        shipped = polib.mofile((LOCALE / catalogue).with_suffix(".mo"))
        assert {(e.msgctxt, e.msgid): forms(e) for e in shipped} == {
            (e.msgctxt, e.msgid): forms(e) for e in wanted
        }, HOW


@pytest.mark.parametrize("catalogue", CATALOGUES, ids=str)
def test_a_translation_keeps_its_placeholders_and_adds_no_markup(catalogue):
    for entry in polib.pofile(LOCALE / catalogue):
        for form in filter(None, forms(entry)):
            assert markers(form) == markers(entry.msgid_plural or entry.msgid), entry.msgid


@pytest.mark.parametrize(
    ("accepted", "language", "letters"),
    [("ru-RU,en;q=0.5", "ru", "[а-я]"), ("zh-CN", "zh-hans", "[一-鿿]"), ("de", "en", "[a-z]")],
)
def test_the_language_comes_from_the_browser(client, db, accepted, language, letters):
    page = client.get("/", headers={"Accept-Language": accepted}).text
    assert f'<html lang="{language}"' in page
    assert re.search(f"<h1[^>]*>[^<]*{letters}", page)
    assert ("Storm King" in client.get(f"/i18n/{language}.js").text) == (language != "en")


def test_a_chosen_language_outranks_the_browsers(client, db):
    reply = client.post("/language/", {"language": "ru"}, headers={"Referer": "/servers/"})
    assert reply["Location"] == "/servers/"
    assert '<html lang="ru"' in client.get("/", headers={"Accept-Language": "zh-CN"}).text


def test_each_socket_hears_errors_in_its_own_language(server):
    table = Table(server, "connect_four")
    russian = table.sockets[0].resumed(language="ru")
    for socket, letters in ((russian, "^[А-Я]"), (table.sockets[0], "^[A-Z]")):
        socket.send("move", prompt="old", move={})
        assert re.match(letters, socket.expect("error")["message"])
