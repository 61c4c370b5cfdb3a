"""The README, docs/ and the examples' READMEs, checked against the tree."""

import re

from django.core.management import get_commands

from tests.support.servers.server import ROOT

README = ROOT / "README.md"
DOCS = sorted(ROOT.glob("docs/*/*.md"))
PAGES = [README, *DOCS, *sorted(ROOT.glob("examples/*/README.md"))]

FENCED = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
# Where a command can begin: a line, a code span or a path. `useradd parlour` is not one.
COMMAND = re.compile(r"(?:^ *|`|bin/|\$ |&& )parlour ([a-z]\w*)", re.MULTILINE)


def prose(page):
    return FENCED.sub("", page.read_text())


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each relative link or image, as its file and anchor."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in re.findall(r'(?:\]\(|\bsrc=")([^)"\s]+)', text):
        if not re.match(r"\w+:", link):
            path, _, anchor = link.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def test_every_relative_link_leads_to_a_file_and_a_heading():
    dead = [
        f"{page.relative_to(ROOT)}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert dead == []


def test_the_readme_leads_to_every_page_through_its_readers_first_page():
    first_pages = {target for target, _ in links(README) if target.name == "README.md"}
    listed = {target for page in first_pages for target, _ in links(page)}
    assert set(DOCS) - first_pages - listed == set()


def test_every_source_file_that_the_contributors_pages_name_exists():
    ignored = (".", "node_modules", "build")
    folders = [folder for folder in ROOT.iterdir() if not folder.name.startswith(ignored)]
    files = [path.as_posix() for folder in folders for path in folder.rglob("*.[pj][ys]")]
    text = "".join(page.read_text() for page in DOCS if page.parent.name == "contributors")
    named = set(re.findall(r"`([\w/-]+\.(?:py|js))`", text))
    assert "sessions/store.py" in named
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []


def test_every_parlour_command_that_the_manual_names_exists():
    named = {name for page in PAGES for name in COMMAND.findall(page.read_text())}
    assert {"serve", "host", "backup"} <= named
    assert named - set(get_commands()) == set()
