"""Hints: everyone gives the guesser a one-word hint, and hints that match cancel out."""
