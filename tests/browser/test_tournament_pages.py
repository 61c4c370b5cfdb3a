"""axe-core on the pages of tournaments, in each state that looks different."""

from tests.support.browser.audit import TOURNAMENT_ROUTES, Audit


def make_tournaments(server):
    """Return the ids of tournaments that are made in one go, since a shell is slow to start."""
    ids = server.shell("""
        from tests.support.tournaments import Event
        print(Event(players=3).id)
    """)
    return ids.split()


def test_axe_finds_no_serious_fault_on_the_pages_of_tournaments(server, new_page):
    audit, phone = Audit(server.url), new_page(phone=True, reduced_motion="reduce")
    [waiting] = make_tournaments(server)

    audit.visit(phone, f"/tournaments/{waiting}/")

    assert audit.faults == []
    assert TOURNAMENT_ROUTES - audit.routes == set()
