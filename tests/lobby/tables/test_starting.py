import pytest

from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameSession
from gameservers.sessions import store
from lobby.matchmaking.models import Seek
from lobby.tables.starting import Bot, Human, start_session
from lobby.tables.terms import usual_terms


@pytest.fixture
def humans(db):
    return [Human(User.objects.create_guest(name)) for name in ("Anna", "Boris", "Chen")]


def test_any_players_are_seated_in_order_and_the_ready_check_begins(humans):
    anna, boris, chen = humans
    Seek.objects.create(user=chen.user, game="dice", strength=1500)
    players = [boris, Bot("easy"), anna, chen]
    session = start_session(usual_terms("dice", public=True), players, creator_id=None)

    assert [seat.name for seat in session.seats.all()] == ["Boris", "Ada.bot", "Anna", "Chen"]
    assert (session.status, set(store.load(session.id).snapshot.clocks)) == ("playing", {0, 2, 3})
    assert not Seek.objects.exists()


def test_a_refusal_leaves_no_session_behind(humans):
    bad_deck = [humans[0], Human(humans[1].user, "1 No Such Card")]
    for game, players in (("connect_four", humans), ("skirmish", bad_deck)):
        with pytest.raises(Refusal) as refused:
            start_session(usual_terms(game, public=False), players, creator_id=None)
        assert refused.value.code == "invalid"
    assert not GameSession.objects.exists()
