"""Tournaments made straight in the database, with the director called by hand."""

from datetime import timedelta
from functools import partial

from django.db.models import F
from django.test import Client

from accounts.models import User
from gameservers.sessions import clock_transitions, store, transitions
from lobby.tournaments import director, entering, organising, rounds
from lobby.tournaments.models import Pairing, Tournament
from tests.support import stored
from tests.support.clients import unique_name


def member(**fields):
    return User.objects.create_user(unique_name(), **fields)


def browser(user=None):
    client = Client()
    if user:
        client.force_login(user)
    return client


class Event:
    """A tournament and its players, who are seeded in the order of `players`."""

    def __init__(self, players=4, format="swiss", game="connect_four", **terms):
        self.organiser = member()
        terms = {"name": "Club night", "break_seconds": 0, **terms}
        self.id = organising.create(self.organiser, game=game, format=format, **terms).pk
        self.players = []
        for _ in range(players):
            self.enter()

    def enter(self, user=None, **asked):
        user = user or member()
        entering.join(self.id, user, **asked)
        self.players.append(user)
        return user

    def enter_pair(self):
        partner = member()
        return self.enter(partner=partner.name), self.enter(partner)

    def start(self):
        organising.start(self.id, self.organiser)
        director.run_due()
        return self

    @property
    def row(self):
        return Tournament.objects.get(pk=self.id)

    def entry_of(self, user):
        return entering.entry_of(self.row, user.pk)

    @property
    def games(self):
        """The pairings whose sessions are being played."""
        return list(self.row.pairings.filter(state=Pairing.State.PLAYING))

    def seated(self, pairing):
        """A pairing's users by seat, with None for a built-in bot."""
        by_id = {user.pk: user for user in self.players}
        return [by_id.get(player.user) for player in store.load(pairing.session_id).terms.players]

    def game_of(self, user):
        return next(pairing for pairing in self.games if user in self.seated(pairing))

    def play_round(self):
        """Let the first seat win every game that is under way."""
        for pairing in self.games:
            win(pairing.session_id)
        director.run_due()

    def play_out(self):
        while self.games:
            self.play_round()
        return self

    def points(self, user):
        entry = self.entry_of(user).pk
        return next(line.points for line in rounds.standings_of(self.row) if line.entry == entry)

    def pass_time(self, seconds):
        """Move the tournament's own times back, and run the director."""
        fields = ("starts_at", "next_round_at", "due_at")
        earlier = {field: F(field) - timedelta(seconds=seconds) for field in fields}
        Tournament.objects.filter(pk=self.id).update(**earlier)
        director.run_due()


def get_ready(session_id, *seats):
    """Make these seats ready, or all of them."""
    for seat in seats or store.load(session_id).terms.humans:
        store.apply(session_id, partial(transitions.mark_ready, seat=seat, seed="ab"))


def win(session_id, seat=0):
    """Begin a game, and have the other seats resign, the last first."""
    get_ready(session_id)
    for other in reversed(range(len(store.load(session_id).terms.players))):
        if other != seat:
            store.apply(session_id, partial(transitions.forfeit, seat=other, reason="resigned"))


def draw(session_id):
    get_ready(session_id)
    store.apply(session_id, partial(transitions.end_in_draw, seat=0))


def run_clocks(session_id, seconds=0):
    """Let time pass in a session, and act on its deadlines as the scheduler would."""
    revision = stored.pass_time(session_id, seconds).revision
    while (latest := store.apply(session_id, clock_transitions.expire_clock).revision) > revision:
        revision = latest
