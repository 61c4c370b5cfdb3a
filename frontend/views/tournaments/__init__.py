"""Pages for finding, setting up, following and running tournaments."""
