"""A player's account as the lobby sees it: signing in over the API, export and deletion."""
