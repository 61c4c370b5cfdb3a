"""How long a table's link takes to show its board on a phone's slow connection."""
