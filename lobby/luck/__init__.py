"""A player's dice beside what chance predicts."""
