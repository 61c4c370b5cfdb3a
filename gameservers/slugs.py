"""Decides whether each newer built-in game has its slug on this site.

The site may have used the slug before Parlour did: for a plug-in, for an external server's own
game, or in stored games. That game keeps it, and the built-in one stands aside. A slug changes
hands only while nothing stored uses it, so no game is ever opened by another's rules.
"""

from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from games.engine import catalog
from gameservers.models import GameServer, GameSession, SlugOwner
from gameservers.signals import slug_use_checked


@receiver(post_migrate)
def settle_after_migrating(sender: AppConfig, **kwargs: Any) -> None:
    """Every start of a site or a host sends this signal, before any game is loaded."""
    if sender.label == "gameservers" and not (kwargs.get("plan") and _has_migrations_left()):
        settle()


def settle() -> None:
    """Store each slug's owner, and tell this process's catalog."""
    owners = _stored_owners()
    for slug in catalog.newer_slugs():
        if owners.get(slug) != (is_built_in := _goes_to_built_in(slug, owners.get(slug))):
            SlugOwner.objects.update_or_create(slug=slug, defaults={"is_built_in": is_built_in})
    load()


def load() -> None:
    """Tell this process's catalog what the site has settled."""
    catalog.set_slug_owners(_stored_owners())


def notices() -> list[str]:
    """A line for the operator about each built-in game that stands aside."""
    return [
        f"The built-in game {game.title} stands aside: another game has the slug {game.slug} here."
        for game in catalog.standing_aside()
    ]


def _stored_owners() -> dict[str, bool]:
    return dict(SlugOwner.objects.values_list("slug", "is_built_in"))


def _goes_to_built_in(slug: str, was_built_in: bool | None) -> bool:
    if catalog.is_wanted_by_plugin(slug):
        return bool(was_built_in) and _is_in_use(slug)
    return was_built_in or not _is_in_use(slug)


def _is_in_use(slug: str) -> bool:
    listed = GameServer.objects.values_list("games", flat=True)
    return (
        any(game["slug"] == slug for games in listed for game in games)
        or any(is_used for _receiver, is_used in slug_use_checked.send(None, slug=slug))
        or GameSession.objects.filter(game=slug).exists()
    )


def _has_migrations_left() -> bool:
    """After a migration to an earlier schema, some of the tables are missing."""
    loader = MigrationLoader(connection)
    return any(leaf not in loader.applied_migrations for leaf in loader.graph.leaf_nodes())
