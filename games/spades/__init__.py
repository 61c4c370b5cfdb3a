"""Spades: bids and tricks for two teams of two."""
