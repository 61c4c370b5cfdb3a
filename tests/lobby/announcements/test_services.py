"""The addresses that are accepted, and what Apprise really posts for each service."""

import gc
import re

import pytest
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.slack import NotifySlack
from apprise.plugins.telegram import NotifyTelegram
from django.core.exceptions import ValidationError

from gameservers.models import GameSession, Seat
from lobby.announcements import addresses, sending, wording
from lobby.announcements.models import ChatChannel, Event
from lobby.announcements.plain_text import plain
from tests.support import stored
from tests.support.servers.chat_service import SECRET

HOSTILE = [
    "@everyone <!channel> @room <@123> ＠here #general /start",
    "[x](http://evil.test) <b>b</b> __x__ `c` *d* ~~e~~ ||f||",
    "evil.test www.evil。test :smile: \\n &lt; &#64; я_b_я ＿x＿",
    "@\u200beveryone\n# big\n> quote \u202e mailto:a@b.c $USD",
]


@pytest.fixture
def post(db, chat, monkeypatch):
    """Sends to an address, with the services that have fixed hosts moved to loopback."""
    monkeypatch.setattr(NotifyDiscord, "notify_url", f"http://{chat.host}/discord")
    monkeypatch.setattr(NotifySlack, "webhook_url", f"http://{chat.host}/slack")
    monkeypatch.setattr(NotifyTelegram, "notify_url", f"http://{chat.host}/bot")

    def send(address, text="Hello"):
        sending.send(ChatChannel(address=address.format(host=chat.host)), text)
        return chat.requests[-1]

    return send


@pytest.fixture
def hostile_message(db):
    ids = [stored.waiting(public=True) for _ in HOSTILE]
    for session_id, text in zip(ids, HOSTILE, strict=True):
        GameSession.objects.filter(pk=session_id).update(listing={"title": text})
        Seat.objects.filter(session=session_id, index=0).update(name="__Ann__ O_o")
    message = wording.message({Event.TABLE_WAITING: ids})
    without_links = re.sub(r" http://127\.0\.0\.1:\d+/[\w/]+$", "", message, flags=re.M)
    assert not re.search(r"[@<>\[\]*`~|#/\\$。\u200b\u202e]|[.:&]\S|\b_|_\b", without_links)
    assert [line[0] for line in message.splitlines()[1:]] == ["•"] * len(HOSTILE)
    return message


def test_discord_gets_plain_content(post, hostile_message):
    address = f"https://canary.discord.com/api/v10/webhooks/123/{SECRET}?thread_id=7"
    path, body = post(address, hostile_message)
    assert path == f"/discord/123/{SECRET}?thread_id=7"
    assert body == {"content": hostile_message, "flags": 4, "tts": False, "wait": True}


def test_slack_gets_text_without_markdown(post, hostile_message):
    path, body = post(f"https://hooks.slack.com/services/T1/B2/{SECRET}", hostile_message)
    assert path == f"/slack/T1/B2/{SECRET}"
    assert body["mrkdwn"] is False
    assert body["attachments"][0]["text"] == hostile_message.replace("&", "&amp;")


def test_telegram_gets_html_without_tags(post, hostile_message):
    path, body = post(f"tgram://123456789:{SECRET}/-100123", hostile_message)
    assert path == f"/bot123456789:{SECRET}/sendMessage" and body["chat_id"] == -100123
    assert body["text"].splitlines() == hostile_message.replace("&", "&amp;").splitlines()


def test_matrix_gets_a_plain_notice(post, hostile_message):
    path, body = post(f"matrix://{SECRET}@{{host}}/#room:club.test", hostile_message)
    assert "/send/m.room.message/" in path
    assert body == {"msgtype": "m.notice", "body": hostile_message}


def test_a_matrix_password_logs_out_in_the_sending_thread(post):
    """Apprise logs out when the plug-in is freed, which the collector could do in any thread."""
    gc.disable()
    try:
        assert post(f"matrix://site:{SECRET}@{{host}}/!r:club.test").path.endswith("/logout")
    finally:
        gc.enable()


def test_a_webhook_gets_json_at_exactly_its_address(post, hostile_message):
    target = "/a%2Fb//c/?sig=x%2By&template=/etc/hosts&format=html"
    path, body = post("http://{host}" + target, hostile_message)
    assert (path, body["message"]) == (target, hostile_message)


def test_an_apprise_address_can_rename_a_field(post):
    assert post("json://{host}/hook?:message=text").body["text"] == "Hello"


@pytest.mark.parametrize(
    ("status", "failure"), [(404, "refused"), (429, "too_often"), (500, "broken"), (302, "other")]
)
def test_a_failure_gives_its_status_and_not_the_answer(post, chat, status, failure):
    chat.status = status
    with pytest.raises(sending.NotSent) as raised:
        post(f"tgram://123456789:{SECRET}/-100123")
    assert (raised.value.failure, raised.value.status) == (failure, status)
    assert SECRET not in str(raised.value)


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        *((same, same) for same in ("Anna_B", "Анна-Мария", "王小明", "अनु", "Go: Cats & Dogs!")),
        ("Ada.bot", "Ada·bot"),
        ("[deleted]", "(deleted)"),
        ("***", "?"),
    ],
)
def test_ordinary_text_stays_readable(typed, sent):
    assert plain(typed) == sent


@pytest.mark.parametrize("service", addresses.SERVICES, ids=lambda service: service.schemes[0])
def test_each_example_is_accepted_as_its_service(service):
    assert addresses.service_of(service.example) is service
    assert service.plugin.endswith(type(addresses.plugin_for(service.example)).__name__)


@pytest.mark.parametrize(
    "address",
    [
        "{}",
        "syslog://{}",
        "file:///{}",
        "mailto://a:{}@example.org",
        "https://",
        "https://[{}",
        "https://example.org:port/{}",
        "https://example.org/{} json://example.org",
        "https://discord.com/channels/1/{}",
        "https://app.slack.com/client/{}",
        "https://api.telegram.org/bot1:{}/sendMessage",
        "discord://{}",
        "discord://1/{}?template=/etc/hosts",
        "discord://1/{}?a=b;%54emplate=/etc/hosts",
        "https://discord.com/api/webhooks/1/{}?ping=@everyone",
        "slack://T1/B2/{}?template=/etc/hosts",
        "slack://T1/B2/{}?=x",
        "slack://T1/B2/{}/#one/#two",
        "tgram://123456789:{}",
        "tgram://123456789:{}/!",
        "tgram://123456789:",
        "matrixs://{}@example.org",
        "matrixs://example.org/#{}",
        "jsons://example.org/{}?verify=no",
    ],
)
def test_a_bad_address_is_refused_without_being_repeated(address, caplog):
    with pytest.raises(ValidationError) as raised:
        addresses.plugin_for(address.format(SECRET))
    assert SECRET not in f"{raised.value} {caplog.text}"
