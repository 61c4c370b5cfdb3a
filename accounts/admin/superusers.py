"""What only a superuser may do in the admin."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from accounts.models import User


def is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_superuser


class SuperuserOnly(admin.ModelAdmin[Any]):
    """For settings with which other staff could take over an account, whatever their rights."""

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_superuser(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_view_permission(request)
