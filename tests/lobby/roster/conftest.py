import io
from contextlib import suppress

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def has_mail(settings):
    settings.EMAIL_HOST = "127.0.0.1"


@pytest.fixture
def run_import(db, tmp_path):
    """Runs the command on some text, and returns its line for each person."""

    def run(text, *options):
        file, output = tmp_path / "list.csv", io.StringIO()
        file.write_text(text, encoding="utf-8")
        with suppress(CommandError):
            call_command("import_members", file, *options, stdout=output, stderr=io.StringIO())
        return output.getvalue().splitlines()

    return run
