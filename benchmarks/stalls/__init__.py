"""Whether one person's input or backlog can stall another table."""
