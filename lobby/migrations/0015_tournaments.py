import secrets

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_fill_sort_keys"),
        ("gameservers", "0015_tournaments"),
        ("lobby", "0014_typed_text"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="CalendarKey",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "secret",
                    models.CharField(default=secrets.token_urlsafe, max_length=64, unique=True),
                ),
            ],
        ),
        migrations.AddField(
            model_name="report",
            name="tournament_name",
            field=models.TextField(
                blank=True, db_default="", default="", verbose_name="tournament"
            ),
        ),
        migrations.AlterField(
            model_name="notification",
            name="kind",
            field=models.CharField(
                choices=[
                    ("your_turn", "Your turn"),
                    ("time_low", "Time is running out"),
                    ("proposal", "A proposal"),
                    ("challenge", "A challenge"),
                    ("invitation", "An invitation"),
                    ("game_started", "A game has begun"),
                    ("game_ended", "A game has ended"),
                    ("tournament", "A tournament"),
                ],
                max_length=20,
                verbose_name="kind",
            ),
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="entered"),
                ),
                ("rating", models.FloatField(default=0, verbose_name="rating")),
                ("rung", models.PositiveIntegerField(default=0)),
                ("active_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "withdrawn",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("left", "Withdrew"),
                            ("absent", "Withdrawn after missing two games"),
                            ("removed", "Removed"),
                            ("barred", "Removed before the start"),
                        ],
                        max_length=10,
                        verbose_name="withdrawn",
                    ),
                ),
                (
                    "absences",
                    models.PositiveSmallIntegerField(default=0, verbose_name="games missed"),
                ),
                ("place", models.PositiveIntegerField(null=True, verbose_name="place")),
                (
                    "invited",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "entry",
                "verbose_name_plural": "entries",
                "ordering": ["rung", "-rating", "id"],
            },
        ),
        migrations.CreateModel(
            name="Organisers",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "any_member",
                    models.BooleanField(default=True, verbose_name="any member may organise"),
                ),
                (
                    "chosen",
                    models.ManyToManyField(
                        blank=True,
                        help_text="These members may organise even when others may not.",
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="organisers",
                    ),
                ),
            ],
            options={
                "verbose_name": "who may organise",
                "verbose_name_plural": "who may organise",
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=80,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[^\\x00-\\x1f\\x7f-\\x9f\\u2028\\u2029]*\\Z",
                                "Write this on one line.",
                            )
                        ],
                        verbose_name="name",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("game", models.CharField(max_length=50, verbose_name="game")),
                ("options", models.JSONField(default=dict, verbose_name="options")),
                ("turn_seconds", models.PositiveIntegerField(verbose_name="seconds per turn")),
                (
                    "bank_seconds",
                    models.PositiveIntegerField(default=0, verbose_name="seconds in each bank"),
                ),
                ("rated", models.BooleanField(default=False, verbose_name="rated")),
                (
                    "table_size",
                    models.PositiveSmallIntegerField(default=2, verbose_name="players at a table"),
                ),
                ("min_table_size", models.PositiveSmallIntegerField(default=2, editable=False)),
                ("teams", models.JSONField(editable=False, null=True)),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("round_robin", "Round robin"),
                            ("knockout", "Knockout"),
                            ("ladder", "Ladder"),
                        ],
                        max_length=20,
                        verbose_name="format",
                    ),
                ),
                ("chosen_rounds", models.PositiveSmallIntegerField(editable=False, null=True)),
                (
                    "planned_rounds",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="rounds"),
                ),
                ("double", models.BooleanField(default=False, verbose_name="everyone meets twice")),
                (
                    "all_at_once",
                    models.BooleanField(default=False, verbose_name="all games begin at once"),
                ),
                (
                    "break_seconds",
                    models.PositiveIntegerField(default=0, verbose_name="seconds between rounds"),
                ),
                (
                    "open_to",
                    models.CharField(
                        choices=[
                            ("both", "People and bot accounts"),
                            ("people", "People only"),
                            ("bots", "Bot accounts only"),
                        ],
                        default="both",
                        max_length=10,
                        verbose_name="open to",
                    ),
                ),
                (
                    "fill_to",
                    models.PositiveSmallIntegerField(
                        default=0, verbose_name="fill with bots up to"
                    ),
                ),
                (
                    "bot_level",
                    models.CharField(
                        default="medium", max_length=10, verbose_name="level of the bots"
                    ),
                ),
                ("starts_at", models.DateTimeField(blank=True, null=True, verbose_name="starts")),
                (
                    "repeats_weekly",
                    models.BooleanField(default=False, verbose_name="repeats weekly"),
                ),
                (
                    "time_zone",
                    models.CharField(default="UTC", max_length=64, verbose_name="time zone"),
                ),
                ("local_time", models.TimeField(editable=False, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("paired_round", models.PositiveSmallIntegerField(default=0, editable=False)),
                ("seated_round", models.PositiveSmallIntegerField(default=0, editable=False)),
                ("next_round_at", models.DateTimeField(editable=False, null=True)),
                ("sinks_at", models.DateTimeField(editable=False, null=True)),
                ("on_hold", models.BooleanField(default=False, verbose_name="on hold")),
                ("due_at", models.DateTimeField(db_index=True, editable=False, null=True)),
                ("revision", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "started_at",
                    models.DateTimeField(editable=False, null=True, verbose_name="started"),
                ),
                ("ended_at", models.DateTimeField(editable=False, null=True, verbose_name="ended")),
                (
                    "end_reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("complete", "Every round has been played."),
                            ("too_few_left", "Too few players were left to go on."),
                            ("no_pairing", "No pairing without a repeated game was left."),
                            ("ended_early", "The organiser or a moderator ended it."),
                            ("cancelled", "The organiser or a moderator called it off."),
                            (
                                "too_few_entered",
                                "Too few players had entered by the starting time.",
                            ),
                            ("never_resumed", "It was put on hold, and nobody resumed it."),
                        ],
                        max_length=20,
                        verbose_name="why it ended",
                    ),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="organiser",
                    ),
                ),
                (
                    "previous",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="next",
                        to="lobby.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "tournament",
                "verbose_name_plural": "tournaments",
            },
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(verbose_name="round")),
                ("number", models.PositiveIntegerField(verbose_name="table")),
                ("entries", models.JSONField()),
                ("places", models.JSONField(null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("unseated", "Unseated"),
                            ("playing", "Playing"),
                            ("ended", "Ended"),
                            ("scored", "Scored"),
                            ("uncounted", "Uncounted"),
                        ],
                        default="unseated",
                        max_length=10,
                    ),
                ),
                (
                    "note",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("no_show", "Not everyone turned up."),
                            ("abandoned", "The players left the game."),
                            ("stopped", "The game was stopped, and counts as a tie."),
                            ("rules_failed", "The game hit a fault, and counts as a tie."),
                            ("ignored", "The challenge was not taken up."),
                            ("corrected", "The result was corrected."),
                        ],
                        max_length=20,
                        verbose_name="note",
                    ),
                ),
                (
                    "session_id",
                    models.CharField(
                        blank=True, db_index=True, max_length=16, verbose_name="session"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to="lobby.tournament",
                        verbose_name="tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "pairing",
                "verbose_name_plural": "pairings",
                "ordering": ["round", "number"],
            },
        ),
        migrations.CreateModel(
            name="LadderChallenge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField()),
                ("climbed_from", models.PositiveIntegerField(null=True)),
                (
                    "challenger",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="lobby.entry",
                    ),
                ),
                (
                    "defender",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="lobby.entry",
                    ),
                ),
                (
                    "pairing",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="lobby.pairing",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="challenges",
                        to="lobby.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="lobby.tournament",
                verbose_name="tournament",
            ),
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("user_id", models.BigIntegerField(db_index=True, null=True, verbose_name="user")),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("bot_account", models.BooleanField(default=False, verbose_name="bot account")),
                ("loadout", models.TextField(blank=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="lobby.entry",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="lobby.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField()),
                (
                    "reason",
                    models.CharField(
                        max_length=200,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[^\\x00-\\x1f\\x7f-\\x9f\\u2028\\u2029]*\\Z",
                                "Write this on one line.",
                            )
                        ],
                        verbose_name="reason",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pairing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to="lobby.pairing",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to="lobby.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="chatmessage",
            name="tournament",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="lobby.tournament",
            ),
        ),
        migrations.AddField(
            model_name="notification",
            name="tournament",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="lobby.tournament",
            ),
        ),
        migrations.AddIndex(
            model_name="chatmessage",
            index=models.Index(
                condition=models.Q(("tournament__isnull", False)),
                fields=["tournament", "-id"],
                name="chat_by_tournament",
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["status", "starts_at"], name="tournament_by_status"),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(fields=["state", "tournament"], name="pairing_by_state"),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(
                fields=("tournament", "round", "number"), name="one_pairing_per_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("tournament", "user_id"), name="one_entry_per_user"
            ),
        ),
    ]
