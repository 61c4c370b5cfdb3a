import os

from django.core.management import call_command


def test_the_schema_is_valid_and_made_without_warnings():
    assert not call_command("spectacular", "--validate", "--fail-on-warn", "--file", os.devnull)
