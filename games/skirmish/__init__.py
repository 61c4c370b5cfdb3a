"""Skirmish, a card game of three rows and three rounds."""
