"""Tournaments, ladders and bot leagues. `formats` decides who plays whom, and `director` acts."""
