"""Creates a guest with a generated name, so that a visitor can play with one press."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refusal
from accounts.sanctions import Banned
from accounts.signup import registration
from frontend.middleware.bans import BannedBrowser

MAX_DIGITS = 6


def sign_up_unnamed(request: HttpRequest) -> User:
    """Log the visitor in as a new guest. Each clash with a taken name lengthens the number."""
    digits = 2
    while True:
        name = f"{_two_words()} {secrets.randbelow(10**digits)}"
        try:
            user = registration.create_guest(request, name)
        except Banned as refusal:
            raise BannedBrowser(refusal.message) from None
        except ValidationError:
            if digits == MAX_DIGITS:
                raise
            digits += 1
        else:
            registration.log_in(request, user)
            return user


@contextmanager
def no_guest_if_refused(request: HttpRequest) -> Iterator[None]:
    """If the block ends in a refusal, delete the guest that it created and log the visitor out."""
    was_visitor = not request.user.is_authenticated
    try:
        yield
    except Refusal:
        if was_visitor and isinstance(guest := request.user, User):
            auth.logout(request)
            guest.delete()
        raise


def _two_words() -> str:
    # Translators: Any of these words must fit any of the animals.
    moods = _("Bold Brisk Calm Dapper Jolly Keen Lucky Merry Plucky Sly").split()
    animals = _("Badger Finch Fox Hare Heron Lynx Mole Otter Owl Wren").split()
    words = {"mood": secrets.choice(moods), "animal": secrets.choice(animals)}
    # Translators: A guest's name, before its number.
    return _("%(mood)s %(animal)s") % words
