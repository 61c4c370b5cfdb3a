"""Draws that a player can check once the server's seed is revealed."""

import hashlib
import hmac
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from msgspec import Struct

from games.engine.types import T


def commitment(server_seed: bytes) -> str:
    """What the server shows before it sees any player's seed."""
    return hashlib.sha256(server_seed).hexdigest()


def derive_key(server_seed: bytes, seeds: Iterable[str]) -> bytes:
    """The key of all of a match's draws. `seeds` are the seats' own, in seat order."""
    return hmac.digest(server_seed, ",".join(seeds).encode(), "sha256")


def draw(key: bytes, k: int, n: int) -> int:
    """The `k`-th draw of a match: a number from 0 to `n - 1`."""
    return int.from_bytes(hmac.digest(key, b"%d" % k, "sha256"), "big") % n


class Draw(Struct, frozen=True):
    """One roll, shuffle or pick, with enough to recompute it without knowing the rules."""

    kind: Literal["roll", "shuffle", "pick"]
    k: int
    inputs: Any
    result: Any


class Chance:
    """A game's only source of chance. It counts its draws and logs them for the record."""

    __slots__ = ("_key", "count", "log")

    def __init__(self, key: bytes, count: int = 0) -> None:
        self._key = key
        self.count = count
        self.log: list[Draw] = []

    def roll(self, count: int, sides: int = 6) -> list[int]:
        """Throw `count` dice, and return their faces in the order drawn."""
        first = self.count
        faces = [self._next(sides) + 1 for _ in range(count)]
        self.log.append(Draw("roll", first, {"count": count, "sides": sides}, list(faces)))
        return faces

    def shuffle(self, items: Sequence[T], label: Callable[[T], str | int] = str) -> list[T]:
        """Return the items in a new order. `label` names an item in the record."""
        first, order = self.count, list(items)
        for i in range(len(order) - 1, 0, -1):
            j = self._next(i + 1)
            order[i], order[j] = order[j], order[i]
        self.log.append(Draw("shuffle", first, [*map(label, items)], [*map(label, order)]))
        return order

    def pick(self, items: Sequence[T], label: Callable[[T], str | int] = str) -> T:
        """Return one of the items. `label` names an item in the record."""
        first, item = self.count, items[self._next(len(items))]
        self.log.append(Draw("pick", first, [*map(label, items)], label(item)))
        return item

    def _next(self, n: int) -> int:
        self.count += 1
        return draw(self._key, self.count - 1, n)
