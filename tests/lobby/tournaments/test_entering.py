import pytest

from accounts.refusal import Refusal
from games.engine import all_games
from gameservers.sessions import store
from lobby.blocks import blocking
from lobby.notifications.models import Notification
from lobby.ratings.models import STARTING_RATING, Rating
from lobby.tournaments import director, entering, organising, rounds, seating, terms
from tests.support.stored import guest
from tests.support.tournaments import Event, get_ready, member, run_clocks

pytestmark = pytest.mark.django_db


def refusal(action, *arguments, **asked):
    with pytest.raises(Refusal) as raised:
        action(*arguments, **asked)
    return raised.value


def test_joining_and_withdrawing_twice_is_the_same_as_once():
    event = Event(1)
    (player,) = event.players
    entering.join(event.id, player)
    assert event.row.entries.count() == 1
    for _ in range(2):
        entering.withdraw(event.id, player)
    assert event.row.entries.count() == 0


def test_who_may_enter():
    Event(0).enter(guest())
    assert refusal(Event(0, rated=True).enter, guest()).code == "members_only"
    assert refusal(Event(0, open_to="bots").enter).code == "bots_only"
    assert refusal(Event(0, open_to="people").enter, member(is_bot=True)).code == "people_only"
    assert refusal(Event(2, "knockout").start().enter).code == "not_open"
    assert refusal(Event(2).start().play_out().enter).code == "ended"


def test_a_full_field_takes_no_more(monkeypatch):
    monkeypatch.setattr(terms, "MAX_ENTRIES", 2)
    assert refusal(Event(2).enter).code == "full"


def test_seeds_go_by_the_ratings_at_the_start():
    event = Event(3, "knockout")
    best = event.players[-1]
    Rating.objects.create(user=best, game="connect_four", mu=1900)
    assert rounds.event_of(event.start().row).rounds[0].byes == (event.entry_of(best).pk,)


def test_an_entrant_brings_their_deck_to_every_game():
    deck = all_games()["skirmish"].starters[0].text
    event = Event(1, game="skirmish")
    assert "loadout" in refusal(event.enter, loadout="No such card").fields
    assert event.row.entries.count() == 1
    player = event.enter(loadout=deck)
    entering.join(event.id, player)
    (game,) = event.start().games
    loadouts = store.load(game.session_id).terms.loadouts
    assert loadouts[event.seated(game).index(player)] == deck


def test_withdrawing_concedes_a_game_that_has_not_begun_and_no_other():
    event = Event(rounds=2).start()
    waiting, begun = event.games
    get_ready(begun.session_id)
    for game in (waiting, begun):
        entering.withdraw(event.id, event.seated(game)[0])
        run_clocks(game.session_id)
    director.run_due()
    assert event.games == [begun]
    assert event.points(event.seated(waiting)[1]) == 1


def test_someone_who_withdraws_between_pairing_and_seating_concedes(monkeypatch):
    event = Event(rounds=2)
    leaver, seat_some = event.players[0], seating.seat_some

    def after_a_withdrawal(tournament):
        entering.withdraw(event.id, leaver)
        seat_some(tournament)

    monkeypatch.setattr(seating, "seat_some", after_a_withdrawal)
    game = event.start().game_of(leaver)
    run_clocks(game.session_id)
    assert store.load(game.session_id).outcome.result_of(event.seated(game).index(leaver)) == "lost"


def test_a_pair_is_in_once_the_partner_has_joined():
    event, partner = Event(0, game="spades"), member()
    assert "partner" in refusal(event.enter).fields
    asker = event.enter(partner=partner.name.upper())
    assert rounds.standings_of(event.row) == []
    assert Notification.objects.get(user=partner).subject == "partner_wanted"
    event.enter(partner)
    (entry,) = event.row.entries.listed()
    assert entry.user_ids == [asker.pk, partner.pk]
    assert "someone else" in refusal(event.enter, partner=partner.name).message
    entering.withdraw(event.id, partner)
    assert not event.row.entries.exists()


def test_a_partner_can_decline_and_another_be_asked():
    event, first, second = Event(0, game="spades"), member(), member()
    asker = event.enter(partner=first.name)
    event.enter(asker, partner=second.name)
    assert "partner" in refusal(event.enter, first).fields
    entering.withdraw(event.id, second)
    assert not event.row.entries.exists()


def test_asking_a_partner_who_has_blocked_you_looks_like_asking_anyone():
    event, asker, partner = Event(0, game="spades"), member(), member()
    blocking.block(partner, asker.pk)
    event.enter(asker, partner=partner.name)
    assert event.entry_of(asker).invited == partner
    assert not Notification.objects.filter(user=partner).exists()
    assert "partner" in refusal(event.enter, partner).fields


def test_half_a_pair_is_left_out_of_a_knockout():
    event = Event(0, "knockout", game="spades")
    event.enter_pair()
    event.enter(partner=member().name)
    assert refusal(organising.start, event.id, event.organiser).code == "too_few"
    event.enter_pair()
    assert event.start().row.entries.count() == 2


def test_a_pair_is_seeded_by_the_average_of_its_ratings_at_the_start():
    event = Event(0, game="spades")
    (first, _partner), _others = event.enter_pair(), event.enter_pair()
    Rating.objects.create(user=first, game="spades", mu=STARTING_RATING + 300)

    assert event.start().entry_of(first).rating == STARTING_RATING + 150
