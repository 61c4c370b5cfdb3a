import secrets
from typing import TYPE_CHECKING, ClassVar

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.singleton import Singleton
from gameservers.offers import built_in_offer
from gameservers.sessions.clocks import TimeControl
from lobby.blocks import blocking
from lobby.site.models import one_line

if TYPE_CHECKING:
    from django.db.models.fields.related_descriptors import RelatedManager

MAX_NAME_LENGTH = 80


class Format(models.TextChoices):
    SWISS = "swiss", _("Swiss")
    ROUND_ROBIN = "round_robin", _("Round robin")
    KNOCKOUT = "knockout", _("Knockout")
    LADDER = "ladder", _("Ladder")


class Status(models.TextChoices):
    OPEN = "open", pgettext_lazy("of a tournament", "Open")
    PLAYING = "playing", pgettext_lazy("of a tournament", "Playing")
    FINISHED = "finished", pgettext_lazy("of a tournament", "Finished")
    CANCELLED = "cancelled", pgettext_lazy("of a tournament", "Cancelled")


UNDER_WAY = (Status.OPEN, Status.PLAYING)


class OpenTo(models.TextChoices):
    BOTH = "both", _("People and bot accounts")
    PEOPLE = "people", _("People only")
    BOTS = "bots", _("Bot accounts only")


class EndReason(models.TextChoices):
    """The first three are the values of `formats.types.Ending`."""

    COMPLETE = "complete", _("Every round has been played.")
    TOO_FEW_LEFT = "too_few_left", _("Too few players were left to go on.")
    NO_PAIRING = "no_pairing", _("No pairing without a repeated game was left.")
    ENDED_EARLY = "ended_early", _("The organiser or a moderator ended it.")
    CANCELLED = "cancelled", _("The organiser or a moderator called it off.")
    TOO_FEW_ENTERED = "too_few_entered", _("Too few players had entered by the starting time.")
    NEVER_RESUMED = "never_resumed", _("It was put on hold, and nobody resumed it.")


class Withdrawal(models.TextChoices):
    LEFT = "left", _("Withdrew")
    ABSENT = "absent", _("Withdrawn after missing two games")
    REMOVED = "removed", _("Removed")
    BARRED = "barred", _("Removed before the start")


class Tournament(models.Model):
    """An event. Change one only inside `locking.locked`, which also tells its pages."""

    name = models.CharField(
        pgettext_lazy("of a tournament", "name"), max_length=MAX_NAME_LENGTH, validators=[one_line]
    )
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True, verbose_name=_("organiser")
    )
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    game = models.CharField(_("game"), max_length=50)
    options = models.JSONField(_("options"), default=dict)
    turn_seconds = models.PositiveIntegerField(_("seconds per turn"))
    bank_seconds = models.PositiveIntegerField(_("seconds in each bank"), default=0)
    rated = models.BooleanField(_("rated"), default=False)
    # Both count seats, so a table for two pairs has four.
    table_size = models.PositiveSmallIntegerField(_("players at a table"), default=2)
    min_table_size = models.PositiveSmallIntegerField(default=2, editable=False)
    # Each seat's team, in a game that is entered in pairs.
    teams = models.JSONField(null=True, editable=False)

    format = models.CharField(_("format"), max_length=20, choices=Format)
    # An organiser may choose them for a Swiss. Otherwise the field sets the plan at the start.
    chosen_rounds = models.PositiveSmallIntegerField(null=True, editable=False)
    planned_rounds = models.PositiveSmallIntegerField(_("rounds"), null=True, blank=True)
    double = models.BooleanField(_("everyone meets twice"), default=False)
    all_at_once = models.BooleanField(_("all games begin at once"), default=False)
    break_seconds = models.PositiveIntegerField(_("seconds between rounds"), default=0)
    open_to = models.CharField(_("open to"), max_length=10, choices=OpenTo, default=OpenTo.BOTH)
    # At the start, built-in bots of this level are added until the field has this many entries.
    fill_to = models.PositiveSmallIntegerField(_("fill with bots up to"), default=0)
    bot_level = models.CharField(_("level of the bots"), max_length=10, default="medium")

    # None if it starts when its organiser says.
    starts_at = models.DateTimeField(_("starts"), null=True, blank=True)
    repeats_weekly = models.BooleanField(_("repeats weekly"), default=False)
    # A weekly event keeps its hour in this zone.
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    # It differs from the hour of `starts_at` only on a day when the clocks skip that hour.
    local_time = models.TimeField(null=True, editable=False)
    previous = models.OneToOneField(
        "self", models.SET_NULL, related_name="next", null=True, editable=False
    )

    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    # The latest round that has been paired, and the latest whose sessions all exist.
    paired_round = models.PositiveSmallIntegerField(default=0, editable=False)
    seated_round = models.PositiveSmallIntegerField(default=0, editable=False)
    # Set during a break.
    next_round_at = models.DateTimeField(null=True, editable=False)
    # When the idle next sink on a ladder.
    sinks_at = models.DateTimeField(null=True, editable=False)
    # Set when its start or its next round was missed by so much that players will have gone.
    on_hold = models.BooleanField(_("on hold"), default=False)
    # When the director must next look at it, if no game ends first.
    due_at = models.DateTimeField(null=True, editable=False, db_index=True)
    # Rises with every change that a page could show.
    revision = models.PositiveIntegerField(default=0, editable=False)
    started_at = models.DateTimeField(_("started"), null=True, editable=False)
    ended_at = models.DateTimeField(
        pgettext_lazy("of a tournament", "ended"), null=True, editable=False
    )
    end_reason = models.CharField(_("why it ended"), max_length=20, choices=EndReason, blank=True)

    if TYPE_CHECKING:
        entries: "EntryQuerySet"
        entrants: RelatedManager["Entrant"]
        pairings: RelatedManager["Pairing"]
        corrections: RelatedManager["Correction"]
        challenges: "LadderChallengeQuerySet"

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        indexes = [models.Index(fields=["status", "starts_at"], name="tournament_by_status")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def game_title(self) -> str:
        offer = built_in_offer(self.game)
        return offer.title if offer else self.game

    @property
    def time_control(self) -> TimeControl:
        return TimeControl(self.turn_seconds, self.bank_seconds)

    @property
    def is_slow(self) -> bool:
        return self.time_control.is_slow

    @property
    def has_ended(self) -> bool:
        return self.status not in UNDER_WAY

    @property
    def in_pairs(self) -> bool:
        return self.teams is not None

    @property
    def entry_size(self) -> int:
        return 2 if self.in_pairs else 1

    @property
    def takes_entries(self) -> bool:
        takes_late_ones = self.format in (Format.SWISS, Format.LADDER)
        return self.status == Status.OPEN or (self.status == Status.PLAYING and takes_late_ones)


class EntryQuerySet(models.QuerySet["Entry"]):
    def listed(self) -> "EntryQuerySet":
        """Return the entries that have a line in the standings."""
        return self.filter(invited=None).exclude(withdrawn=Withdrawal.BARRED)

    def active(self) -> "EntryQuerySet":
        return self.filter(invited=None, withdrawn="")

    def asking_for(self, user_id: int) -> "EntryQuerySet":
        """Return the entries that want the user as a partner, but not those whom they block."""
        asking = self.filter(invited=user_id)
        return asking.exclude(entrants__user_id__in=blocking.blocked_by(user_id))


class Entry(models.Model):
    """One line of the standings: a player or a pair. It outlasts leaving, once it has played."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entries", verbose_name=_("tournament")
    )
    created_at = models.DateTimeField(_("entered"), default=timezone.now)
    # The partner who has been asked and has not yet joined. Until then, the entry is not in play.
    invited = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+", null=True)
    # For seeding. It is taken on entering, and again at the start.
    rating = models.FloatField(_("rating"), default=0)
    # On a ladder, 1 is the top. It is 0 in every other format.
    rung = models.PositiveIntegerField(default=0)
    # On a ladder, when it joined or last had a result for which it turned up.
    active_at = models.DateTimeField(default=timezone.now)
    withdrawn = models.CharField(_("withdrawn"), max_length=10, choices=Withdrawal, blank=True)
    absences = models.PositiveSmallIntegerField(_("games missed"), default=0)
    # Stored when the tournament finishes.
    place = models.PositiveIntegerField(_("place"), null=True)

    objects: ClassVar = EntryQuerySet.as_manager()

    if TYPE_CHECKING:
        entrants: RelatedManager["Entrant"]

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        ordering = ["rung", "-rating", "id"]

    def __str__(self) -> str:
        first, *partner = (entrant.name for entrant in self.entrants.all())
        if partner:
            return gettext("%(first)s and %(second)s") % {"first": first, "second": partner[0]}
        return first

    @property
    def is_removed(self) -> bool:
        return self.withdrawn in (Withdrawal.REMOVED, Withdrawal.BARRED)

    @property
    def user_ids(self) -> list[int]:
        return [each.user_id for each in self.entrants.all() if each.user_id is not None]


class Entrant(models.Model):
    """A player in an entry. Like a seat, it keeps a plain id and a name, to outlast the account."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="entrants")
    # None for a built-in bot.
    user_id = models.BigIntegerField(_("user"), null=True, db_index=True)
    name = models.CharField(_("name"), max_length=100)
    bot_account = models.BooleanField(_("bot account"), default=False)
    # A secret, as it is at a table. If it is empty, each game draws a starter.
    loadout = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "user_id"], name="one_entry_per_user")
        ]

    def __str__(self) -> str:
        return self.name


class Pairing(models.Model):
    """One table of a round or, with a single entry, a bye. A ladder's games are all in round 0."""

    class State(models.TextChoices):
        UNSEATED = "unseated"
        PLAYING = "playing"
        # Its session has ended, and the director has yet to read the result.
        ENDED = "ended"
        SCORED = "scored"
        # The tournament ended before the game did.
        UNCOUNTED = "uncounted"

    class Note(models.TextChoices):
        """Why the places are not those of a game that was played to its end."""

        NO_SHOW = "no_show", _("Not everyone turned up.")
        ABANDONED = "abandoned", _("The players left the game.")
        STOPPED = "stopped", _("The game was stopped, and counts as a tie.")
        RULES_FAILED = "rules_failed", _("The game hit a fault, and counts as a tie.")
        IGNORED = "ignored", _("The challenge was not taken up.")
        CORRECTED = "corrected", _("The result was corrected.")

    tournament = models.ForeignKey(
        Tournament,
        models.CASCADE,
        related_name="pairings",
        db_index=False,
        verbose_name=_("tournament"),
    )
    round = models.PositiveSmallIntegerField(_("round"))
    number = models.PositiveIntegerField(_("table"))
    # The entries' ids in the order of their seats, and then their `formats.types.Places`.
    entries = models.JSONField()
    places = models.JSONField(null=True)
    state = models.CharField(max_length=10, choices=State, default=State.UNSEATED)
    note = models.CharField(_("note"), max_length=20, choices=Note, blank=True)
    # A plain id, so that the result stays when a moderator deletes the session.
    session_id = models.CharField(_("session"), max_length=16, blank=True, db_index=True)

    class Meta:
        verbose_name = _("pairing")
        verbose_name_plural = _("pairings")
        ordering = ["round", "number"]
        indexes = [models.Index(fields=["state", "tournament"], name="pairing_by_state")]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "round", "number"], name="one_pairing_per_table"
            )
        ]

    def __str__(self) -> str:
        numbers = {"round": self.round, "table": self.number}
        if not self.round:
            return gettext("Game %(table)d") % numbers
        return gettext("Round %(round)d, table %(table)d") % numbers

    @property
    def is_bye(self) -> bool:
        return len(self.entries) == 1


class LadderChallengeQuerySet(models.QuerySet["LadderChallenge"]):
    def unanswered(self) -> "LadderChallengeQuerySet":
        return self.filter(pairing=None)

    def under_way(self) -> "LadderChallengeQuerySet":
        """Return those that wait for an answer or for a result."""
        is_playing = models.Q(pairing__state__in=[Pairing.State.PLAYING, Pairing.State.ENDED])
        return self.filter(models.Q(pairing=None) | is_playing)


class LadderChallenge(models.Model):
    """One entry's bid for another's place. It gets its pairing when it is answered or forfeited."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="challenges")
    challenger = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    defender = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # The time to answer by, with the site's total downtime taken off, as for a slow session.
    due_at = models.DateTimeField()
    pairing = models.OneToOneField(Pairing, models.CASCADE, related_name="+", null=True)
    # The place that the challenger left by winning, to go back to if the result is corrected.
    climbed_from = models.PositiveIntegerField(null=True)

    objects: ClassVar = LadderChallengeQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.challenger} – {self.defender}"


class Correction(models.Model):
    """A result that the organiser or a moderator has set. Everyone sees who did it, and why."""

    MAX_REASON_LENGTH = 200

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="corrections")
    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="corrections")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True)
    # `before` is None if the game had no result yet.
    before = models.JSONField(null=True)
    after = models.JSONField()
    reason = models.CharField(_("reason"), max_length=MAX_REASON_LENGTH, validators=[one_line])
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.reason


class CalendarKey(models.Model):
    """The secret in the address of a member's calendar feed. It opens nothing else."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    secret = models.CharField(max_length=64, unique=True, default=secrets.token_urlsafe)

    def __str__(self) -> str:
        return f"Calendar key of user {self.pk}"


class Organisers(Singleton):
    """Who may set up a tournament. Admins and moderators always may."""

    any_member = models.BooleanField(_("any member may organise"), default=True)
    chosen = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        "+",
        blank=True,
        verbose_name=_("organisers"),
        help_text=_("These members may organise even when others may not."),
    )

    class Meta:
        verbose_name = _("who may organise")
        verbose_name_plural = _("who may organise")
