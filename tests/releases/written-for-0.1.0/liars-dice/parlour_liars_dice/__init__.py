"""Liar's Dice, a game for Parlour."""
