"""Announcements from the real server process to a webhook on loopback."""

from tests.support.clients import Guest, Table, eventually
from tests.support.servers.chat_service import SECRET

LONG_AGO = "2020-01-01 00:00:00"


def skip_the_wait(server):
    server.sql(f"UPDATE lobby_chatchannel SET next_attempt_at = '{LONG_AGO}'")
    server.sql(f"UPDATE jobs_job SET run_at = '{LONG_AGO}'")


def test_a_message_survives_a_refusal_a_hang_and_a_restart_and_no_secret_is_logged(
    make_server, chat
):
    server = make_server({"PARLOUR_DEBUG": "on"})
    loaded = server.shell(f"""
        import sys
        from django.urls import reverse
        from lobby.announcements.models import ChatChannel
        ChatChannel.objects.create(name="Club", address="{chat.webhook}")
        print(reverse("admin:index") and "apprise" in sys.modules)
    """)
    assert loaded == "False"

    # A garbled header makes urllib3 warn, and its warning quotes the address.
    chat.status, chat.garbles_headers = 500, True
    table = Guest(server, "Anna").create(public=True)
    skip_the_wait(server)
    eventually(lambda: "HTTP 500" in server.output())

    chat.status, chat.hangs, chat.requests = 200, True, []
    skip_the_wait(server)
    eventually(lambda: chat.requests)
    game = Table(server, "connect_four")
    next(socket for socket in game.sockets if socket.frame["prompt"]).move()
    game.reach(1)
    server.stop()

    chat.hangs, chat.requests = False, []
    skip_the_wait(server)
    server.start()
    eventually(lambda: not server.sql("SELECT id FROM lobby_announcement"))
    (message,) = chat.messages
    assert "Anna is looking for players" in message and f":{server.port}/" in message
    assert table in message
    assert SECRET not in server.output()
