"""Mail from a real server to an SMTP server."""

from datetime import timedelta

import pytest

from tests.support.clients import PATIENCE, Guest, Table, eventually, http
from tests.support.cookies import CookieUser
from tests.support.slow import SlowGame, send_once, sql_time

PASSWORD = "a long walk by the sea"


class Member(Guest):
    def sign_up(self, name):
        self.email = f"{name.lower()}@example.org"
        return self.post("accounts/", name=name, password=PASSWORD, email=self.email)


@pytest.fixture
def site(make_server, smtp):
    return make_server(smtp.setting)


def verified_member(site, smtp):
    member = Member(site)
    link = smtp.link(member.email, "/account/email/verify/")
    assert CookieUser(site).submit(link).status_code == 200
    return member


def let_minutes_pass(site, minutes=3):
    """Make every notification this old, and run the jobs that wait."""
    site.sql("UPDATE lobby_notification SET created_at = ?", sql_time(-timedelta(minutes=minutes)))
    site.sql("UPDATE jobs_job SET run_at = '2020-01-01 00:00:00' WHERE lease = ''")


def run_all_jobs(site):
    def none_is_left():
        let_minutes_pass(site)
        return not site.sql("SELECT 1 FROM jobs_job")

    eventually(none_is_left)


def news(smtp, member):
    return smtp.to(member.email, "/unsubscribe/")


def test_case_29_twelve_turns_within_a_minute_make_one_mail_that_lists_them(site, smtp):
    member = verified_member(site, smtp)
    games = [SlowGame(site, second=member) for _ in range(12)]
    # The mail about their start is due just as the moves arrive, and waits for the rest.
    site.sql("UPDATE lobby_notification SET created_at = ?", sql_time(-timedelta(seconds=60)))
    for game in games:
        game.move()
        site.sql("UPDATE jobs_job SET run_at = '2020-01-01 00:00:00' WHERE lease = ''")
    run_all_jobs(site)

    [message] = news(smtp, member)
    assert message["Subject"] == "Parlour: News from 12 games"
    assert message.get_content().count("It is your turn") == 12
    assert all(f"{site.url}/s/{game.id}/" in message.get_content() for game in games)


def test_only_a_verified_address_is_mailed_and_only_about_slow_games_still_unseen(site, smtp):
    unverified, changed, live, prompt = Member(site), *(verified_member(site, smtp) for _ in "123")
    assert [each.get("me/").json()["email_verified"] for each in (unverified, live)] == [
        False,
        True,
    ]
    SlowGame(site, unverified, changed)
    changed.post("me/email/", email="new@example.org", password=PASSWORD).raise_for_status()
    Table(site, players=[live, Guest(site)], turn_seconds=600)
    # Case 30: the player moves before the mail goes out.
    SlowGame(site, prompt).move()
    run_all_jobs(site)
    assert [message["Subject"] for message in smtp.messages] == [
        "Verify your address for Parlour"
    ] * 5


def test_a_mail_is_in_its_readers_language_and_zone_and_unsubscribes_with_one_click(site, smtp):
    member = verified_member(site, smtp)
    member.request("PATCH", "notifications/settings/", language="ru", time_zone="Asia/Tokyo")
    game = SlowGame(site, member)
    run_all_jobs(site)
    [message] = news(smtp, member)
    assert message["Subject"].strip().startswith("Parlour: Ваш ход")
    assert " JST" in message.get_content()

    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = message["List-Unsubscribe"].strip().removeprefix("<").removesuffix(">")
    assert http.get(link).status_code == 200
    assert http.post(f"{link[:-2]}/").status_code == 404
    assert member.get("notifications/settings/").json()["mail"]
    for _ in range(2):
        assert http.post(link, data={"List-Unsubscribe": "One-Click"}).status_code == 200
    send_once(game.second, game.id, "resign")
    run_all_jobs(site)
    assert news(smtp, member) == [message]
    assert member.get("notifications/settings/").json()["push"]


def test_case_31_mail_outlasts_a_refusing_server_a_hanging_one_and_a_restart(site, smtp):
    member = verified_member(site, smtp)
    smtp.is_full = True
    first = SlowGame(site, member)
    let_minutes_pass(site)
    [(error,)] = eventually(lambda: site.sql("SELECT error FROM jobs_job WHERE error != ''"))
    assert "The mail server 127.0.0.1:" in error and "Out of room" in error

    smtp.hangs = True
    smtp.offered.queue.clear()
    let_minutes_pass(site)
    smtp.offered.get(timeout=PATIENCE)
    second = SlowGame(site, second=member)
    assert second.move()["seq"] == 1
    site.kill()
    smtp.hangs = smtp.is_full = False
    site.sql("UPDATE jobs_job SET lease = ''")
    site.start()
    run_all_jobs(site)
    [message] = news(smtp, member)
    assert first.id in message.get_content() and second.id in message.get_content()
