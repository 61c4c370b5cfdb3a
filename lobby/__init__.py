"""Finding a game and sitting down to it."""
