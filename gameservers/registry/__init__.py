"""What lets a game server trust the lobby: signing keys and tickets."""
