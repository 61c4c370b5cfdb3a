"""Limits on a connection's time and memory, the same on daphne and uvicorn."""
