from datetime import timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.models import User
from accounts.sanctions import Kind, Sanction
from games.engine import all_games
from gameservers.models import GameSession
from lobby import purges
from lobby.blocks import blocking
from lobby.matchmaking import challenges
from lobby.matchmaking.models import Challenge
from lobby.site.models import SiteNotice

URL = "/api/v1/challenges/"


class Player(APIClient):
    def __init__(self, name, **fields):
        super().__init__()
        self.user = User.objects.create_user(name, **fields)
        self.force_authenticate(self.user)

    def challenge(self, opponent="Boris", game="dice", **terms):
        return self.post(URL, {"opponent": opponent, "game": game, **terms})

    def answer(self, sent, verb, **body):
        return self.post(f"{URL}{sent.json()['id']}/{verb}/", body)

    def sees(self, kind):
        return [one["status"] for one in self.get(URL).json()[kind]]


@pytest.fixture
def people(db):
    return Player("Anna"), Player("Boris"), Player("Clara", is_guest=True)


def test_only_the_named_player_can_accept_and_each_brings_a_deck(people):
    anna, boris, clara = people
    one, other = all_games()["skirmish"].starters[:2]
    sent = anna.challenge("boris", "skirmish", rated=True, deck=one.slug)
    assert [player.answer(sent, "accept").status_code for player in (anna, clara)] == [404, 404]
    assert boris.answer(sent, "accept", loadout="No such card").status_code == 400
    ids = {boris.answer(sent, "accept", deck=other.slug).json()["session"] for _ in range(2)}
    session = GameSession.objects.get()
    assert (ids, session.rated, session.status) == ({session.id}, True, "playing")
    brought = {seat.name: seat.loadout for seat in session.seats.all()}
    canonical = all_games()["skirmish"].canonical_loadout
    assert brought == {"Anna": canonical(one.text), "Boris": canonical(other.text)}
    assert anna.sees("sent") == ["accepted"]
    assert anna.delete(f"{URL}{sent.json()['id']}/").json()["session"] == session.id


def test_a_challenge_that_is_declined_replaced_withdrawn_or_expired_is_closed(people):
    anna, boris, _clara = people
    declined = anna.challenge()
    boris.answer(declined, "decline")
    assert (anna.sees("sent"), boris.sees("received")) == (["declined"], [])
    assert boris.answer(declined, "accept").status_code == 404
    replaced, withdrawn = anna.challenge(), anna.challenge()
    assert boris.sees("received") == ["pending"]
    assert boris.delete(f"{URL}{withdrawn.json()['id']}/").status_code == 404
    assert anna.delete(f"{URL}{withdrawn.json()['id']}/").status_code == 200
    expired = anna.challenge()
    Challenge.objects.update(expires_at=timezone.now())
    assert anna.sees("sent") == ["expired"]
    for sent in (replaced, withdrawn, expired):
        assert boris.answer(sent, "accept").status_code == 404
    assert boris.post(f"{URL}{10**30}/accept/").status_code == 404

    Challenge.objects.update(expires_at=timezone.now() - timedelta(hours=1))
    for purge in purges.due():
        purge.run(stop_at=0)
    assert not Challenge.objects.exists()


def test_to_someone_who_is_blocked_a_challenge_looks_unanswered(people):
    anna, boris, _clara = people
    blocking.block(boris.user, anna.user.pk)
    sent = anna.challenge()
    assert (sent.status_code, anna.sees("sent"), boris.sees("received")) == (201, ["pending"], [])
    assert boris.answer(sent, "accept").status_code == 404
    assert boris.challenge("Anna").json()["code"] == "blocked"


def test_a_ban_or_maintenance_stops_challenges_old_and_new(people):
    anna, boris, _clara = people
    sent = anna.challenge()
    switch = SiteNotice.objects.create(no_new_games=True)
    assert boris.answer(sent, "accept").json()["code"] == "no_new_games"
    assert anna.challenge().json()["code"] == "no_new_games"
    switch.delete()
    Sanction.objects.create(user=anna.user, kind=Kind.BAN, reason="Spam")
    assert boris.answer(sent, "accept").status_code == 404
    assert boris.challenge("Anna").status_code == 400


def test_impossible_terms_and_too_many_challenges_are_refused(people, settings):
    anna, _boris, clara = people
    for field, terms in [
        ("opponent", {"opponent": "Nobody"}),
        ("opponent", {"opponent": "Anna"}),
        ("game", {"game": "chess"}),
        ("rated", {"opponent": "Clara", "rated": True}),
    ]:
        assert list(anna.challenge(**terms).json()["fields"]) == [field]
    assert clara.challenge(rated=True).json()["code"] == "members_only"
    settings.PARLOUR_RATE_LIMITS = True
    codes = [anna.challenge().status_code for _ in range(challenges.MAX_CHALLENGES_PER_WINDOW + 1)]
    assert codes == [201] * challenges.MAX_CHALLENGES_PER_WINDOW + [429]
