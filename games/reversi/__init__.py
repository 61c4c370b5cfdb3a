"""Reversi, on a board of eight by eight."""
