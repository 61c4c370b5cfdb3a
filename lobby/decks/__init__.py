"""Saved decks, and the choice of what to bring to a game."""
