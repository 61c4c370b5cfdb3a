"""Slow games, whose time is passed by moving their stored deadlines."""

from datetime import UTC, datetime, timedelta

from tests.support.clients import Guest, Socket, eventually
from tests.support.servers.server import ROOT

DAY = 86400


def move_once(player, session_id, move=None):
    """Connect, make one move and leave, as a player of a slow game does."""
    socket = player.connect(session_id)
    seq = socket.expect("frame")["seq"]
    socket.move(move)
    frame = socket.reach(seq + 1)
    socket.close()
    return frame


def send_once(player, session_id, type, **fields):
    socket = player.connect(session_id)
    socket.send(type, **fields)
    socket.drain()
    socket.close()
    return socket.heard


def notifications(player, **only):
    """All the player's notifications that have these fields."""
    found, after = [], 0
    while page := player.get(f"notifications/?after={after}").json()["results"]:
        found += page
        after = page[-1]["id"]
    return [each for each in found if only.items() <= each.items()]


def notification_socket(player, **hello):
    url = f"ws://127.0.0.1:{player.server.port}/ws/notifications/"
    return Socket(url).hello(token=player.token, **hello)


def wait_for_jobs(server):
    """Wait until no job is due or running."""
    now = "SELECT 1 FROM jobs_job WHERE lease != '' OR run_at <= ?"
    eventually(lambda: not server.sql(now, sql_time(timedelta())))


def sql_time(from_now):
    return (datetime.now(UTC) + from_now).strftime("%Y-%m-%d %H:%M:%S.%f")


class SlowGame:
    """A game that has begun, with nobody connected. In Connect Four, `first` starts."""

    def __init__(self, server, first=None, second=None, game="connect_four", **terms):
        self.server = server
        self.first, self.second = first or Guest(server), second or Guest(server)
        self.id = self.first.create(game, **{"turn_seconds": DAY, **terms})
        self.second.join(self.id).raise_for_status()

    @property
    def session(self):
        return self.first.session(self.id)

    def move(self):
        return move_once((self.first, self.second)[self.session["to_move"][0]], self.id)

    def pass_time(self, seconds):
        self.server.shell(f"""
            import sys
            sys.path.append({str(ROOT)!r})
            from tests.support.stored import pass_time
            pass_time({self.id!r}, {seconds})
        """)
