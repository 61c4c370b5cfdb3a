"""A server reports records of up to 16 MiB that are costly to decode, and strangers open them."""

import json
from concurrent.futures import ThreadPoolExecutor

from benchmarks.stalls.reporter import Reporter, record_of
from benchmarks.stalls.rig import Rig
from tests.support.clients import http

STRANGERS = 4
MAX_REFUSAL_MS = 2000


def run(rig: Rig) -> None:
    server = rig.start_server()
    reporter = Reporter(rig)
    past_a_limit = [
        reporter.prepare(record_of(550, move=[[[]] * 100] * 100)),
        reporter.prepare(record_of(2500, move=json.loads("[" * 200 + "]" * 200))),
    ]
    # Just within the limits: as many values as a record may have, and the rest in text.
    session_id, allowed = reporter.prepare(
        record_of(240, move=[[[]] * 100] * 20, view=[[[]] * 7900, "x" * 38_000])
    )
    api, page = f"{server.url}/api/v1/sessions/{session_id}", f"{server.url}/s/{session_id}"
    urls = [f"{api}/record/", f"{api}/replay/", f"{page}/record.json", f"{page}/replay/"]

    with rig.watching(), ThreadPoolExecutor(STRANGERS) as strangers:
        refusals = [reporter.report(body) for _, body in past_a_limit]
        kept = reporter.report(allowed)
        replies = list(strangers.map(http.get, [url for url in urls for _ in range(STRANGERS)]))
    assert all("at most" in reply.json()["warning"] for reply in refusals)
    assert kept.json() == {"warning": ""}
    sizes = [len(reply.raise_for_status().content) for reply in replies]
    slowest = max(reply.elapsed.total_seconds() for reply in refusals)
    rig.note("The slowest refusal", 1000 * slowest, "ms", MAX_REFUSAL_MS)
    rig.note("The record that was kept", len(allowed) / 2**20, "MiB")
    rig.note("Its largest download", max(sizes) / 2**20, "MiB", len(allowed) / 2**20)
