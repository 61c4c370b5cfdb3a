"""Names the files that browsers run, so that a page which stays open can notice an upgrade."""

import hashlib
from functools import cache
from importlib import metadata
from pathlib import Path

from django.contrib.staticfiles.finders import get_finders

OWN_FOLDERS = ("frontend/", "games/")


@cache
def current() -> str:
    """Return a digest that is the same on every worker that has the same files."""
    digest = hashlib.sha256(metadata.version("parlour").encode())
    files = {
        Path(getattr(storage, "prefix", ""), name).as_posix(): storage.path(name)
        for finder in get_finders()
        for name, storage in finder.list([])
    }
    for address, file in sorted(files.items()):
        if address.startswith(OWN_FOLDERS):
            digest.update(Path(file).read_bytes())
    return digest.hexdigest()[:12]
