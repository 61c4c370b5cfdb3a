from django.dispatch import Signal

# Sent with `session`, a GameSession, inside the transaction that ends it.
session_ended = Signal()
