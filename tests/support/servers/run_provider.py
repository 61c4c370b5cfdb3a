"""Runs oidc-provider-mock.

Its last release for Python 3.11 was written for an older Authlib. This gives it back the few hooks
that Authlib has dropped since, in the provider's own process only.
"""

from operator import attrgetter

from authlib.oauth2.rfc6749 import OAuth2Request
from authlib.oidc.core import OpenIDCode
from joserfc.jwk import RSAKey
from oidc_provider_mock.__main__ import run


def signing_key(grant, client):
    key = grant.get_jwt_config(grant)["key"]
    return RSAKey.import_key(key)


if __name__ == "__main__":
    OAuth2Request.data = property(attrgetter("payload.data"))
    OAuth2Request.redirect_uri = property(attrgetter("payload.redirect_uri"))
    OpenIDCode.resolve_client_private_key = signing_key
    OpenIDCode.get_client_claims = lambda grant, client: {"iss": grant.get_jwt_config(grant)["iss"]}
    run()
