import json

from django.core.management import call_command

from tests.support.servers.server import ROOT

REWRITE = "parlour spectacular --format openapi-json --file docs/openapi.json"


def read(file):
    schema = json.loads(file.read_bytes())
    # Each site has a name of its own for its cookie.
    del schema["components"]["securitySchemes"]["cookieAuth"]["name"]
    return schema


def test_the_schema_is_valid_and_is_the_one_that_was_published(tmp_path):
    file = tmp_path / "openapi.json"
    call_command("spectacular", validate=True, fail_on_warn=True, format="openapi-json", file=file)
    assert read(file) == read(ROOT / "docs" / "openapi.json"), (
        f"The API has changed. Run `{REWRITE}`, and check that the diff only adds."
    )
