import re

from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.core.management.sql import emit_post_migrate_signal
from django.urls import URLResolver

from accounts.models import Token, User
from gameservers.registry import server_keys
from lobby.moderation import group, reports
from lobby.moderation.models import LoggedAction
from lobby.tables import seating


def routes(patterns, prefix=""):
    for entry in patterns:
        route = prefix + str(entry.pattern).strip("^$")
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        else:
            yield route


def test_a_player_gets_nothing_from_any_admin_route(client, anna, boris):
    reports.file(anna, user=boris, reason="spam")
    session = seating.create_session(boris, game="dice")
    client.force_login(anna)
    bearer = {"Authorization": f"Bearer {Token.objects.issue(anna)}"}
    urls = set()
    for route in routes(admin.site.get_urls()):
        route = re.sub(r"\(\?P<app_label>.*?\)", "accounts", route)
        key = session.id if "gamesession" in route else "1"
        urls.add("/admin/" + re.sub(r"\(\?P<.*?\)|<.*?>", key, re.sub("<int:.*?>", "1", route)))
    assert {"/admin/lobby/report/player/1/", "/admin/accounts/user/1/password/"} < urls

    for url in urls - {"/admin/login/", "/admin/logout/"}:
        for reply in (client.get(url, headers=bearer), client.post(url, {"post": "yes"})):
            assert reply.status_code == 302, url
            assert reply.url.startswith("/admin/login/"), url
    assert "Boris" not in client.get("/admin/", follow=True).text


def test_migrating_gives_the_group_exactly_its_rights(moderator):
    Group.objects.get(name=group.NAME).permissions.set(
        Permission.objects.filter(codename="add_user")
    )
    emit_post_migrate_signal(verbosity=0, interactive=False, db="default")
    assert moderator.get_all_permissions() == set(group.PERMISSIONS)


def test_the_group_alone_opens_the_admin_and_leaving_it_closes_it(client, anna, boris):
    client.force_login(User.objects.create_superuser("Owner", "seven green tables"))
    joining = {"is_active": "on", "groups": Group.objects.get(name=group.NAME).pk}
    page = f"/admin/accounts/user/{anna.pk}/change/"
    client.post(page, {"name": "Anna", **joining})
    assert User.objects.get(pk=anna.pk).is_staff
    client.post(page, {"name": "Anna", "is_active": "on", "is_staff": "on"})
    assert not User.objects.get(pk=anna.pk).is_staff
    refused = client.post(f"/admin/accounts/user/{boris.pk}/change/", {"name": "Boris", **joining})
    assert "must register" in refused.text


def test_a_moderator_can_open_every_list_on_their_front_page(client, moderator, anna):
    apps = client.get("/admin/").context["available_apps"]
    lists = [model["admin_url"] for app in apps for model in app["models"]]
    assert "/admin/lobby/loggedaction/" in lists
    for url in (*lists, f"/admin/accounts/user/{anna.pk}/change/"):
        assert client.get(url, follow=True).status_code == 200, url


def test_a_moderator_cannot_raise_their_rights_or_touch_staff(client, moderator, anna):
    owner = User.objects.create_superuser("Owner", "seven green tables")
    colleague = User.objects.create_user("Colleague", "seven green tables", is_staff=True)
    group_id = Group.objects.get(name=group.NAME).pk
    forbidden = [f"auth/group/{group_id}/change/", "auth/group/add/", "accounts/user/add/"]
    forbidden += ["gameservers/signingkey/", "accounts/sanction/add/"]
    for user in (moderator, owner, colleague, anna):
        forbidden += [
            f"accounts/user/{user.pk}/{what}/" for what in ("change", "password", "delete")
        ]
    forbidden += [f"lobby/report/player/{user.pk}/" for user in (moderator, owner, colleague)]
    for url in forbidden:
        reply = client.post(f"/admin/{url}", {"deed": "rename", "name": "Mine", "post": "yes"})
        assert reply.status_code == 403, url

    server, _key = server_keys.create(moderator, "Mine")
    servers = "/admin/gameservers/gameserver/"
    client.post(servers, {"action": "trust", "_selected_action": server.pk})
    client.post(f"{servers}{server.pk}/change/", {"trusted": "on", "disabled": "on"})
    server.refresh_from_db()
    assert (server.trusted, server.disabled) == (False, True)


def test_a_moderator_issues_reset_links_to_players_only_and_it_is_logged(client, moderator, anna):
    owner = User.objects.create_superuser("Owner", "seven green tables")
    for user, status in ((owner, 302), (moderator, 302), (anna, 200)):
        asked = {"action": "issue_reset_link", "_selected_action": user.pk}
        assert client.post("/admin/accounts/user/", asked).status_code == status
    assert list(LoggedAction.objects.values_list("action", "user_name")) == [("reset_link", "Anna")]
