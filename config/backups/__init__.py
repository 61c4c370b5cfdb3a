"""Making and restoring backups of a SQLite site."""
