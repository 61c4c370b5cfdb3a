"""Checks that a game keeps the contract, by playing it at random."""

from games.engine.conformance.faults import Nonconformance
from games.engine.conformance.loading import load_game
from games.engine.conformance.playouts import check_game, check_slow_bots
from games.engine.conformance.sources import NoGame
from games.engine.conformance.suite import ConformanceSuite

__all__ = [
    "ConformanceSuite",
    "NoGame",
    "Nonconformance",
    "check_game",
    "check_slow_bots",
    "load_game",
]
