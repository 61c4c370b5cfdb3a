import io

import jwt
import pytest
from django.core.management import call_command
from django.db.models import F

from accounts.models import User
from gameservers.models import SigningKey
from gameservers.registry import signing_keys, tickets
from lobby.tables import seating

SERVERS, KEYS = "/admin/gameservers/gameserver/", "/admin/gameservers/signingkey/"


@pytest.fixture
def act(client, db):
    client.force_login(User.objects.create_user("Keeper", is_staff=True, is_superuser=True))
    return lambda page, action, pk: client.post(
        page, {"action": action, "_selected_action": pk, "post": "yes"}
    )


def test_a_claim_of_500_players_gains_no_rank_and_shows_in_the_admin(
    make_outsider, listed, act, client
):
    honest, boastful = make_outsider(), make_outsider()
    for server in (honest, honest, boastful):
        server.seat_two()
    honest.beat(players=4)
    boastful.beat(players=500)

    assert listed() == [honest.id, boastful.id]
    assert client.get(SERVERS).text.count("⚠") == 1
    for path in ("", f"{boastful.id}/change/"):
        page = client.get(SERVERS + path).text
        assert "Claims 500, but the lobby placed 2" in page
        assert boastful.row.key_digest not in page


def test_the_admin_approves_trusts_disables_and_revokes(make_outsider, listed, act, settings):
    settings.PARLOUR_SERVER_APPROVAL = True
    server = make_outsider()
    assert "approve" in server.beat().json()["message"]
    assert listed() == []

    act(SERVERS, "approve", server.id)
    act(SERVERS, "trust", server.id)
    assert listed() == [server.id]
    assert server.row.trusted
    session = server.seat_two()

    act(SERVERS, "disable", server.id)
    assert "disabled" in server.register().json()["message"]
    assert server.beat(sessions=[session.id]).json()["end"] == []
    assert listed() == []

    act(SERVERS, "revoke", server.id)
    assert server.beat().status_code == server.report(session).status_code == 401
    session.refresh_from_db()
    assert (session.status, session.outcome) == ("expired", None)


def test_a_ticket_for_an_external_server_is_worthless_on_the_built_in_one(outsider, client):
    ticket = tickets.issue(outsider.seat_two(), None, "http://lobby.test")
    [key] = jwt.PyJWKSet.from_dict(client.get("/.well-known/jwks.json").json()).keys

    assert jwt.decode(ticket, key, ["EdDSA"], audience=outsider.id)["seat"] is None
    with pytest.raises(tickets.BadTicket):
        tickets.verify(ticket)


def test_a_replaced_signing_key_stays_published_for_a_while(act, client, owner):
    def published():
        return [key["kid"] for key in client.get("/.well-known/jwks.json").json()["keys"]]

    session = seating.create_session(owner, game="dice", bots=["easy"])
    ticket = tickets.issue(session, owner, "http://lobby.test")
    [old] = published()

    act(KEYS, "rotate", old)
    assert published() == [signing_keys.current()[0], old]
    assert tickets.verify(ticket).seat == 0
    assert "Replaced, still published" in client.get(f"{KEYS}{old}/change/").text

    SigningKey.objects.update(created_at=F("created_at") - signing_keys.OVERLAP)
    [new] = published()
    with pytest.raises(tickets.BadTicket):
        tickets.verify(ticket)

    call_command("rotate_signing_key", "--withdraw", stdout=io.StringIO())
    assert published() == [SigningKey.objects.get().id] != [new]
