"""Access ends when its user ends it: the open socket, its resume token and a spare ticket."""

import pytest

from tests.support.clients import Guest, Socket, Table, unique_name
from tests.support.cookies import CookieUser
from tests.support.servers.host import Host

PASSWORD = "a long walk to the parlour"
NEW_PASSWORD = "eight red chairs"


class Member(Guest):
    def sign_up(self, name):
        return self.post("accounts/", name=name, password=PASSWORD)

    def browser(self):
        return CookieUser(self.server).log_in(self.name, PASSWORD)


class Seated:
    """One credential's hold on a seat."""

    def __init__(self, client, session_id):
        self.socket = client.connect(session_id)
        self.spare_ticket = client.connection(session_id)["ticket"]

    def assert_ended(self):
        assert self.socket.read_until_closed()[-1]["code"] == "bad_ticket"
        for hello in ({"resume": self.socket.welcome["resume"]}, {"ticket": self.spare_ticket}):
            again = Socket(self.socket.url)
            again.send("hello", **hello)
            assert again.receive()["code"] == "bad_ticket"

    def assert_kept(self):
        self.socket.drain()
        assert self.socket.resumed().welcome["seat"] is not None


@pytest.fixture
def member(server):
    return Member(server)


def table_of(player, **terms):
    players = [player, Guest(player.server)]
    return Table(player.server, "connect_four", players, turn_seconds=600, **terms).id


def test_logging_out_ends_that_browser_only(member):
    table, phone, laptop = table_of(member), member.browser(), member.browser()
    on_phone, on_laptop, by_token = (Seated(each, table) for each in (phone, laptop, member))
    lobby = phone.open_socket("/ws/lobby/")

    phone.submit("/account/logout/")

    on_phone.assert_ended()
    assert lobby.read_until_closed()[-1]["code"] == "logged_out"
    on_laptop.assert_kept()
    by_token.assert_kept()
    Seated(phone.log_in(member.name, PASSWORD), table).assert_kept()


def test_a_new_password_ends_every_login_and_token_but_the_browser_comes_back(member):
    table, owner, thief = table_of(member), member.browser(), member.browser()
    stolen = [Seated(thief, table), Seated(member, table)]

    owner.submit("/account/password/", old_password=PASSWORD, new_password=NEW_PASSWORD)

    for seated in stolen:
        seated.assert_ended()
    Seated(owner, table).assert_kept()
    assert thief.connect(table).welcome["seat"] is None
    assert thief.session(table)["status"] == "playing"


def test_a_password_link_ends_them_too(server, member):
    table = table_of(member)
    stolen = Seated(member.browser(), table)
    link = server.shell(f"""
        from accounts import models
        from accounts.passwords import reset_links
        print(reset_links.path_for(models.User.objects.get(pk={member.id})))
    """)
    owner = CookieUser(server)

    owner.submit(link, new_password=NEW_PASSWORD)

    stolen.assert_ended()
    Seated(owner, table).assert_kept()


def test_revoking_a_token_ends_that_token_only(member):
    table = table_of(member)
    by_token, in_browser = Seated(member, table), Seated(member.browser(), table)

    assert member.request("DELETE", "tokens/current/").status_code == 204

    by_token.assert_ended()
    in_browser.assert_kept()


def test_a_guest_who_registers_stays_seated_until_they_log_out(server):
    browser, name = CookieUser(server), unique_name()
    session_id = Guest(server).create("connect_four", turn_seconds=600)
    browser.submit(f"/s/{session_id}/join/", name=name)
    seated = Seated(browser, session_id)

    assert browser.submit("/account/register/", name=name, password=PASSWORD).status_code == 302
    seated.assert_kept()

    browser.submit("/account/logout/")
    seated.assert_ended()


def test_a_host_learns_of_it_with_its_heartbeat(server, member, tmp_path):
    with Host(server, tmp_path) as host:
        table = table_of(member, server=host.id)
        phone = member.browser()
        on_phone, by_token = Seated(phone, table), Seated(member, table)

        phone.submit("/account/logout/")

        on_phone.assert_ended()
        by_token.assert_kept()
