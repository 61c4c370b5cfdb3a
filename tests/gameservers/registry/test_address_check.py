import socket
import ssl
import time
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from accounts.refusal import Refusal
from gameservers.registry import address_check, addresses, announcements, outbound


def found(*ips):
    return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (ip, 80)) for ip in ips]


@pytest.fixture
def dialled(monkeypatch):
    """Notes where the lobby would have connected, and connects nowhere."""
    places = []

    def refuse(place, timeout):
        places.append(place[0])
        raise ConnectionRefusedError

    monkeypatch.setattr(socket, "create_connection", refuse)
    return places


def test_a_name_is_refused_if_any_of_its_addresses_is_internal(monkeypatch, dialled):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found("8.8.8.8", "10.0.0.5"))
    with pytest.raises(Refusal, match="private address"):
        address_check.verify(addresses.parse("http://games.test"), "key", "")
    assert dialled == []


def test_the_lobby_connects_to_the_addresses_that_it_checked(monkeypatch, dialled):
    answers = iter([found("8.8.8.8", "8.8.4.4"), found("10.0.0.5")])
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: next(answers))
    with pytest.raises(Refusal, match="could not connect"):
        address_check.verify(addresses.parse("http://games.test"), "key", "")
    assert dialled == ["8.8.8.8", "8.8.4.4"]


def test_the_proof_is_asked_for_by_name_under_the_path_and_past_no_proxy(
    make_outsider, monkeypatch
):
    server, proxy = make_outsider(registered=False), make_outsider(registered=False)
    monkeypatch.setenv("http_proxy", proxy.url)
    host = f"localhost:{server.http.server_port}"

    assert server.register(url=f"http://{host}/games/").status_code == 201
    [(asked_host, path)] = server.asked
    assert asked_host == host
    assert path.startswith("/games/.well-known/parlour-server?nonce=")
    assert proxy.asked == []


def test_a_redirect_is_not_followed(make_outsider):
    server, target = make_outsider(registered=False), make_outsider(registered=False)
    server.answer = lambda request: request.reply(302, Location=target.url + request.path)

    assert "redirect" in server.register().json()["message"]
    assert target.asked == []


def drip(request):
    request.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
    for _ in range(100):
        request.wfile.write(b"x")
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (lambda request: request.reply(500, b"SECRET"), "did not give a proof"),
        (lambda request: request.reply(200, b'{"SECRET": 1}'), "did not give a proof"),
        (lambda request: request.reply(200, b'{"proof": "SECRET"}'), "proof is wrong"),
        (lambda request: request.reply(200, b"SECRET" * 100_000), "too large"),
        (lambda request: request.wfile.write(b"SECRET\r\n"), "did not answer in HTTP"),
    ],
)
def test_a_failure_is_explained_to_the_owner_without_repeating_the_reply(
    make_outsider, listed, answer, said
):
    server = make_outsider(registered=False)
    server.answer = answer

    reply = server.register()
    assert reply.status_code == 400
    assert said in reply.json()["message"]
    assert "SECRET" not in reply.text
    assert server.row.last_error == reply.json()["message"]
    assert listed() == []

    del server.answer
    assert server.register().status_code == 201
    assert server.row.last_error == ""


def test_a_reply_cannot_be_drawn_out(outsider, monkeypatch):
    monkeypatch.setattr(address_check, "PROOF_TIMEOUT_SECONDS", 0.5)
    # On a busy machine, the time could run out in the resolver's thread instead.
    monkeypatch.setattr(address_check, "_resolve", lambda *_: ["127.0.0.1"])
    outsider.answer = drip
    assert "did not answer within" in outsider.register().json()["message"]


def test_an_https_lobby_refuses_a_plain_server_and_says_why(outsider, settings):
    settings.PARLOUR_PUBLIC_URL = "https://games.example.org"
    for reply in (outsider.register(), outsider.beat()):
        assert reply.json()["code"] == "https_required"
        assert "HTTPS" in reply.json()["message"]


def write_certificate(path, host):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string(f"CN={host}")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    secret = key.private_bytes(pem, form, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)


def test_an_https_server_needs_a_trusted_certificate_for_its_name(outsider, tmp_path, monkeypatch):
    write_certificate(pem := tmp_path / "server.pem", "localhost")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    outsider.http.socket = tls.wrap_socket(outsider.http.socket, server_side=True)
    by_name, by_ip = (
        f"https://{host}:{outsider.http.server_port}" for host in ("localhost", "127.0.0.1")
    )

    assert "certificate" in outsider.register(url=by_name).json()["message"]
    monkeypatch.setattr(outbound, "_tls", lambda: ssl.create_default_context(cafile=pem))
    assert "certificate" in outsider.register(url=by_ip).json()["message"]
    assert outsider.register(url=by_name).status_code == 200


def test_address_checks_are_throttled(outsider, monkeypatch):
    monkeypatch.setattr(announcements, "MAX_CHECKS_PER_MINUTE", 2)
    assert [outsider.register().status_code for _ in range(2)] == [200, 429]
    assert len(outsider.asked) == 2
