"""Dice, a push-your-luck game of the Farkle family."""
