"""50 log-ins at once, while someone asks for the front page."""

import time
from concurrent.futures import ThreadPoolExecutor

import httpx

from benchmarks.stalls.rig import Rig

LOGINS = 50
PASSWORD = "a long walk home"
MAX_PAGE_MS = 1000


def run(rig: Rig) -> None:
    server = rig.start_server()
    client = rig.cleanup.enter_context(httpx.Client(base_url=server.url, trust_env=False))
    member = {"name": "Member", "password": PASSWORD}
    client.post("/api/v1/accounts/", json=member, timeout=30).raise_for_status()

    def log_in() -> bool:
        return client.post("/api/v1/tokens/", json=member, timeout=120).is_success

    pages: list[float] = []
    with rig.watching(), ThreadPoolExecutor(LOGINS) as people:
        logins = [people.submit(log_in) for _ in range(LOGINS)]
        while not all(login.done() for login in logins):
            pages.append(client.get("/", timeout=120).raise_for_status().elapsed.total_seconds())
            time.sleep(0.2)
    rig.note("Log-ins that failed", sum(not login.result() for login in logins), limit=0)
    rig.note("The slowest front page", 1000 * max(pages), "ms", MAX_PAGE_MS)
