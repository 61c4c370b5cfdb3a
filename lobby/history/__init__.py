"""Past games, with their records and replays."""
