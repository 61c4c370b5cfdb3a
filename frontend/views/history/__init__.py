"""Pages for past games: the list, the replay and the check of the dice."""
