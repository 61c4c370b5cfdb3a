"""Each is sent with `tournament`, inside the transaction that causes it."""

from django.dispatch import Signal

# It was set up, or was given another starting time.
tournament_scheduled = Signal()

tournament_started = Signal()

# Its start or its next round was missed, and it waits for its organiser.
tournament_held = Signal()

# It finished or was cancelled.
tournament_ended = Signal()
