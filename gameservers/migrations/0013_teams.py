import json

from django.db import migrations, models


def mark_lone_forfeits(apps, schema_editor):
    """A game for one ranks its seat first even after a forfeit, which would read as a win."""
    sessions = apps.get_model("gameservers", "GameSession").objects
    alone = sessions.filter(status="finished").exclude(seats__index=1)
    for pk, outcome, snapshot in alone.values_list("pk", "outcome", "snapshot").iterator():
        match = json.loads(bytes(snapshot)).get("match") or {}
        if outcome and match.get("forfeited"):
            sessions.filter(pk=pk).update(outcome={**outcome, "results": ["lost"]})


class Migration(migrations.Migration):
    dependencies = [("gameservers", "0012_typed_text")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="team",
            field=models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="team"),
        ),
        migrations.RunPython(mark_lone_forfeits, migrations.RunPython.noop),
    ]
