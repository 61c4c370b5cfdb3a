"""The bundles under /assets/, as a real server sends them."""

import re
import subprocess

import pytest

from frontend.assets import bundling, sources
from tests.support.clients import Table, http
from tests.support.servers.server import ROOT

OWN = [name for name in sources.static_files() if name.startswith(("frontend/", "games/"))]


def root_of(server):
    return server.url + re.search(r"/assets/\w+/", http.get(server.url).text)[0]


@pytest.mark.parametrize(
    "name", ["frontend/js/tabs/main.js", "frontend/css/shell.css", "i18n/ru.js", "admin/js/core.js"]
)
def test_text_is_compressed_and_cached_for_good(server, name):
    reply = http.get(root_of(server) + name)
    assert reply.headers["content-encoding"] == "gzip"
    assert "immutable" in reply.headers["cache-control"]
    assert reply.headers["x-content-type-options"] == "nosniff"
    plain = http.get(reply.url, headers={"Accept-Encoding": "identity"})
    assert "content-encoding" not in plain.headers
    assert plain.content == reply.content


def test_a_picture_is_cached_for_good_too(server):
    reply = http.get(root_of(server) + "frontend/img/app/192.png")
    assert reply.content == (ROOT / "frontend/static/frontend/img/app/192.png").read_bytes()
    assert "immutable" in reply.headers["cache-control"]


def test_another_versions_address_is_answered_but_never_cached(server):
    reply = http.get(f"{server.url}/assets/0123456789ab/games/dice/board/board.js")
    assert (reply.status_code, reply.headers["cache-control"]) == (200, "no-store")


@pytest.mark.parametrize("name", ["", "none.js", "games/dice/rules.py", "%2e%2e/manage.py"])
def test_what_is_no_static_file_is_not_found_and_not_cached(server, name):
    reply = http.get(root_of(server) + name)
    assert (reply.status_code, reply.headers["cache-control"]) == (404, "no-store")


def test_every_script_bundles_to_valid_code_with_the_exports_of_its_source(tmp_path):
    scripts = [name for name in OWN if name.endswith(".js")]
    for number, name in enumerate(scripts):
        bundle = bundling.content_of(name).decode()
        (tmp_path / f"{number}.mjs").write_text(bundle)
        exported = re.findall(r"^export const \{ (.*) \} = \$modules", bundle, re.MULTILINE)
        source = sources.static_files()[name].read_text()
        statements = re.findall(r"^export (?!\{\})", source, re.MULTILINE)
        assert len("".join(exported).split()) >= len(statements), name
    # Parsing fails on an `import`, an `export` or an `await` that is left inside a function.
    parse = """
        const { readdirSync, readFileSync } = require("node:fs");
        for (const name of readdirSync("."))
          new (require("node:vm").SourceTextModule)(readFileSync(name, "utf8"));
    """
    subprocess.run(["node", "--experimental-vm-modules", "-e", parse], cwd=tmp_path, check=True)


def test_a_bundle_defines_each_module_before_the_first_that_imports_it():
    for name in (name for name in OWN if name.endswith(".js")):
        bundle = bundling.content_of(name)
        if "/layout/parts/" in name:
            bundle = bundling.content_of(f"{bundling.LAYOUT}board.js") + bundle
        defined = set()
        for body in re.split(r"^(?=\$modules\[)", bundle.decode(), flags=re.MULTILINE)[1:]:
            own, *imported = re.findall(r'\$modules\["(.*?)"\]', body)
            assert set(imported) - {own} <= defined, name
            defined.add(own)


def test_a_bundled_stylesheet_asks_for_nothing_more():
    for name in (name for name in OWN if name.endswith(".css")):
        assert not re.search(r"@import|url\((?!\"data:)", bundling.content_of(name).decode()), name


@pytest.mark.parametrize("game", ["dice", "spades"])
def test_a_table_preloads_its_board_and_comes_with_a_ticket(server, new_page, game):
    table, page, asked = Table(server, game, seats=4), new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    html = page.goto(f"{server.url}/s/{table.id}/?watch").text()
    page.locator(".table.begun").wait_for()
    code = [url for url in asked if re.search(r"/assets/.*\.(js|css)$", url)]
    assert any("/board.js" in url for url in code)
    assert [url for url in code if url.removeprefix(server.url) not in html] == []
    assert not [url for url in asked if url.endswith("/connect/") or "/static/" in url]
