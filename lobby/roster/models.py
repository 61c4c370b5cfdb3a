from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class MemberImport(models.Model):
    """A list that was uploaded in the admin: first its preview, and then its result."""

    KEPT = timedelta(days=1)

    file_name = models.CharField(max_length=255)
    created_at = models.DateTimeField(default=timezone.now)
    imported_at = models.DateTimeField(null=True)
    # Sentences about how the file was read.
    notes = models.JSONField(default=list)
    # The fields of each `Person`. The import leaves only those who were refused, with the cause.
    people = models.JSONField(default=list)
    # Names that were proposed or typed in the preview, by the person's position in `people`.
    chosen_names = models.JSONField(default=dict)

    class Meta:
        verbose_name = _("import of members")
        verbose_name_plural = _("import members")
        # Importing takes the right to add users.
        default_permissions = ()

    def __str__(self) -> str:
        return self.file_name


class ImportedMember(models.Model):
    """How the list described someone, so that it finds them after they change name or address."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="imported"
    )
    listed_name = models.TextField()
    listed_email = models.EmailField(blank=True)
    # `Person.fingerprint`. It is unique, so two imports at once cannot both add the same person.
    fingerprint = models.CharField(max_length=64, unique=True)
    upload = models.ForeignKey(MemberImport, models.SET_NULL, null=True, related_name="members")
    # Set from when a welcome mail is asked for until a job is made for it.
    mail_due = models.BooleanField(default=False, db_index=True)
    mailed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.listed_name
