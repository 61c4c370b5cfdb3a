"""What server processes share: the bus, heartbeats, presence and metrics."""
