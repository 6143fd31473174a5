import socket
import ssl
import threading
import time
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils.http import http_date

from players.delivery import Gone, SendError
from players.delivery.transports import http
from tests.support.receivers import web_receiver


def post(url, **options):
    http.post(url, body=b"{}", headers={}, **options)


@pytest.fixture
def receiver(settings):
    settings.UNO13_LOOPBACK_RECEIVERS = True
    with web_receiver() as receiver:
        yield receiver


@pytest.fixture
def tls_receiver(settings, tmp_path):
    """Serves a certificate for 127.0.0.1 that nobody trusts unless told to."""
    settings.UNO13_LOOPBACK_RECEIVERS = True
    key, name, now = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=test"),
        datetime.now(UTC),
    )
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(hours=1), now + timedelta(hours=1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, tmp_path / "receiver.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    with web_receiver(tls=context) as receiver:
        receiver.certificate = str(path)
        yield receiver


@pytest.fixture
def no_network(monkeypatch):
    """Names resolve to what the test says, and connections are only noted, never opened."""

    class Network:
        address = None
        connections = []

    def resolve(host, port, *args, **kwargs):
        family = socket.AF_INET6 if ":" in Network.address else socket.AF_INET
        return [(family, socket.SOCK_STREAM, 6, "", (Network.address, port))]

    def connect(address, *args, **kwargs):
        Network.connections.append(address)
        raise ConnectionRefusedError

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(socket, "socket", None)
    monkeypatch.setattr("urllib3.util.connection.create_connection", connect)
    return Network


@pytest.mark.parametrize(
    "address", ["127.0.0.1", "0.0.0.0", "10.1.2.3", "192.168.7.7", "100.64.7.7", "::1", "fe80::7", "::ffff:10.1.2.3"]
)
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_name_that_resolves_to_a_private_address_is_never_connected_to(no_network, scheme, address):
    no_network.address = address

    with pytest.raises(SendError, match="not a public one"):
        post(f"{scheme}://hooks.example/")

    assert no_network.connections == []


def test_the_connection_goes_to_the_address_that_was_checked_and_through_no_proxy(no_network, settings, monkeypatch):
    settings.UNO13_LOOPBACK_RECEIVERS = True
    monkeypatch.setenv("https_proxy", "http://proxy.example:3128")
    no_network.address = "127.0.0.7"

    with pytest.raises(SendError, match="could not be reached"):
        post("https://hooks.example/")

    assert no_network.connections == [("127.0.0.7", 443)]


def test_allowing_loopback_allows_no_other_private_address(no_network, settings):
    settings.UNO13_LOOPBACK_RECEIVERS = True
    no_network.address = "10.1.2.3"

    assert http.is_plainly_private("http://10.1.2.3/")
    with pytest.raises(SendError, match="not a public one"):
        post("http://hooks.example/")


def test_the_operators_own_address_may_be_private(receiver, settings):
    settings.UNO13_LOOPBACK_RECEIVERS = False

    post(receiver.url, trusted=True)

    assert len(receiver.calls) == 1


@pytest.mark.parametrize(("status", "error"), [(410, Gone), (404, SendError), (500, SendError)])
def test_a_refusal_is_reported_by_its_status(receiver, status, error):
    receiver.status = status

    with pytest.raises(SendError, match=str(status)) as raised:
        post(receiver.url)

    assert raised.type is error


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("120", 120), ("date", 120), ("soon", None), ("-5", None), ("Mon, 1 Jan 99999 0:0:0 GMT", None)],
)
def test_retry_after_is_read_as_seconds_or_a_date(receiver, header, seconds):
    def answer(handler):
        handler.send_response(429)
        handler.send_header("Retry-After", http_date(time.time() + 120) if header == "date" else header)
        handler.end_headers()

    receiver.answer = answer
    with pytest.raises(SendError) as raised:
        post(receiver.url)

    pause = raised.value.retry_after
    assert pause is None if seconds is None else seconds - 30 < pause.total_seconds() <= seconds


def endless_body(status):
    def answer(handler):
        handler.send_response(status)
        handler.send_header("Location", "/elsewhere")
        handler.end_headers()
        for _ in range(1000):
            handler.wfile.write(b"x" * 65536)
        handler.server.all_was_read = True

    return answer


def test_a_huge_reply_is_not_read(receiver):
    receiver.answer, receiver.all_was_read = endless_body(200), False

    post(receiver.url)

    assert receiver.finished.wait(10)
    assert not receiver.all_was_read


def test_a_redirect_is_neither_followed_nor_read(receiver):
    receiver.answer, receiver.all_was_read = endless_body(307), False

    with pytest.raises(SendError, match="redirects are not followed"):
        post(receiver.url)

    assert receiver.finished.wait(10)
    assert ([call.path for call in receiver.calls], receiver.all_was_read) == (["/"], False)


@pytest.mark.parametrize("kind", ["receiver", "tls_receiver"])
def test_a_reply_that_drips_in_is_cut_off(request, monkeypatch, kind):
    def drip(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
        for _ in range(3000):
            handler.wfile.write(b"x")
            threading.Event().wait(0.01)

    receiver = request.getfixturevalue(kind)
    receiver.answer = drip
    monkeypatch.setattr(http, "TOTAL_SECONDS", 1)
    if kind == "tls_receiver":
        monkeypatch.setattr("requests.adapters.DEFAULT_CA_BUNDLE_PATH", receiver.certificate)

    with pytest.raises(SendError, match="did not answer within"):
        post(receiver.url)

    assert receiver.finished.wait(10)


def test_an_untrusted_certificate_gets_no_notice(tls_receiver):
    with pytest.raises(SendError, match="TLS"):
        post(tls_receiver.url)

    assert tls_receiver.calls == []
