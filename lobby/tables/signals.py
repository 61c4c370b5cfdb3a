from django.dispatch import Signal

# Sent with `session`, a GameSession, inside the transaction that creates a table with a free seat.
table_opened = Signal()
