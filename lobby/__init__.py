"""Everything between players and a running game, with one package for each feature."""
