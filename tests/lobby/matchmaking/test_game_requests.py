"""A player who asked for a game in several ways gets only one."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.refusal import Refusal
from gameservers.models import GameSession
from lobby.matchmaking import challenges, quick_match, rematch
from lobby.matchmaking.models import RematchAnswer, Seek
from lobby.tables import seating
from tests.support.clients import Guest
from tests.support.rated import members, played, seated


@pytest.fixture
def people(db):
    return members("Anna", "Boris", "Clara", "Dmitri")


def test_a_game_that_begins_ends_the_players_other_requests(people):
    anna, boris, clara, dmitri = people
    ended = played(anna, dmitri)
    rematch.answer(ended.id, anna, True)
    public, private = (seating.create_session(anna, game="dice", public=p) for p in (True, False))
    quick_match.start(anna, "dice")
    sent = challenges.send(anna, "Clara", "dice", False, None)

    challenges.accept(challenges.send(boris, "Anna", "dice", False, None).pk, anna)

    assert quick_match.current(anna) is None
    assert rematch.standing(ended.id) == ([], [], None)
    with pytest.raises(Refusal):
        challenges.accept(sent.pk, clara)
    statuses = dict(GameSession.objects.values_list("pk", "status"))
    assert (statuses[public.pk], statuses[private.pk]) == ("aborted", "open")


def test_a_game_against_a_bot_leaves_a_public_table_open(people):
    table = seating.create_session(people[0], game="dice", public=True)
    seating.create_session(people[0], game="dice", bots=["easy"])
    assert GameSession.objects.get(pk=table.pk).status == "open"


def test_withdrawing_a_rematch_is_not_declining_it(people):
    anna, boris, *_ = people
    ended = played(anna, boris).id
    rematch.answer(ended, anna, True)
    for _ in range(2):
        assert rematch.answer(ended, anna, False) == ([], [], None)
    assert rematch.answer(ended, boris, True) == ([1], [], None)
    assert rematch.answer(ended, anna, False) == ([1], [0], None)


def test_a_rematch_offer_lapses_with_time_and_with_its_tab(people, client):
    anna, boris, *_ = people
    ended = played(anna, boris).id
    rematch.answer(ended, anna, True)
    RematchAnswer.objects.update(expires_at=timezone.now())
    assert rematch.answer(ended, boris, True) == ([1], [], None)
    client.force_login(boris)
    client.delete(f"/tabs/{ended}/")
    assert rematch.standing(ended) == ([], [], None)


def test_an_offer_lapses_when_its_player_sits_down_elsewhere(people):
    anna, boris, clara, _ = people
    ended = played(anna, boris).id
    rematch.answer(ended, anna, True)
    seated(clara, anna)
    assert rematch.answer(ended, boris, True).successor is None


@pytest.mark.parametrize("gap", [7.5, 30])
def test_two_searches_from_hidden_tabs_are_paired(people, gap):
    def pass_time(seconds):
        ago = timedelta(seconds=seconds)
        Seek.objects.update(started_at=F("started_at") - ago, seen_at=F("seen_at") - ago)

    anna, boris, *_ = people
    quick_match.start(anna, "dice")
    pass_time(gap)
    quick_match.start(boris, "dice")
    for user in (anna, boris):
        pass_time(gap)
        quick_match.renew(user)
    assert quick_match.current(anna).session == quick_match.current(boris).session is not None


def test_of_all_who_take_up_one_players_requests_at_once_one_gets_a_game(server):
    for _ in range(5):
        player, *others = (Guest(server) for _ in range(4))
        sent = [
            player.post("challenges/", opponent=other.name, game="dice").json()["id"]
            for other in others[:2]
        ]
        table = player.create(public=True)
        paths = [*(f"challenges/{each}/accept/" for each in sent), f"sessions/{table}/join/"]
        with ThreadPoolExecutor(3) as pool:
            replies = list(pool.map(Guest.post, others, paths))
        assert sum(reply.is_success for reply in replies) == 1
        assert max(reply.status_code for reply in replies) < 500
        games = player.get("sessions/?mine=true").json()["results"]
        assert [game["status"] for game in games].count("playing") == 1
