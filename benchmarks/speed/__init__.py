"""Parlour's speed, beside boardgame.io and Colyseus. See `python -m benchmarks.speed --help`."""
