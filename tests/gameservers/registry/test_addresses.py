import pytest

from accounts.refusal import Refusal
from gameservers.registry import addresses


def allowed(address, caller=""):
    try:
        addresses.require_allowed(address, caller)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize(
    ("given", "stored"),
    [
        ("HTTP://Games.Example.org:80/", "http://games.example.org"),
        ("https://example.org:8443/my/Games//", "https://example.org:8443/my/Games"),
    ],
)
def test_a_url_is_stored_in_one_spelling(given, stored):
    assert addresses.parse(given).url == stored


@pytest.mark.parametrize(
    "url",
    [
        *("", "example.org", "ftp://example.org", "http://me@example.org", "http://*.example.org"),
        *("http://a.org/?q", "http://a.org/#f", "http://a.org/../b", "http://a.org/%2e"),
        *("http://a.org; script-src *", "http://a.org/a,b", "http://a.org\n", "http://\u212a.org"),
        *("http://2130706433", "http://0x7f.1", "http://0177.0.0.1", "http://127.1"),
        *("http://a.org:0", "http://a.org:65536", "http://[fe80::1%25eth0]", "http://[1.2.3.4]"),
        "http://a.org/" + "a" * 200,
    ],
)
def test_a_url_that_could_be_read_two_ways_is_refused(url):
    with pytest.raises(Refusal):
        addresses.parse(url)


@pytest.mark.parametrize(
    "address",
    [
        *("169.254.169.254", "::ffff:169.254.169.254", "fe80::1", "fe80::1%eth0", "fec0::1"),
        *("0.0.0.0", "::", "224.0.0.1", "ff02::1", "255.255.255.255"),
        *("64:ff9b::a9fe:a9fe", "64:ff9b::7f00:1", "64:ff9b::a00:1", "64:ff9b:1::1"),
        *("::7f00:1", "::ffff:0:7f00:1", "2002:7f00:1::", "2001::1"),
        *("100.100.100.200", "168.63.129.16", "fd00:ec2::254"),
    ],
)
def test_some_addresses_are_never_allowed(settings, address):
    settings.PARLOUR_SERVER_PRIVATE_ADDRESSES = True
    assert not allowed(address, caller=address)


@pytest.mark.parametrize(
    "address", ["8.8.8.8", "::ffff:8.8.8.8", "64:ff9b::808:808", "2606:4700::"]
)
def test_a_public_address_is_allowed(address):
    assert allowed(address)


@pytest.mark.parametrize("address", ["127.0.0.1", "127.9.9.9", "::1", "::ffff:127.0.0.1"])
def test_loopback_is_only_for_a_lobby_that_nobody_else_can_reach(settings, address):
    settings.PARLOUR_SERVER_PRIVATE_ADDRESSES = True
    assert allowed(address)
    settings.PARLOUR_HOST = "0.0.0.0"
    assert not allowed(address, caller=address)
    settings.PARLOUR_HOST, settings.PARLOUR_PUBLIC_URL = "127.0.0.1", "http://games.example.org"
    assert not allowed(address, caller=address)


@pytest.mark.parametrize("address", ["10.0.0.5", "::ffff:192.168.1.5", "100.64.0.5", "fd12::5"])
def test_a_private_address_must_be_the_callers_own_unless_a_setting_allows_all(settings, address):
    assert allowed(address, caller=address.removeprefix("::ffff:"))
    assert not allowed(address, caller="10.0.0.6")
    settings.PARLOUR_SERVER_PRIVATE_ADDRESSES = True
    assert allowed(address, caller="10.0.0.6")


@pytest.mark.parametrize("url", ["http://[2606:4700::1]:8091", "http://my_box.example.org"])
def test_a_host_that_no_content_policy_can_name_is_refused_with_the_reason(url):
    with pytest.raises(Refusal, match="browsers could not connect"):
        addresses.parse(url)


def test_a_proxys_address_is_not_the_callers_own(rf):
    assert addresses.caller_of(rf.get("/", REMOTE_ADDR="10.0.0.5")) == "10.0.0.5"
    proxied = rf.get("/", REMOTE_ADDR="10.0.0.5", HTTP_X_FORWARDED_FOR="10.0.0.9")
    assert addresses.caller_of(proxied) == ""
