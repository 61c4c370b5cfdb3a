from django.db import migrations

from accounts import names


def fill_sort_keys(apps, schema_editor):
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    keys = [(names.sort_key(name), pk) for pk, name in users.values_list("pk", "name")]
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE accounts_user SET sort_key = %s WHERE id = %s", keys)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_members")]

    operations = [migrations.RunPython(fill_sort_keys, migrations.RunPython.noop)]
