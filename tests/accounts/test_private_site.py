"""A private site shows a stranger only its name, its logo and the way in."""

import pytest
from django.core.management.sql import emit_post_migrate_signal
from django.http import HttpResponse
from django.test import Client
from django.urls import URLResolver, get_resolver, path
from django.utils.regex_helper import normalize
from websockets.exceptions import InvalidStatus

from accounts import sanctions
from accounts.access import Access
from accounts.models import Token, User
from config import routing, urls
from lobby.chat import messages
from lobby.site.models import Identity, SiteNotice
from lobby.tables import seating
from lobby.tables.listing import get_session
from tests.support import rated
from tests.support.clients import Guest, Table, Visitor, eventually, http
from tests.support.club import PASSWORD, Member, invitation_link, make_private
from tests.support.cookies import CookieUser
from tests.support.jobs import run_due_jobs
from tests.support.listed import list_server
from tests.support.servers.host import Host
from tests.support.servers.server import run_parlour

SECRET = "Zebra"
"""It is part of every name and text on the site, other than the site's own name."""

# Adding to this list opens a route to strangers. It must show nothing of the club.
OPEN = {
    *("admin/login/", "language/", "i18n/<slug:language>.js", ".well-known/jwks.json"),
    *("manifest.webmanifest", "service-worker.js", "offline/"),
    *("site/logo/<slug:digest>/<slug:name>.png", r"^site/accent/(?P<colour>[0-9a-f]{6})\.css$"),
    *(f"account/{page}/" for page in ("login", "logout", "register", "reset", "reset/sent")),
    *(f"account/{page}/" for page in ("sso", "sso/callback", "sso/join")),
    *(f"account/{page}/<str:secret>/" for page in ("first-admin", "email/verify")),
    *("account/reset/<int:user_id>/<str:secret>/", "notifications/unsubscribe/<str:secret>/"),
    "^invite/(?P<code>[^/]+)/?$",
    "tournaments/calendar/<slug:secret>.ics",
    *("register", "login", "exit", "checkAuth", "game"),
    *(f"api/v1/{route}/" for route in ("guests", "accounts", "tokens", "servers")),
    *(f"api/v1/servers/<slug:id>/{end}" for end in ("", "heartbeat/", "results/")),
}
# A guest from before may also take their own data and leave.
OPEN_TO_GUESTS = {
    *("account/export/", "account/delete/", "account/sso/confirm/", "house-rules/"),
    *("api/v1/me/export/", "api/v1/me/delete/", "api/v1/tokens/current/"),
}

urlpatterns = [path("added-later/", lambda request: HttpResponse(SECRET)), *urls.urlpatterns]


def routes(patterns=None, route="", regex=""):
    """Yield every route as it is written, with its regular expression."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        own = route + str(each.pattern), regex + each.pattern.regex.pattern.removeprefix("^")
        yield from routes(each.url_patterns, *own) if isinstance(each, URLResolver) else [own]


@pytest.fixture
def club(db):
    """Make a busy private site, and return something real for each parameter of a route."""
    anna, boris = rated.members(f"{SECRET} Anna", f"{SECRET} Boris")
    game = rated.played(anna, boris, public=True)
    rated.under_way(anna, boris, public=True)
    messages.say(None, anna, SECRET)
    list_server(SECRET, "http://attic.test:8091")
    SiteNotice.objects.create(banner=SECRET)
    Identity.objects.create(name="The Club", welcome=SECRET, house_rules=SECRET, contact=SECRET)
    Access.objects.create(private=True)
    named = {"slug": "dice", "game": "dice", "language": "en", "colour": "123456"}
    return named | {"session_id": game.id, "user_id": anna.pk, "app_label": "lobby", "id": 1}


def strangers(kind):
    """Return a function that makes a new browser, since some routes log out."""
    guest = User.objects.create_guest("Leftover")
    secret = {"wrong token": "parlour_guess"}.get(kind)

    def new():
        token = Token.objects.issue(guest) if kind == "guest's token" else secret
        client = Client(headers={"Authorization": f"Bearer {token}"} if token else {})
        if kind == "guest":
            client.force_login(guest)
        return client

    return new


@pytest.mark.urls(__name__)
@pytest.mark.parametrize("kind", ["visitor", "wrong token", "guest", "guest's token"])
def test_every_route_is_closed_unless_it_says_otherwise(club, kind):
    new_stranger, answered, walked = strangers(kind), set(), 0
    for route, regex in routes():
        [(template, parameters), *_] = normalize(regex)
        values = {name: club.get(name, 1) for name in parameters}
        if "sessions/" in route:
            values |= dict.fromkeys({"id", "pk"} & values.keys(), club["session_id"])
        address = "/" + template % values
        for method in ("GET", "POST", "DELETE", "OPTIONS"):
            reply = new_stranger().generic(method, address)
            shown = reply.content.decode(errors="replace")
            assert SECRET not in shown, (method, address)
            assert "Connect Four" not in shown or route.startswith("i18n"), (method, address)
            is_sent_to_door = reply.get("Location", "").startswith("/account/login/")
            is_refused = reply.status_code in (401, 403) and "This site is private" in shown
            if not (is_sent_to_door or is_refused):
                answered.add(route)
            walked += 1

    assert walked > 1000
    assert answered - OPEN <= (OPEN_TO_GUESTS if "guest" in kind else set())
    assert "account/login/" in answered


def test_the_door_has_the_name_and_leads_a_member_on(club, client):
    User.objects.create_user("Carl", PASSWORD)
    wanted = f"/s/{club['session_id']}/"
    door = client.get(wanted, follow=True)
    assert 'property="og:title" content="The Club"' in door.text
    assert "Register" not in door.text
    for path_ in ("/nowhere/", "/manifest.webmanifest", "/offline/"):
        assert "The Club" in client.get(path_).text
        assert SECRET not in client.get(path_).text
    assert client.get("/s/nosuchgame/").status_code == client.get(wanted).status_code == 302

    fields = {"name": "Carl", "password": PASSWORD, "next": wanted}
    assert SECRET in client.post("/account/login/", fields, follow=True).text


def test_a_stranger_cannot_learn_whether_a_name_is_taken(club, client):
    def replies(name):
        fields = {"name": name, "password": PASSWORD, "email": "a@example.org"}
        paths = ("/api/v1/accounts/", "/api/v1/guests/", "/api/v1/tokens/", "/register")
        sent = [client.post(path, fields, "application/json") for path in paths]
        return [(reply.status_code, reply.json()) for reply in sent]

    assert replies(f"{SECRET} Anna") == replies("Nobody")
    assert [status for status, _body in replies("Nobody")] == [403, 403, 401, 200]
    assert not User.objects.filter(name="Nobody").exists()


def test_a_banned_members_token_opens_nothing(club, client):
    anna = User.objects.get(pk=club["user_id"])
    headers = {"Authorization": f"Bearer {Token.objects.issue(anna)}"}
    assert SECRET in client.get("/api/v1/servers/", headers=headers).text
    sanctions.impose(anna, "ban", "Shouting")
    assert client.get("/api/v1/servers/", headers=headers).json()["code"] == "banned"
    assert client.get("/api/v1/me/export/", headers=headers).status_code == 200


@pytest.mark.parametrize(
    ("setting", "chosen", "status"), [("open", True, 200), ("private", False, 302)]
)
def test_the_setting_overrides_the_admins_choice(db, client, settings, setting, chosen, status):
    Access.objects.create(private=chosen)
    settings.PARLOUR_ACCESS = setting
    assert client.get("/").status_code == status
    client.force_login(User.objects.create_superuser("Ada"))
    page = client.get("/admin/accounts/access/", follow=True).text
    assert (f"PARLOUR_ACCESS={setting}" in page, 'name="private"' in page) == (True, False)


def test_a_misspelt_setting_stops_the_command(tmp_path):
    done = run_parlour(tmp_path, "invite", env={"PARLOUR_ACCESS": "privat"})
    assert (done.returncode, "must be open or private" in done.stderr) == (1, True)


def test_the_admin_is_told_how_many_guests_would_be_shut_out(db, client):
    rated.seated(User.objects.create_guest("Boris"), *rated.members("Anna"), rated=False)
    client.force_login(User.objects.create_superuser("Ada"))
    assert "1 guest is at a table now" in client.get("/admin/accounts/access/", follow=True).text


@pytest.mark.parametrize("by_setting", [False, True])
def test_guests_leave_the_waiting_rooms_so_that_no_game_begins_with_one(db, settings, by_setting):
    guest, [anna] = User.objects.create_guest("Boris"), rated.members("Anna")
    own = seating.create_session(guest, game="dice", public=True)
    annas = seating.join(seating.create_session(anna, game="dice", seats=3).id, guest)
    running = rated.under_way(anna, guest, rated=False)
    if by_setting:
        settings.PARLOUR_ACCESS = "private"
        emit_post_migrate_signal(verbosity=0, interactive=False, db="default")
    else:
        Access.objects.create(private=True)
    run_due_jobs()

    assert get_session(own.id).has_ended
    assert get_session(annas.id).seat_of(guest.pk) is None
    assert get_session(running).status == "playing"


def test_turning_it_on_closes_every_strangers_socket_and_no_members(make_server, tmp_path):
    server = make_server()
    member, guest, browser = Member(server), Guest(server), CookieUser(server)
    browser.submit("/account/nickname/", name="Leftover")
    table = Table(server, "connect_four", players=[member, guest], public=True, turn_seconds=600)
    watcher = Visitor(server).connect(table.id)
    unused = Visitor(server).connection(table.id)["ticket"]
    pages = [user.open_socket("/ws/lobby/") for user in (CookieUser(server), browser)]
    make_private(server)

    for socket in (watcher, table.sockets[1], *pages):
        assert "This site is private" in socket.read_until_closed()[-1]["message"]
    table.sockets[0].drain()
    resumes = [socket.welcome["resume"] for socket in (watcher, table.sockets[1])]
    hellos = [{}, {"ticket": unused}, {"token": guest.token}, *({"resume": r} for r in resumes)]
    paths = [f"/{route.pattern}" for route in routing.router.routes if str(route.pattern)]
    assert len(paths) >= 4
    for socket_path in paths:
        for user in (CookieUser(server), browser):
            for hello in hellos:
                assert heard_by(user, socket_path, hello) <= {"error"}, socket_path

    # The guest comes back as a member, to the same seat.
    code = invitation_link(server).rpartition("/")[2]
    guest.post("accounts/", name=guest.name, password=PASSWORD, invitation=code).raise_for_status()
    assert table.sockets[1].resumed().welcome["seat"] == 1

    assert http.get(f"{server.url}/healthz").status_code == 200
    with Host(
        server, tmp_path, key=member.post("server-keys/", name="Attic").json()["key"]
    ) as host:
        [listed] = member.get("servers/").json()["results"]
        options = {"server": listed["id"], "options": {"rounds": 1}}
        hosted = Table(server, "connect_four", players=[member, guest], **options)
        assert str(host.port) in hosted.sockets[0].url
        hosted.play_out()
        assert eventually(lambda: member.session(hosted.id)["outcome"])


def heard_by(user, socket_path, hello):
    """Return the types of the messages that a socket gets before it is closed."""
    try:
        socket = user.open_socket(socket_path)
    except InvalidStatus:
        return set()
    socket.send("hello", **hello)
    return {message["type"] for message in socket.read_until_closed()}
