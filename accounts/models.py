import secrets
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import is_password_usable
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import bearer, names, quick_queries
from accounts.names import lookalikes
from accounts.signals import password_replaced, user_renamed

LAST_SEEN_PRECISION = timedelta(minutes=5)
# The `last_seen` of an account that nobody has used, so that it does not show as online.
NEVER_SEEN = datetime(2000, 1, 1, tzinfo=UTC)


def name_taken() -> ValidationError:
    message = gettext("That name, or one that looks just like it, is taken. Try another.")
    return ValidationError({"name": ValidationError(message, code="taken")})


def name_keys(name: str) -> dict[str, str]:
    return {
        "spelling_key": lookalikes.spelling_key(name),
        "shape_key": lookalikes.shape_key(name),
        "reading_key": lookalikes.reading_key(name),
    }


def name_columns(name: str) -> dict[str, str]:
    """Return every column that is derived from a name."""
    return {**name_keys(name), "sort_key": names.sort_key(name)}


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        name = names.tidy(username or "")
        try:
            names.validate_name(name)
        except ValidationError:
            # Databases raise on a NUL or a lone surrogate instead of finding nothing.
            raise self.model.DoesNotExist from None
        return self.get(spelling_key=lookalikes.spelling_key(name))

    def clashing_with(self, name: str) -> models.QuerySet["User"]:
        any_key = models.Q()
        for field, key in name_keys(name).items():
            any_key |= models.Q(**{field: key})
        return self.filter(any_key)

    def create_user(self, name: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(name=names.tidy(name), **fields)
        user.set_password(password)
        user.full_clean()
        user.save(using=self._db)
        return user

    def create_guest(self, name: str) -> "User":
        return self.create_user(name, is_guest=True)

    def create_superuser(self, name: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(name, password, **fields | {"is_staff": True, "is_superuser": True})


class User(AbstractBaseUser, PermissionsMixin):
    """A member, or a guest: someone who has a name but has not registered."""

    name = models.CharField(
        _("name"), max_length=names.MAX_LENGTH, unique=True, validators=[names.validate_name]
    )
    # These keys are computed in Python, because SQLite folds the case of ASCII letters only.
    spelling_key = models.TextField(unique=True, editable=False)
    shape_key = models.TextField(unique=True, editable=False)
    reading_key = models.TextField(unique=True, editable=False)
    sort_key = models.TextField(db_index=True, editable=False, db_default="")
    email = models.EmailField(_("email address"), blank=True)
    # The address at which a link was last followed. Changing `email` thus undoes its verification.
    verified_email = models.EmailField(blank=True, default="", db_default="", editable=False)
    is_guest = models.BooleanField(_("guest"), default=False)
    is_bot = models.BooleanField(
        _("bot"), default=False, help_text=_("A program plays for this account.")
    )
    is_active = models.BooleanField(
        _("active"), default=True, help_text=_("An inactive user cannot log in or use a token.")
    )
    is_staff = models.BooleanField(
        _("staff"), default=False, help_text=_("Staff can log in to the admin.")
    )
    hides_online = models.BooleanField(_("hides being online"), default=False, db_default=False)
    # Raising this ends every login, as a new password does.
    login_generation = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now, editable=False)
    last_seen = models.DateTimeField(
        _("last seen"), default=timezone.now, editable=False, db_index=True
    )

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "name"
    EMAIL_FIELD = "email"

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        fields = options.get("update_fields")
        saves_name = fields is None or "name" in fields
        saves_password = fields is None or "password" in fields
        if saves_name:
            keys = name_columns(self.name)
            for field, key in keys.items():
                setattr(self, field, key)
            if fields is not None:
                options["update_fields"] = {*fields, *keys}
        # Django keeps the raw password here from set_password() to save(), but not for a rehash.
        new_password = getattr(self, "_password", None) is not None
        with transaction.atomic():
            stored = self.pk and User.objects.filter(pk=self.pk).values("name", "password").first()
            if new_password:
                self.is_guest = False
            # A guest who sets a first password keeps their logins and tokens, since they may be in
            # a game.
            had_password = stored and is_password_usable(stored["password"])
            if had_password and saves_password and (new_password or not self.has_usable_password()):
                password_replaced.send(sender=User, user=self)
            super().save(**options)
            if self.is_superuser:
                # Otherwise an old link would work again if this admin were removed.
                AdminInvitation.objects.all().delete()
            if stored and saves_name and stored["name"] != self.name:
                user_renamed.send(sender=User, user=self)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        # Django's own choice, NFKC, would respell Thai names.
        return names.tidy(username) if isinstance(username, str) else username

    def get_session_auth_hash(self) -> str:
        """Logins store this, so it stays Django's own until the generation is first raised."""
        own = super().get_session_auth_hash()
        return f"{own} {self.login_generation}" if self.login_generation else own

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        """The keys cover `name`, and a clash in any of them is reported as the name's."""
        if "name" in (exclude or ()):
            return
        if User.objects.clashing_with(self.name).exclude(pk=self.pk).exists():
            raise name_taken()

    @property
    def is_email_verified(self) -> bool:
        return self.email != "" and self.email == self.verified_email

    @property
    def is_deleted(self) -> bool:
        """Only what is left of a deleted account has a bracket in its name."""
        return self.name.startswith("[")

    def may_manage(self, other: "User | None") -> bool:
        """Acting on another member of staff would be a way to gain or take away their rights."""
        return other is None or self.is_superuser or not (other.is_staff or other.is_superuser)

    def mark_seen(self) -> None:
        """Move `last_seen`, rarely enough that most requests write nothing."""
        now = timezone.now()
        if now - self.last_seen >= LAST_SEEN_PRECISION:
            self.last_seen = now
            User.objects.filter(pk=self.pk).update(last_seen=now)


class TokenManager(models.Manager["Token"]):
    def issue(self, user: User, label: str = "") -> str:
        """Make a token and return its secret, which cannot be recovered later."""
        secret = f"parlour_{secrets.token_urlsafe(32)}"
        self.create(user=user, digest=bearer.digest(secret), label=label)
        return secret

    def find(self, secret: str) -> "Token | None":
        """Return the token with this secret, if there is one, and mark it as used."""
        for token in quick_queries.select(Token, "digest = %s", bearer.digest(secret)):
            for user in quick_queries.select(User, "id = %s", token.user_id):
                token.user = user
                token.mark_used()
                return token
        return None


class Token(models.Model):
    """A credential for the REST API."""

    MAX_LABEL_LENGTH = 60

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(_("created"), default=timezone.now, editable=False)
    label = models.CharField(_("label"), max_length=MAX_LABEL_LENGTH, blank=True)
    last_used = models.DateTimeField(_("last used"), null=True, editable=False)

    objects: ClassVar[TokenManager] = TokenManager()

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")
        permissions = [("issue_reset_link", "Can issue a password reset link")]

    def __str__(self) -> str:
        return self.digest[:8]

    def mark_used(self) -> None:
        """Move `last_used`, rarely enough that most requests write nothing."""
        now = timezone.now()
        if self.last_used is None or now - self.last_used >= LAST_SEEN_PRECISION:
            self.last_used = now
            Token.objects.filter(pk=self.pk).update(last_used=now)


class Counter(models.Model):
    """How often something has happened in the current window of a rate limit."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.key[:8]}: {self.count}"


class AdminInvitation(models.Model):
    """The one row behind the link that creates the first admin. Deleting it uses the link up."""

    nonce = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "Invitation for the first admin"
