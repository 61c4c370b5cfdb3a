"""Fills a server's database with copies of one session."""

from tests.support.servers.server import Server


def copy_session(server: Server, original: str, count: int) -> None:
    server.shell(f"""
        from copy import copy
        from gameservers.models import GameSession, Record, Seat, Step, new_session_id

        ids = [new_session_id() for _ in range({count})]
        for model in (GameSession, Seat, Step, Record):
            field, rows = "id" if model is GameSession else "session_id", []
            for original in model.objects.filter(**{{field: "{original}"}}):
                for session_id in ids:
                    rows.append(row := copy(original))
                    if model._meta.auto_field:
                        row.pk = None
                    setattr(row, field, session_id)
            model.objects.bulk_create(rows, batch_size=1000)
    """)
