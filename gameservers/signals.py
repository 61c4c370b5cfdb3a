from django.dispatch import Signal

# Sent with `session`, a GameSession, inside the transaction that ends it.
session_ended = Signal()

# Sent when clean-up is running or being previewed. Each receiver returns a list of
# `cleanup.purges.Purge`, and deletes nothing itself.
cleanup_running = Signal()
