from benchmarks.pages.report import TARGETS
from benchmarks.pages.visits import first_and_return_visit, table_under_way


def test_the_heaviest_table_stays_within_its_requests_and_bytes(server):
    """Spades has the most parts, and Russian the longest translations. Times are not judged."""
    visits = first_and_return_visit(server, table_under_way(server, "spades", steps=4), "ru")
    for visit, target in zip(visits, TARGETS.values(), strict=True):
        assert any(request == "GET /ws/play/" for request in visit.requests)
        assert len(visit.requests) <= target.requests, visit.requests
        assert 10 < visit.kib <= target.kib
