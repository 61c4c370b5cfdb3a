"""Live play: sockets, the one write path, clocks and bots."""
