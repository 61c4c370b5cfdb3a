from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.singleton import Singleton

MARKDOWN_HELP = _("You can write **bold**, *italics*, [a link](https://example.org) and lists.")
one_line = RegexValidator(r"\A[^\x00-\x1f\x7f-\x9f\u2028\u2029]*\Z", _("Write this on one line."))


class SiteNotice(Singleton):
    """The site's banner and its maintenance switch."""

    banner = models.TextField(
        _("banner"),
        max_length=300,
        blank=True,
        help_text=_("Plain text, shown at the top of every page. Leave it empty for no banner."),
    )
    no_new_games = models.BooleanField(
        _("no new games"),
        default=False,
        help_text=_("Nobody can open, join or start a table. Running games go on to their end."),
    )

    class Meta:
        verbose_name = _("banner and maintenance")
        verbose_name_plural = _("banner and maintenance")


class Identity(Singleton):
    """What makes the site a club's own."""

    DEFAULT_NAME = "Parlour"

    name = models.CharField(
        _("name"),
        max_length=60,
        default=DEFAULT_NAME,
        validators=[one_line],
        help_text=_("It shows on every page, in mail, in link previews and on the installed app."),
    )
    # It changes with the logo and is part of its address, so that browsers can keep the pictures.
    logo_digest = models.CharField(max_length=16, blank=True, editable=False)
    accent = models.CharField(
        _("accent colour"),
        max_length=7,
        blank=True,
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", _("Write a colour like #1d4ed8."))],
        help_text=_("It is made darker or lighter where text would be hard to read."),
    )
    welcome = models.TextField(
        _("welcome text"), max_length=2000, blank=True, help_text=MARKDOWN_HELP
    )
    house_rules = models.TextField(
        _("house rules"), max_length=20_000, blank=True, help_text=MARKDOWN_HELP
    )
    contact = models.CharField(
        _("contact"),
        max_length=200,
        blank=True,
        validators=[one_line],
        help_text=_("Whom to ask for help, with an email address, a link or a phone number."),
    )
    # Slugs. A game that is installed later is in neither list, and so is offered last.
    game_order = models.JSONField(default=list, editable=False)
    games_not_offered = models.JSONField(default=list, editable=False)

    class Meta:
        verbose_name = _("name and look")
        verbose_name_plural = _("name and look")

    @property
    def has_own_name(self) -> bool:
        return self.name != self.DEFAULT_NAME


class Picture(models.Model):
    """One size of the logo. It is in the database, so that workers and backups all have it."""

    name = models.CharField(primary_key=True, max_length=20)
    png = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class MailServer(Singleton):
    """The mail server that the admin has entered. `PARLOUR_MAIL_URL` overrides it."""

    class Security(models.TextChoices):
        STARTTLS = "starttls", _("STARTTLS, usually on port 587")
        TLS = "tls", _("SSL/TLS, usually on port 465")
        NONE = "none", _("None")

    host = models.CharField(
        _("server"),
        max_length=253,
        blank=True,
        validators=[RegexValidator(r"\A[\w.:-]*\Z", _("Write a name like smtp.example.org."))],
        help_text=_("Your mail provider calls it the SMTP server. Leave it empty to send no mail."),
    )
    port = models.PositiveIntegerField(
        _("port"), default=587, validators=[MinValueValidator(1), MaxValueValidator(65535)]
    )
    security = models.CharField(
        _("encryption"), max_length=10, choices=Security, default=Security.STARTTLS
    )
    username = models.CharField(_("user name"), max_length=254, blank=True, validators=[one_line])
    password = models.CharField(_("password"), max_length=500, blank=True)
    sender = models.EmailField(_("sender’s address"), blank=True)
    tested_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = _("mail server")
        verbose_name_plural = _("mail server")
