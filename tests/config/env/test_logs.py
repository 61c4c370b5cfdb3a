import logging
import re
import sys

import pytest
from django.db import IntegrityError, OperationalError

from accounts.models import User
from config.env.logs import REPEAT_SECONDS, RedactingFormatter, RepeatFilter, logging_settings
from config.env.variables import BadSetting
from lobby.moderation.log import record
from lobby.moderation.models import Action
from tests.support.clients import Socket, Table, http
from tests.support.metrics import TOKEN, Scrape
from tests.support.servers.host import Owner

# The real command, with bugs whose errors quote all that the failing code could see.
WITH_BUGS = """
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()
from accounts.passwords import reset_links
from accounts.signup import first_admin
from config.cli import main
from gameservers.live import messages
from gameservers.sessions import transitions

def fail(*args, **named):
    try:
        raise KeyError(repr(args))
    except KeyError:
        raise ValueError(f"Quoted: {args} {named} {os.environ}")

reset_links.holder = first_admin.is_open = messages.pong = transitions.forfeit = fail
main()
"""


def line(message, *args, name="lobby", error=None):
    exc_info = (type(error), error, None) if error else None
    return RedactingFormatter().format(
        logging.LogRecord(name, logging.ERROR, "", 1, message, args, exc_info)
    )


def test_a_server_with_bugs_says_where_they_are_and_tells_no_secret(make_server):
    env = {"PARLOUR_METRICS_TOKEN": TOKEN}
    site = make_server(env, command=(sys.executable, "-c", WITH_BUGS, "serve"))
    owner, table = Owner(site), Table(site, "skirmish")
    ticket = table.players[0].connection(table.id)["ticket"]
    [(seed,)] = site.sql("SELECT server_seed FROM gameservers_gamesession")
    secrets = [
        *(owner.token, owner.make_key(), "a long walk", ticket, seed.hex(), TOKEN, "swordfish"),
        repr(seed),
        table.sockets[0].welcome["resume"],
        (site.data_dir / "secret_key").read_text().strip(),
        "Quoted",
    ]

    for link in ("/account/reset/1/swordfish/", "/account/first-admin/swordfish/"):
        assert http.get(site.url + link).status_code == 500
    pinging = Socket(table.sockets[0].url).hello(ticket=ticket)
    pinging.send("ping")
    pinging.read_until_closed()
    table.sockets[0].send("resign")
    table.sockets[0].expect("halted")
    assert Scrape(site).sum("sessions_set_aside") == 1
    table.close()
    site.stop()

    log = site.output()
    assert [secret for secret in secrets if secret in log] == []
    assert re.search(r"Worker (\w+) has started.*Worker \1 has stopped", log, re.DOTALL)
    assert f"The rules of session {table.id} failed" in log
    assert "Internal Server Error: /account/reset/[hidden]" in log
    assert re.search(r"A socket failed.*KeyError.*consumer\.py.*ValueError", log, re.DOTALL)


def test_an_error_is_quoted_only_if_it_speaks_of_the_machine():
    assert line("%s", OperationalError("disk full\nrow (secret)")).endswith("Error: disk full")
    assert line("%r", IntegrityError("row (secret)")).endswith("'IntegrityError'")
    assert "secret" not in line("Lost\n<Task KeyError('secret')>", name="asyncio")


def test_passwords_in_addresses_and_the_operators_keys_are_blanked(monkeypatch):
    monkeypatch.setenv("PARLOUR_SERVER_KEY", "a.server+key")
    text = line("a.server+key", error=OSError("redis://:p@ss/word@cache:6379/0 is away"))
    assert "lobby: [hidden]\n" in text
    assert text.endswith("OSError: redis://[hidden]@cache:6379/0 is away")


def test_a_warning_is_not_repeated_at_once_but_an_error_is():
    unrepeated = RepeatFilter()

    def passes(at, level=logging.WARNING):
        return unrepeated.filter(logging.makeLogRecord({"created": 1000 + at, "levelno": level}))

    assert [passes(0), passes(1), passes(REPEAT_SECONDS)] == [True, False, True]
    assert passes(REPEAT_SECONDS, logging.ERROR)


def test_the_level_is_a_setting(monkeypatch):
    monkeypatch.setenv("PARLOUR_LOG_LEVEL", "Warning")
    assert logging_settings(debug=False)["loggers"]["gameservers"]["level"] == "WARNING"
    monkeypatch.setenv("PARLOUR_LOG_LEVEL", "loud")
    with pytest.raises(BadSetting, match="PARLOUR_LOG_LEVEL"):
        logging_settings(debug=False)


@pytest.mark.django_db
def test_a_moderators_action_is_logged_without_names_or_reasons(caplog):
    moderator, user = (User.objects.create_user(name, None) for name in ("Mod", "Troll"))
    record(moderator, Action.BAN, user, "Rude words")
    assert caplog.messages == [f"Moderator {moderator.pk}: ban, user {user.pk}."]
