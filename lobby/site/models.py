from django.db import models
from django.utils.translation import gettext_lazy as _


class SiteNotice(models.Model):
    """The site's banner and its maintenance switch. There is one row at most."""

    ONLY = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY, editable=False)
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

    def __str__(self) -> str:
        return str(_("Site notice"))
