from django.db import migrations
from django.db.models import F


def fill(apps, schema_editor):
    sessions = apps.get_model("gameservers", "GameSession").objects
    seats = apps.get_model("gameservers", "Seat").objects
    seats.filter(session__ended_at__isnull=False).update(is_current=False)
    # A plug-in's own default could already be longer than an hour.
    sessions.filter(turn_seconds__gt=3600).update(slow_due_at=F("due_at"), due_at=None)


class Migration(migrations.Migration):
    dependencies = [("gameservers", "0010_slow_games")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
