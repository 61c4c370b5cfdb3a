"""The settings that a site and the workbench have in common. Importing them touches nothing."""

from csp.constants import NONE, SELF

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "connect-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    },
}

LANGUAGES = [("en", "English"), ("ru", "Russian"), ("zh-hans", "Simplified Chinese")]
