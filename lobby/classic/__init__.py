"""The classic Connect Four protocol, as an adapter over ordinary accounts and sessions."""
