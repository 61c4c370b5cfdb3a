from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("gameservers", "0003_server_left_at")]

    operations = [
        migrations.AddField("worker", "readings", models.JSONField(editable=False, null=True)),
    ]
