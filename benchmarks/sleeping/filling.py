"""Fills a stopped server's database with copies of one slow game, spread over many players."""

from tests.support.servers.server import Server

GAMES_PER_PLAYER = 20
PUBLIC_EVERY = 10
GAMES_PER_COMMAND = 5000


def fill(server: Server, original: str, count: int) -> None:
    """Each copy has its steps, and its players have their unread notifications."""
    for done in range(0, count, GAMES_PER_COMMAND):
        server.shell(f"""
            from copy import copy
            from django.db import transaction
            from accounts.models import User
            from gameservers.models import GameSession, Seat, Step, new_session_id
            from lobby.notifications.models import Notification

            numbers = range({done}, {min(count, done + GAMES_PER_COMMAND)})
            keys = ("name", "spelling_key", "shape_key", "reading_key")
            seats = list(Seat.objects.filter(session="{original}"))
            rows = {{model: [] for model in (GameSession, Seat, Step, Notification)}}
            originals = [
                GameSession.objects.get(pk="{original}"),
                *seats,
                *Step.objects.filter(session="{original}"),
                *Notification.objects.filter(session="{original}"),
            ]
            for number in numbers:
                if number % {GAMES_PER_PLAYER} == 0:
                    players = {{
                        seat.user_id: User(**dict.fromkeys(keys, f"P{{number}}-{{seat.index}}"))
                        for seat in seats
                    }}
                    User.objects.bulk_create(players.values())
                session_id = new_session_id()
                for row in map(copy, originals):
                    if isinstance(row, GameSession):
                        row.pk, row.public = session_id, number % {PUBLIC_EVERY} == 0
                    else:
                        row.pk, row.session_id = None, session_id
                    if isinstance(row, Seat | Notification):
                        row.user_id = players[row.user_id].pk
                    rows[type(row)].append(row)
            with transaction.atomic():
                for model, made in rows.items():
                    model.objects.bulk_create(made, batch_size=500)
        """)
