"""The rules of every game. Apart from `apps.py`, nothing here knows Django."""
