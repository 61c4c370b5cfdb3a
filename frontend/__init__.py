"""Pages, templates and static files: the shell around a board."""
