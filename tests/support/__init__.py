"""Real servers, browsers and clients for the tests to drive."""

import shutil

import pytest


def require_program(*names, install):
    """The path of the first of these programs that is installed. Without one, the test skips."""
    for name in names:
        if path := shutil.which(name):
            return path
    pytest.skip(f"{names[0]} is not installed. To install it: {install}")
