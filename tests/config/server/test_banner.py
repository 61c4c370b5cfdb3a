from pathlib import Path

import pytest

from config.server.address import lan_url, likeliest_lan_address
from config.server.banner import banner

LOOPBACK, DOCKER, VPN = ("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wg0", "10.8.0.2")
WIFI, UNPLUGGED = ("wlan0", "192.168.1.20"), ("eth0", "169.254.3.4")


def greeting(host, lan=""):
    return banner(
        host=host,
        port=8090,
        lan_url=lan,
        public_url="",
        data_dir=Path("data"),
        env_file=None,
        admin_path="/setup/abc/",
    )


@pytest.mark.parametrize(
    ("adapters", "chosen"),
    [
        ([LOOPBACK, DOCKER, VPN, UNPLUGGED, WIFI], WIFI[1]),
        ([LOOPBACK, DOCKER, VPN], VPN[1]),
        ([LOOPBACK], None),
    ],
)
def test_friends_are_given_the_address_of_the_real_network(adapters, chosen):
    assert likeliest_lan_address(adapters) == chosen


def test_listening_everywhere_prints_an_address_for_here_and_one_for_friends():
    text = greeting("0.0.0.0", "http://192.168.1.20:8090")
    assert "running at http://127.0.0.1:8090\n" in text
    assert "http://192.168.1.20:8090\n" in text
    assert "http://127.0.0.1:8090/setup/abc/\n" in text
    assert "0.0.0.0" not in text


def test_listening_on_loopback_says_how_to_let_friends_in():
    assert lan_url("127.0.0.1", 8090) == ""
    assert "--host 0.0.0.0" in greeting("127.0.0.1")


def test_an_ipv6_address_is_printed_as_a_url():
    assert "running at http://[::1]:8090\n" in greeting("::1")
