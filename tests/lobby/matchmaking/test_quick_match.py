from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db.models import F

from accounts import sanctions
from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameSession
from lobby import purges
from lobby.blocks import blocking
from lobby.matchmaking import challenges, quick_match
from lobby.matchmaking.models import Seek
from lobby.ratings import rating
from lobby.site.models import SiteNotice
from lobby.tables import eligibility, seating
from tests.support.clients import Guest, eventually


@pytest.fixture
def people(db):
    return [User.objects.create_user(name) for name in ("Anna", "Boris", "Clara")]


def pass_time(seconds):
    ago = timedelta(seconds=seconds)
    Seek.objects.update(started_at=F("started_at") - ago, seen_at=F("seen_at") - ago)


def seek(*users, game="dice"):
    for user in users:
        quick_match.start(user, game)
    return renew(*users)


def renew(*users):
    for user in users:
        quick_match.renew(user)
    return [quick_match.current(user).session for user in users]


@pytest.mark.parametrize("with_guest", [False, True])
def test_two_members_get_a_rated_game_and_a_guest_a_casual_one(people, with_guest):
    anna, boris, clara = people
    User.objects.filter(pk=boris.pk).update(is_guest=with_guest)
    assert seek(clara, game="connect_four") == [None]
    session, same = seek(anna, boris)
    assert session == same
    assert (session.game, session.status, session.rated) == ("dice", "playing", not with_guest)
    assert seek(anna) == [session], "Asking again must not lose the match."
    assert quick_match.stop(anna).session == session, "Nor must a late cancellation."
    assert quick_match.current(anna) is None


def test_the_nearest_rating_is_taken_and_the_gap_widens_with_the_wait(people, monkeypatch):
    anna, boris, clara = people
    strengths = {anna.pk: 1500, boris.pk: 2100, clara.pk: 1000}
    monkeypatch.setattr(rating, "strength", lambda user_id, _game: strengths[user_id])
    assert seek(*people) == [None] * 3
    pass_time(10)
    assert renew(*people) == [None] * 3
    Seek.objects.update(started_at=F("started_at") - timedelta(seconds=60))
    annas, boriss, claras = renew(*people)
    assert annas == claras != boriss


def test_blocks_bot_accounts_and_closed_accounts_keep_seekers_apart(people):
    anna, boris, clara = people
    blocking.block(anna, boris.pk)
    quick_match.start(clara, "dice")
    bot = User.objects.create_user("Engine", is_bot=True)
    for user in (anna, boris, bot):
        quick_match.start(user, "dice")
    Seek.objects.filter(user=clara).update(seen_at=F("seen_at") + timedelta(seconds=5))
    User.objects.filter(pk=clara.pk).update(is_active=False)
    assert renew(anna, boris, bot) == [None] * 3
    assert all(seek(User.objects.create_user("Solver", is_bot=True), bot))


def test_a_seek_whose_page_is_gone_is_not_paired_and_then_lapses(people):
    anna, boris, _clara = people
    assert seek(anna) == seek(boris) == [None]
    pass_time(91)
    assert quick_match.renew(anna) is None
    for purge in purges.due():
        purge.run(stop_at=0)
    assert not Seek.objects.exists()


def test_a_bot_is_offered_after_a_while_and_never_forced(people):
    anna = people[0]
    assert not quick_match.offers_bot(quick_match.start(anna, "skirmish"))
    pass_time(quick_match.BOT_AFTER_SECONDS)
    assert quick_match.offers_bot(quick_match.renew(anna))
    assert not GameSession.objects.exists()
    session = quick_match.take_bot(anna, "easy").session
    assert quick_match.take_bot(anna, "easy").session == session
    assert ([seat.bot for seat in session.seats.all()], session.rated) == (["", "easy"], False)


def test_a_ban_takes_back_the_seek_and_challenges_through_which_others_could_seat_one(people):
    anna, boris, _clara = people
    quick_match.start(anna, "dice")
    challenges.send(anna, boris.name, "dice")
    sanctions.impose(anna, "ban", "Loaded dice")
    assert quick_match.current(anna) is None
    assert not challenges.sent_by(anna)


def test_maintenance_ends_a_seek_with_the_reason(people):
    seek(people[0])
    SiteNotice.objects.create(no_new_games=True)
    with pytest.raises(Refusal, match="maintenance"):
        quick_match.renew(people[0])
    with pytest.raises(Refusal, match="maintenance"):
        quick_match.start(people[0], "dice")
    assert not Seek.objects.exists()


def test_someone_at_too_many_tables_does_not_spoil_anothers_seek(people, monkeypatch, settings):
    anna, boris, _clara = people
    settings.PARLOUR_RATE_LIMITS = True
    monkeypatch.setattr(eligibility, "MAX_SESSIONS_PER_USER", 1)
    quick_match.start(anna, "dice")
    quick_match.start(boris, "dice")
    seating.create_session(boris, game="dice")
    assert renew(anna) == [None]
    assert GameSession.objects.count() == 1


def test_twenty_who_seek_at_once_each_land_in_exactly_one_session(server):
    guests = [Guest(server) for _ in range(20)]

    def find(guest):
        assert guest.post("quick-match/", game="connect_four").status_code == 200
        return eventually(lambda: guest.post("quick-match/renew/").json()["session"])

    with ThreadPoolExecutor(len(guests)) as pool:
        found = list(pool.map(find, guests))
    assert set(Counter(found).values()) == {2}
    for guest, session in zip(guests, found, strict=True):
        assert [one["id"] for one in guest.get("sessions/?mine=true").json()["results"]] == [
            session
        ]
