"""Game servers and signing keys in the admin. No key, nor its digest, is ever shown."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.actions import asks_first
from accounts.admin.search import SearchableAdmin
from accounts.admin.superusers import is_superuser
from gameservers.models import HIDDEN_AFTER, GameServer, SigningKey
from gameservers.offers import offers
from gameservers.registry import server_keys, signing_keys

Servers = QuerySet[GameServer]


@admin.register(GameServer)
class GameServerAdmin(SearchableAdmin):
    list_display = ("name", "owner", "url", "state", "trusted", "players", "placed", "mismatch")
    list_filter = ("approved", "trusted", "disabled", "revoked")
    search_fields = ("=id", "name", "url", "owner__name")
    readonly_fields = (
        *("id", "name", "owner", "url", "state", "offered", "capacity", "players", "placed"),
        *("mismatch", "created_at", "heard_at", "last_error", "revoked"),
    )
    fields = ("approved", "trusted", "disabled", *readonly_fields)
    actions = ("approve", "trust", "distrust", "disable", "enable", "revoke")

    def get_queryset(self, request: HttpRequest) -> Servers:
        servers: Servers = GameServer.objects.ranked().select_related("owner")
        return servers

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_trust_permission(self, request: HttpRequest) -> bool:
        """A moderator could otherwise trust a server of their own, and report any result."""
        return is_superuser(request)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        locked = () if self.has_trust_permission(request) else ("trusted",)
        return [*super().get_readonly_fields(request, obj), *locked]

    def save_model(self, request: HttpRequest, obj: GameServer, form: Any, change: bool) -> None:
        # Saving the whole row could undo a heartbeat, or a revocation, that came in between.
        obj.save(update_fields=form.changed_data)

    @admin.display(description=_("state"))
    def state(self, server: GameServer) -> str:
        if server.revoked:
            return gettext("Revoked")
        if server.disabled:
            return gettext("Disabled")
        if not server.approved:
            return gettext("Awaiting approval")
        if server.heard_at is None:
            return gettext("Not registered")
        return (
            gettext("Up") if server.heard_at > timezone.now() - HIDDEN_AFTER else gettext("Silent")
        )

    @admin.display(description=_("games"))
    def offered(self, server: GameServer) -> str:
        return ", ".join(offer.title for offer in offers(server).values())

    @admin.display(description=_("players placed"), ordering="placed")
    def placed(self, server: Any) -> int:
        return int(server.placed)

    @admin.display(description=_("mismatch"))
    def mismatch(self, server: Any) -> str:
        """Flag a server that claims more players than the lobby placed.

        Fewer is normal, since people step away.
        """
        if server.players <= server.placed:
            return ""
        counts = {"claimed": server.players, "placed": server.placed}
        return gettext("⚠ Claims %(claimed)d, but the lobby placed %(placed)d") % counts

    @admin.action(description=_("Approve"), permissions=["change"])
    def approve(self, request: HttpRequest, servers: Servers) -> None:
        self._set(request, servers, approved=True)

    @admin.action(description=_("Trust: count their results for ratings"), permissions=["trust"])
    def trust(self, request: HttpRequest, servers: Servers) -> None:
        self._set(request, servers, trusted=True)

    @admin.action(description=_("Stop trusting"), permissions=["change"])
    def distrust(self, request: HttpRequest, servers: Servers) -> None:
        self._set(request, servers, trusted=False)

    @admin.action(description=_("Disable: take off the list"), permissions=["change"])
    def disable(self, request: HttpRequest, servers: Servers) -> None:
        self._set(request, servers, disabled=True)

    @admin.action(description=_("Enable again"), permissions=["change"])
    def enable(self, request: HttpRequest, servers: Servers) -> None:
        self._set(request, servers, disabled=False)

    @admin.action(description=_("Revoke for good, ending their games"), permissions=["change"])
    @asks_first(
        _("Revoke these servers?"),
        _("Their keys stop working, and their games end without a result."),
    )
    def revoke(self, request: HttpRequest, servers: Servers) -> None:
        for server in (chosen := list(servers.filter(revoked=False))):
            server_keys.revoke(server)
            self.log_change(request, server, [{"changed": {"fields": ["revoked"]}}])
        self._report(request, len(chosen))

    def _set(self, request: HttpRequest, servers: Servers, **fields: bool) -> None:
        for server in (chosen := list(servers.exclude(**fields))):
            GameServer.objects.filter(pk=server.pk).update(**fields)
            self.log_change(request, server, [{"changed": {"fields": list(fields)}}])
        self._report(request, len(chosen))

    def _report(self, request: HttpRequest, count: int) -> None:
        message = ngettext(
            "%(count)d server was changed.", "%(count)d servers were changed.", count
        )
        self.message_user(request, message % {"count": count})


@admin.register(SigningKey)
class SigningKeyAdmin(admin.ModelAdmin[SigningKey]):
    """Deleting a key withdraws it at once."""

    list_display = fields = readonly_fields = ("id", "created_at", "state")
    ordering = ("-created_at",)
    actions = ("rotate",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.display(description=_("state"))
    def state(self, key: SigningKey) -> str:
        published = signing_keys.published()
        if key == published[0]:
            return gettext("Signs tickets")
        return gettext("Replaced, still published") if key in published else gettext("Withdrawn")

    @admin.action(description=_("Rotate: sign with a new key from now on"), permissions=["change"])
    @asks_first(
        _("Sign tickets with a new key?"),
        _("The present key signs no more. Tickets that it has signed stay valid."),
        describe=None,
    )
    def rotate(self, request: HttpRequest, chosen: QuerySet[SigningKey]) -> None:
        self.log_addition(request, signing_keys.rotate(), [{"added": {}}])
        self.message_user(request, gettext("Tickets are now signed with a new key."))
