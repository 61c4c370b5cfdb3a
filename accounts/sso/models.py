from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.singleton import Singleton


class Provider(Singleton):
    """The service at which members can sign in, such as Keycloak, Authentik or Google."""

    is_enabled = models.BooleanField(_("turned on"), default=False)
    name = models.CharField(
        _("name"),
        max_length=40,
        blank=True,
        help_text=_("The button says “Sign in with” and this name."),
    )
    issuer = models.URLField(
        _("issuer"),
        max_length=300,
        blank=True,
        help_text=_("Such as https://accounts.google.com or https://id.example.org/realms/club."),
    )
    client_id = models.CharField(_("client ID"), max_length=300, blank=True)
    client_secret = models.CharField(_("client secret"), max_length=500, blank=True)
    needs_no_invitation = models.BooleanField(
        _("join without an invitation"),
        default=False,
        help_text=_(
            "Whoever can sign in there may join a private site. "
            "With Google that is anyone at all, unless you name domains below."
        ),
    )
    domains = models.CharField(
        _("only for these domains"),
        max_length=500,
        blank=True,
        help_text=_(
            "Such as example.org. Anyone whose verified address ends otherwise needs an invitation."
        ),
    )
    is_only_way_in = models.BooleanField(
        _("the only way in"),
        default=False,
        help_text=_(
            "Nobody can register or log in with a password, except superusers, who can use the "
            "admin’s own login page. An open site still has guests."
        ),
    )

    class Meta:
        verbose_name = _("single sign-on")
        verbose_name_plural = _("single sign-on")

    @property
    def replaces_passwords(self) -> bool:
        return self.is_enabled and self.is_only_way_in

    def vouches_for(self, verified_email: str) -> bool:
        """Whether a newcomer who has signed in here can do without an invitation."""
        domains = [word.lstrip("@") for word in self.domains.lower().replace(",", " ").split()]
        in_domain = verified_email.lower().rpartition("@")[2] in domains
        return self.needs_no_invitation and (in_domain or not domains)


class Link(models.Model):
    """Says which account at a provider is a member's. An email address never does."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    issuer = models.CharField(max_length=300)
    subject = models.CharField(max_length=255)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_link")]

    def __str__(self) -> str:
        return f"Link of user {self.user_id}"
