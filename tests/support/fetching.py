"""Single HTTP requests that share no cookies."""

import httpx

from tests.support.clients import PATIENCE


def fetch(url, method="GET", **options):
    """httpx's own patience is 5 s, too little for a server's first page on a busy machine."""
    return httpx.request(method, url, timeout=PATIENCE, trust_env=False, verify=False, **options)
