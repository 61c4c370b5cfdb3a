"""External servers that declare teams and report results, and older ones that do neither."""

import msgspec
import pytest
from rest_framework.test import APIClient

from accounts.refusal import Refusal
from gameservers.offers import offers
from gameservers.remote import hosted, offered_games
from gameservers.sessions import store
from lobby.tables import seating
from tests.support import stored, team_games

WHIST = {"slug": "whist", "title": "Whist", "seats": 4}
WON, DRAWN, LOST = "won", "drawn", "lost"


def reported(outsider, game, outcome, **fields):
    assert outsider.register(games=[game]).status_code == 200
    session = seating.create_session(stored.guest(), game=game["slug"], server=outsider.id)
    for _ in range(3):
        seating.join(session.id, stored.guest())
    assert outsider.report(session, outcome=outcome, **fields).json() == {"warning": ""}
    shown = APIClient().get(f"/api/v1/sessions/{session.id}/").json()
    return shown["teams"], shown["outcome"]["results"]


@pytest.mark.parametrize(
    ("sides", "outcome", "teams", "results"),
    [
        ({"teams": 2}, {"ranks": [2, 1, 2, 1]}, [0, 1, 0, 1], [LOST, WON] * 2),
        ([{"teams": [0, 0, 1, 1]}], {"ranks": [1] * 4}, [0, 0, 1, 1], [DRAWN] * 4),
        ({"teams": 1}, {"ranks": [1] * 4, "results": [LOST] * 4}, [0] * 4, [LOST] * 4),
        (None, {"ranks": [1, 2, 1, 2], "results": [WON, LOST] * 2}, None, [WON, LOST] * 2),
        # An older server's own use of these names is ignored.
        (6, {"ranks": [1, 2, 1, 2], "results": [{"points": 9}] * 4}, None, [DRAWN, LOST] * 2),
    ],
)
def test_a_servers_teams_and_results(outsider, sides, outcome, teams, results):
    assert reported(outsider, WHIST | {"sides": sides}, outcome) == (teams, results)


def test_a_forfeit_in_the_record_is_a_loss_whatever_the_server_says(outsider):
    record = {"steps": [{"seat": 2, "move": None, "cause": "forfeit"}]}
    outcome = {"ranks": [1] * 4, "results": [WON] * 4}
    assert reported(outsider, WHIST, outcome, record=record)[1] == [WON, WON, LOST, WON]


@pytest.mark.parametrize(
    "sides",
    [
        *({"teams": teams} for teams in (0, 5, True, "2", [0, 1], [0, 2, 0, 2], [0, -1, 0, -1])),
        {"teams": 2, "when": {"mode": 1}},
        {"teams": 2, "when": {"pairs": "yes"}},
        {"teams": 2, "if": {}},
        [{"teams": 2}] * 17,
    ],
)
def test_bad_sides_are_refused_by_name(outsider, sides):
    schema = {"type": "object", "properties": {"pairs": {"type": "boolean"}}}
    reply = outsider.register(games=[WHIST | {"sides": sides, "options_schema": schema}])
    assert reply.status_code == 400
    assert reply.json()["message"].count("whist: sides: ") == 1


def test_a_host_describes_its_games_sides_to_a_lobby_that_lacks_them(outsider, tmp_path):
    with team_games.installed(tmp_path):
        games = msgspec.to_builtins(list(offered_games.compose(["pairs", "party"], []).values()))
    assert outsider.register(games=games).status_code == 200
    pairs, party = offers(outsider.row).values()
    assert (pairs.teams(4), pairs.teams(4, {"partners": False})) == ((0, 1, 0, 1), None)
    assert (party.teams(3), party.can_be_rated) == ((0, 0, 0), False)
    with pytest.raises(Refusal, match="no bots"):
        seating.create_session(stored.guest(), game="party", bots=["easy"], server=outsider.id)


def test_a_host_seats_the_teams_of_its_own_rules(db, tmp_path):
    seats = [hosted.TicketSeat(user, f"Player {user}") for user in range(1, 5)]
    ticket = hosted.Ticket(hosted.TicketTerms("table", "pairs", seats), sub="1", seat=0)
    with team_games.installed(tmp_path):
        hosted.enter(ticket, offered_games.compose(["pairs"], []))
        assert store.load("table").terms.teams == (0, 1, 0, 1)
