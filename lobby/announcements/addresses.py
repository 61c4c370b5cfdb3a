"""Turns the address that an admin pasted into one of five Apprise plug-ins.

The plug-ins are named here and never looked up by scheme, so no address can reach another one.
That also leaves the rest of Apprise's plug-ins unloaded. No error raised here quotes the address.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, cast
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.core.exceptions import ValidationError
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

if TYPE_CHECKING:
    from apprise import NotifyBase

READ_TIMEOUT_SECONDS = 10
DISCORD_SUPPRESS_EMBEDS = 4


@dataclass(frozen=True)
class Service:
    name: StrOrPromise
    directions: StrOrPromise
    example: str
    plugin: str
    schemes: tuple[str, ...]
    domains: tuple[str, ...] = ()
    """A web address in one of these is never taken for a plain webhook."""
    options: tuple[str, ...] = ()
    """Patterns for the options that an address may set. Others could read files or mention."""
    fixed: Mapping[str, Any] = field(default_factory=dict)
    """Arguments for the plug-in, which outrank the address."""
    needs: tuple[str, ...] = ()
    """What an address must give although Apprise does not insist. It would guess a missing room."""


DISCORD = Service(
    "Discord",
    gettext_lazy("In the channel’s settings, choose Integrations, Webhooks and Copy Webhook URL."),
    "https://discord.com/api/webhooks/1234567890/TOKEN",
    "apprise.plugins.discord.NotifyDiscord",
    schemes=("discord",),
    domains=("discord.com", "discordapp.com", "discord.gg"),
    options=("thread", "botname"),
    fixed={"avatar": False, "flags": DISCORD_SUPPRESS_EMBEDS},
)
SLACK = Service(
    "Slack",
    gettext_lazy("Create a Slack app, turn on Incoming Webhooks, and copy the webhook’s URL."),
    "https://hooks.slack.com/services/T0000/B0000/TOKEN",
    "apprise.plugins.slack.NotifySlack",
    schemes=("slack",),
    domains=("slack.com",),
    fixed={"include_image": False, "include_footer": False},
)
MATRIX = Service(
    "Matrix",
    gettext_lazy("Invite an account for the site to the room. Give its access token and the room."),
    "matrixs://TOKEN@matrix.org/#room:matrix.org",
    "apprise.plugins.matrix.NotifyMatrix",
    schemes=("matrix", "matrixs"),
    domains=("matrix.to",),
    options=("token", "discovery", "hsreq"),
    # An ordinary message would alert each member whose name a player had taken. No keys are kept
    # between messages, so encrypting would replace those of the token's device every time.
    # Discovering a home server often takes a redirect.
    fixed={"msgtype": "notice", "e2ee": False, "redirect": True},
    needs=("targets", "password"),
)
TELEGRAM = Service(
    "Telegram",
    gettext_lazy(
        "Get a bot from BotFather and add it to the group. Give its token and the chat ID."
    ),
    "tgram://123456789:TOKEN/-1001234567890",
    "apprise.plugins.telegram.NotifyTelegram",
    schemes=("tgram", "telegram"),
    domains=("telegram.org", "t.me"),
    options=("topic", "thread", "silent"),
    needs=("targets",),
)
WEBHOOK = Service(
    gettext_lazy("Plain webhook"),
    gettext_lazy("Any other web address is sent each message as JSON."),
    "https://example.org/hooks/TOKEN",
    "apprise.plugins.custom_json.NotifyJSON",
    schemes=("json", "jsons", "http", "https"),
    # These add a header, a query parameter and a field of the body.
    options=("[-+:].+",),
)
SERVICES = (DISCORD, SLACK, MATRIX, TELEGRAM, WEBHOOK)


def service_of(address: str) -> Service:
    try:
        parts = urlsplit(address)
    except ValueError:
        raise _unknown() from None
    host = f".{parts.hostname or ''}".rstrip(".") if _is_web_address(address) else ""
    for service in SERVICES:
        if parts.scheme in service.schemes or any(host.endswith(f".{d}") for d in service.domains):
            return service
    raise _unknown()


def plugin_for(address: str) -> "NotifyBase":
    """Return the plug-in that posts to this address, without connecting. Raises ValidationError."""
    from apprise import AppriseAsset  # noqa: PLC0415

    service = service_of(address)
    plugin_class = import_string(service.plugin)
    asset = AppriseAsset(
        app_id="Parlour",
        allow_templates=False,
        interpret_emojis=False,
        interpret_escapes=False,
        # After a redirect the message would be fetched and not posted, and still count as sent.
        http_redirects=False,
        # With these two, Apprise sends in the caller's thread.
        async_mode=False,
        service_timeout=0,
    )
    try:
        arguments = _arguments(service, plugin_class, address)
        fixed = {"format": "text", "rto": READ_TIMEOUT_SECONDS, "asset": asset, **service.fixed}
        plugin = plugin_class(**arguments | fixed)
    except (TypeError, ValueError, IndexError):
        raise _malformed(service) from None
    # The length is the number of rooms. If one of several failed, the rest would get repeats.
    if len(plugin) > 1 or (service is TELEGRAM and not plugin.targets):
        raise _malformed(service)
    return cast("NotifyBase", plugin)


def _arguments(service: Service, plugin_class: Any, address: str) -> dict[str, Any]:
    if not address.isprintable() or " " in address:
        raise _malformed(service)
    if not _is_web_address(address):
        # A Matrix room begins with the character that would otherwise begin a fragment.
        arguments = plugin_class.parse_url(address.replace("/#", "/%23"))
    elif service is WEBHOOK:
        arguments = _plain_webhook(plugin_class, address)
    elif service is DISCORD:
        arguments = plugin_class.parse_native_url(_usual_discord_address(address))
    else:
        arguments = plugin_class.parse_native_url(address)
    if not arguments or not all(arguments[name] for name in service.needs):
        raise _malformed(service)
    for option in arguments["qsd"]:
        if not any(re.fullmatch(allowed, option) for allowed in service.options):
            raise ValidationError(_("The address has an option after “?” that is not allowed."))
    return dict(arguments)


def _plain_webhook(plugin_class: Any, address: str) -> dict[str, Any] | None:
    """The path and query are the receiver's own, so Apprise neither reads nor tidies them."""
    parts = urlsplit(address)
    scheme = "jsons" if parts.scheme == "https" else "json"
    arguments = plugin_class.parse_url(f"{scheme}://{parts.netloc}")
    if not arguments or parts.port == 0:
        return None
    return {**arguments, "fullpath": parts.path + (f"?{parts.query}" if parts.query else "")}


def _usual_discord_address(address: str) -> str:
    """Discord's test builds and its API's versions give other spellings of the same webhook."""
    parts = urlsplit(address)
    path = re.sub(r"^/api/v\d+/", "/api/", parts.path)
    query = urlencode([(key.removesuffix("_id"), value) for key, value in parse_qsl(parts.query)])
    return f"https://discord.com{path}?{query}".removesuffix("?")


def _is_web_address(address: str) -> bool:
    return address.lower().startswith(("http://", "https://"))


def _unknown() -> ValidationError:
    return ValidationError(
        _("This is not an address for Discord, Slack, Matrix, Telegram or a plain webhook.")
    )


def _malformed(service: Service) -> ValidationError:
    message = _("This address cannot be used. %(service)s needs one like this: %(example)s")
    return ValidationError(message % {"service": service.name, "example": service.example})
