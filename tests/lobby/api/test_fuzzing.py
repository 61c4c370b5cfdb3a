"""Schemathesis on every route of the OpenAPI schema. FUZZ_EXAMPLES asks for a longer run."""

import json
import os

import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.support.clients import PATIENCE, Guest, Table, Visitor
from tests.support.fuzzing import quick

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 12))
# Each operation has a member of its own, since some revoke the token or delete the account.
MEMBERS = """
    import json
    from django.utils import timezone
    from accounts.models import Token, User
    from gameservers.models import GameServer
    from gameservers.registry import server_keys
    from lobby.tables import seating
    from lobby.decks.models import Deck

    def member(number):
        user = User.objects.create_user(f"Fuzzer {number}")
        server, key = server_keys.create(user, "Fuzzed")
        GameServer.objects.filter(pk=server.pk).update(
            heard_at=timezone.now(), url="http://a.invalid", capacity=9, games=[{"slug": "dice"}]
        )
        deck = Deck.objects.create(owner=user, game="skirmish", name="Fuzzed", text="1 Frost")
        return {
            "token": Token.objects.issue(user),
            "key": key,
            "sessions": seating.create_session(user, game="skirmish").pk,
            "servers": server.pk,
            "server-keys": server.pk,
            "decks": deck.pk,
        }

    print(json.dumps([member(number) for number in range(%d)]))
"""


def fuzz(operation, member, ended):
    resource = operation.path.split("/")[3]
    as_server = resource == "servers"
    headers = {"Authorization": f"Bearer {member['key' if as_server else 'token']}"}
    real_ids = [member.get(resource), member.get(resource), None]
    if resource == "sessions":
        real_ids.append(ended)

    @settings(quick, max_examples=EXAMPLES, phases=[Phase.generate])
    @given(
        st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)),
        st.sampled_from(real_ids),
    )
    def run(case, real_id):
        if real_id:
            case.path_parameters = dict.fromkeys(case.path_parameters or {}, real_id)
        # The lobby would connect to a server's address, so it is never given a made-up one.
        if as_server and isinstance(case.body, dict):
            case.body.pop("url", None)
        case.call_and_validate(
            headers=headers,
            checks=[not_a_server_error, response_schema_conformance],
            timeout=PATIENCE,
        )

    run()


def test_no_request_gets_a_server_error_or_a_reply_outside_the_schema(make_server):
    server = make_server()
    schema = schemathesis.openapi.from_dict(Visitor(server).get("schema/").json())
    schema.config.update(base_url=server.url)
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 40
    members = json.loads(server.shell(MEMBERS % len(operations)))
    table = Table(server, "connect_four", players=[Guest(server)], bots=["easy"])
    table.play_out()

    for operation, member in zip(operations, members, strict=True):
        fuzz(operation, member, table.id)
    assert "Traceback" not in server.output()
