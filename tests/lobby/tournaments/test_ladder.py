import time
from datetime import timedelta

import pytest
from django.db.models import F

from accounts.refusal import Refusal
from gameservers.sessions import downtime
from lobby.blocks import blocking
from lobby.notifications.listing import notifications_of
from lobby.tournaments import challenges, corrections, director, entering, organising, rungs
from lobby.tournaments.models import Pairing, Tournament
from tests.support.tournaments import Event, draw, get_ready, member, run_clocks, win

pytestmark = pytest.mark.django_db


class Ladder(Event):
    def __init__(self, players=5, **terms):
        super().__init__(players, "ladder", **terms)
        self.start()

    @property
    def order(self):
        """The players' first places, counted from 0, in the ladder's present order."""
        first = {self.entry_of(user).pk: index for index, user in enumerate(self.players)}
        return [first.get(entry) for entry in rungs.order_of(self.row)]

    def challenge(self, challenger, defender):
        entry = self.entry_of(self.players[defender]).pk
        return challenges.challenge(self.id, self.players[challenger], entry)

    def play(self, challenger, defender):
        made = self.challenge(challenger, defender)
        return challenges.accept(self.id, self.players[defender], made.pk).pairing.session_id

    def pass_days(self, days):
        time = timedelta(days=days)
        self.row.challenges.update(due_at=F("due_at") - time)
        self.row.entries.update(active_at=F("active_at") - time)
        Tournament.objects.filter(pk=self.id).update(sinks_at=F("sinks_at") - time)
        self.pass_time(time.total_seconds())

    def news_of(self, player):
        unread = notifications_of(self.players[player].pk).filter(read_at=None)
        return list(unread.values_list("subject", flat=True))


def refusal_of(act, *arguments):
    with pytest.raises(Refusal) as refused:
        act(*arguments)
    return refused.value.code


@pytest.mark.parametrize(
    ("end", "order"),
    [(win, [0, 4, 1, 2, 3]), (lambda game: win(game, 1), [0, 1, 2, 3, 4]), (draw, [0, 1, 2, 3, 4])],
)
def test_a_challenger_takes_the_place_only_by_winning(end, order):
    ladder = Ladder()
    end(ladder.play(4, 1))
    director.run_due()

    assert ladder.order == order
    assert ladder.row.status == "playing"


def test_a_challenge_reaches_three_places_up_and_no_further():
    ladder = Ladder()

    assert (
        refusal_of(ladder.challenge, 4, 0) == refusal_of(ladder.challenge, 1, 2) == "out_of_reach"
    )
    assert refusal_of(challenges.challenge, ladder.id, member(), 1) == "not_entered"


def test_each_entry_makes_one_challenge_at_a_time_and_faces_one():
    ladder = Ladder()
    made = ladder.challenge(3, 2)

    assert ladder.challenge(3, 2) == made
    assert refusal_of(ladder.challenge, 3, 1) == refusal_of(ladder.challenge, 4, 2) == "busy"
    assert ladder.challenge(2, 0).pairing is None


def test_accepting_twice_starts_one_game_and_only_the_defender_can():
    ladder = Ladder()
    made = ladder.challenge(1, 0)

    assert refusal_of(challenges.accept, ladder.id, ladder.players[1], made.pk) == "not_yours"
    for _ in range(2):
        challenges.accept(ladder.id, ladder.players[0], made.pk)

    [game] = ladder.games
    assert ladder.seated(game) == [ladder.players[1], ladder.players[0]]
    assert refusal_of(challenges.cancel, ladder.id, ladder.players[1], made.pk) == "answered"
    assert refusal_of(challenges.decline, ladder.id, ladder.players[0], made.pk) == "answered"


def test_an_ignored_challenge_is_forfeited_after_a_week():
    ladder = Ladder()
    ladder.challenge(2, 0)
    ladder.pass_days(6.9)
    assert ladder.order == [0, 1, 2, 3, 4]

    ladder.pass_days(0.2)

    assert ladder.order == [2, 0, 1, 3, 4]
    assert ladder.row.pairings.get().note == Pairing.Note.IGNORED
    assert ladder.news_of(0) == ladder.news_of(2) == ["started", "forfeited"]


def test_the_time_of_an_outage_is_given_back_to_the_defender():
    ladder = Ladder()
    ladder.challenge(1, 0)
    downtime.add(time.time() - 2 * 86400, time.time())

    ladder.pass_days(8)
    assert ladder.order[0] == 0
    ladder.pass_days(1.1)
    assert ladder.order[0] == 1


def test_declining_gives_up_the_place_and_a_correction_gives_it_back():
    ladder = Ladder()
    challenges.decline(ladder.id, ladder.players[1], ladder.challenge(3, 1).pk)
    assert ladder.order == [0, 3, 1, 2, 4]

    corrections.correct(ladder.id, ladder.organiser, 0, 1, [2, 1], "It was played at the club.")

    assert ladder.order == [0, 1, 2, 3, 4]


def test_a_challenge_can_be_taken_back():
    ladder = Ladder()
    made = ladder.challenge(1, 0)
    assert "challenged" in ladder.news_of(0)

    challenges.cancel(ladder.id, ladder.players[1], made.pk)
    ladder.pass_days(8)

    assert "challenged" not in ladder.news_of(0)
    assert ladder.order == [0, 1, 2, 3, 4]


def test_a_challenger_who_is_away_when_the_game_starts_stays_on_the_ladder():
    ladder = Ladder()
    for _ in range(2):
        game = ladder.play(1, 0)
        get_ready(game, 1)
        run_clocks(game, 300)
        director.run_due()

    assert ladder.order == [0, 1, 2, 3, 4]
    assert [each.places for each in ladder.row.pairings.all()] == [[None, 1]] * 2


def test_the_idle_sink_a_place_a_week_after_two_weeks():
    ladder = Ladder()
    ladder.pass_days(7.1)
    draw(ladder.play(4, 3))
    director.run_due()
    assert ladder.order == [0, 1, 2, 3, 4]

    ladder.pass_days(7.1)

    assert ladder.order == [3, 0, 1, 2, 4]


def test_late_entries_and_those_who_come_back_start_at_the_bottom():
    ladder = Ladder(3)
    ladder.challenge(1, 0)
    entering.withdraw(ladder.id, ladder.players[0])
    ladder.enter()
    entering.join(ladder.id, ladder.players[0])

    assert ladder.order == [1, 2, 3, 0]
    assert not ladder.row.challenges.exists()


def test_a_block_neither_keeps_a_place_safe_nor_shows():
    ladder = Ladder(2)
    blocking.block(ladder.players[0], ladder.players[1].pk)
    made = ladder.challenge(1, 0)

    assert "challenged" in ladder.news_of(0)
    assert challenges.accept(ladder.id, ladder.players[0], made.pk).pairing.session_id


def test_a_built_in_bot_accepts_at_once():
    ladder = Ladder(0, fill_to=2)
    user = ladder.enter()

    made = challenges.challenge(ladder.id, user, rungs.order_of(ladder.row)[0])

    assert ladder.seated(made.pairing) == [user, None]


def test_either_of_a_pair_may_challenge_and_answer():
    ladder = Ladder(0, game="spades")
    top, bottom = ladder.enter_pair(), ladder.enter_pair()

    ladder.play(3, 1)

    assert ladder.seated(ladder.games[0]) == [bottom[0], top[0], bottom[1], top[1]]


def test_ending_a_ladder_stores_its_places_and_drops_open_challenges():
    ladder = Ladder(3)
    win(ladder.play(2, 0))
    director.run_due()
    ladder.challenge(1, 0)

    organising.finish(ladder.id, ladder.organiser)

    assert [ladder.entry_of(user).place for user in ladder.players] == [2, 3, 1]
    assert not ladder.row.challenges.unanswered().exists()
