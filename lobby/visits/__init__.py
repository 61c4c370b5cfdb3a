"""How far each player has read at a slow table, so that their next visit can show what is new."""
