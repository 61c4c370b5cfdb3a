"""A name for a visitor who wants to play before typing one."""

import secrets

from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts import signup
from accounts.models import User

MOODS = ("Bold", "Brisk", "Calm", "Dapper", "Jolly", "Keen", "Lucky", "Merry", "Plucky", "Sly")
ANIMALS = ("Badger", "Finch", "Fox", "Hare", "Heron", "Lynx", "Mole", "Otter", "Owl", "Wren")
MOST_DIGITS = 6


def sign_up_unnamed(request: HttpRequest) -> User:
    """Log the visitor in as a new guest. Each clash with a taken name lengthens the number."""
    digits = 2
    while True:
        number = secrets.randbelow(10**digits)
        name = f"{secrets.choice(MOODS)} {secrets.choice(ANIMALS)} {number}"
        try:
            user = signup.create_guest(request, name)
        except ValidationError:
            if digits == MOST_DIGITS:
                raise
            digits += 1
        else:
            signup.log_in(request, user)
            return user
