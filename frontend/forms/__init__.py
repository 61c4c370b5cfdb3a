"""The forms of the lobby's pages. Those for accounts are in `accounts`."""
