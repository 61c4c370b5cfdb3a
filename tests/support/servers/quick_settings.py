"""The real settings, without two costs that most browser tests would pay for nothing."""

from django.conf import global_settings

from config.settings import *  # noqa: F403

# A page's hundred files are otherwise revalidated on every visit.
SERVESTATIC_MAX_AGE = 3600
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    *global_settings.PASSWORD_HASHERS,
]
