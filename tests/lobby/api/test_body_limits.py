import json

import pytest

from tests.support.records import nested


@pytest.mark.parametrize("charset", ["utf-8", "utf-16"])
@pytest.mark.parametrize(("extra", "limit"), [(nested(64), "64 deep"), ([0] * 10_000, "10,000")])
def test_a_body_past_a_limit_is_refused_in_any_charset(db, client, charset, extra, limit):
    def post(extra):
        body = json.dumps({"name": "Anna", "extra": extra}).encode(charset)
        return client.generic(
            "POST", "/api/v1/guests/", body, f"application/json;charset={charset}"
        )

    refused = post(extra)
    assert (refused.status_code, refused.json()["code"]) == (400, "parse_error")
    assert limit in refused.json()["message"]
    assert post(nested(63)).status_code == 201


@pytest.mark.parametrize("charset", ["punycode", "bz2"])
def test_a_charset_that_is_slow_or_no_text_is_refused(db, client, charset):
    reply = client.generic("POST", "/api/v1/guests/", b"{}-", f"application/json;charset={charset}")
    assert reply.status_code == 400
    assert "UTF-8" in reply.json()["message"]
