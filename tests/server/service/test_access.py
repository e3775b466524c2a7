import ssl
from base64 import b64encode
from datetime import UTC, datetime, timedelta

import grpc
import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from grpc_health.v1 import health_pb2, health_pb2_grpc

import manille
from manille_service import Client, ServiceError
from manille_service.cli.commands.serve import serve
from tests.examples import DEAL
from tests.processes import HTTP, RPC, answer, fetch, refusal, run

QUICK = manille.Position.parse(DEAL, trump="H")
TOKEN = "correct horse"


@pytest.fixture
def tls(tmp_path):
    """The server's options. The authority's certificate and the token lie beside its own."""
    authority = trustme.CA()
    issued = authority.issue_cert("localhost", "127.0.0.1")
    authority.cert_pem.write_to_path(tmp_path / "ca")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "cert")
    issued.private_key_pem.write_to_path(tmp_path / "key")
    (tmp_path / "token").write_text(TOKEN + "\n")
    return "--cert-file", tmp_path / "cert", "--key-file", tmp_path / "key"


def test_tls_and_a_token_from_files(start_server, tls, tmp_path):
    token = ("--token-file", tmp_path / "token")
    server = start_server(*tls, *token)
    words = ("solve", DEAL, "--trump", "H", "--server", f"localhost:{server.port}")
    assert answer(*words, "--ca-file", tmp_path / "ca", *token)["best"] == "HT"
    assert (
        answer(*words, "--ca-file", tmp_path / "ca", env={"MANILLE_TOKEN": TOKEN})["best"] == "HT"
    )
    assert "UNAUTHENTICATED" in run(*words, "--ca-file", tmp_path / "ca", status=3)[1]
    assert "out of reach" in run(*words, *token, status=3)[1]
    assert "out of reach" in run(*words, "--tls", *token, status=3)[1]
    assert TOKEN not in server.log


@pytest.mark.parametrize("token", [None, "wrong", TOKEN[:-1], TOKEN + "s"])
def test_the_token_guards_calls_and_streams_but_not_health(start_server, token):
    server = start_server(env={"MANILLE_TOKEN": TOKEN})
    with Client(server.address, token=token) as client:
        with pytest.raises(ServiceError, match="UNAUTHENTICATED"):
            client.solve(QUICK)
        with pytest.raises(ServiceError, match="UNAUTHENTICATED"):
            list(client.solve_batch([QUICK]))
    with Client(server.address, token=TOKEN) as client:
        assert dict(client.solve_batch([QUICK])) == {0: client.solve(QUICK)}
    with grpc.insecure_channel(server.address) as channel:
        health = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
    assert health.status == health.SERVING


def test_the_default_address_is_loopback():
    (address,) = (option for option in serve.params if option.name == "address")
    assert address.default == "127.0.0.1:50051"


def test_any_other_address_needs_both_tls_and_a_token(start_server, tls, tmp_path):
    anywhere, token = ("--address", "0.0.0.0:0"), ("--token-file", tmp_path / "token")
    for half in ((), tls, token):
        assert "--insecure" in refusal("serve", *anywhere, *half)
    assert start_server(*anywhere, *tls, *token).address.startswith("0.0.0.0:")
    assert start_server(*anywhere, *token, "--insecure").address.startswith("0.0.0.0:")


def test_bad_credentials_stop_the_start(tls, tmp_path):
    words = ("serve", "--address", "127.0.0.1:0")
    assert "needs both" in refusal(*words, *tls[:2])
    assert "PEM certificate" in refusal(*words, *tls[:3], tmp_path / "ca")
    assert "not empty" in refusal(*words, env={"MANILLE_TOKEN": " "})
    assert "cannot open" in refusal(*words, "--token-file", tmp_path / "none")


KEYS = {
    "ed25519": (ed25519.Ed25519PrivateKey.generate, False),
    "p-521": (lambda: ec.generate_private_key(ec.SECP521R1()), False),
    "p-384": (lambda: ec.generate_private_key(ec.SECP384R1()), True),
    "rsa": (lambda: rsa.generate_private_key(65537, 2048), True),
}


@pytest.mark.parametrize("kind", KEYS)
def test_a_key_is_either_refused_at_the_start_or_usable(start_server, tmp_path, kind):
    make, is_usable = KEYS[kind]
    key, now = make(), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1)
    )
    certificate = builder.sign(key, None if kind == "ed25519" else hashes.SHA256())
    (tmp_path / "cert").write_bytes(certificate.public_bytes(Encoding.PEM))
    (tmp_path / "key").write_bytes(
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )
    words = ("--cert-file", tmp_path / "cert", "--key-file", tmp_path / "key")
    if is_usable:
        with Client(f"localhost:{start_server(*words).port}", ca_file=tmp_path / "cert") as client:
            assert client.solve(QUICK).points == (33, 27)
    else:
        assert "RSA, P-256 or P-384" in refusal("serve", "--address", "127.0.0.1:0", *words)


def test_http_has_the_same_tls_and_token(start_server, tls, tmp_path):
    server = start_server(*tls, *HTTP, env={"MANILLE_TOKEN": TOKEN})
    trust = ssl.create_default_context(cafile=tmp_path / "ca")

    def status(path, authorization, body=None):
        return fetch(server, path, body, {"Authorization": authorization}, trust).status

    password = "Basic " + b64encode(f"any:{TOKEN}".encode()).decode()
    wrong = "Basic " + b64encode(f"{TOKEN}:x".encode()).decode()
    headers = ("", "Bearer x", "Basic ???", wrong, password, f"Bearer {TOKEN}")
    assert [status(f"{RPC}ListVariants", each, {}) for each in headers] == [401] * 5 + [200]
    assert [status("/", each) for each in headers] == [401] * 4 + [200] * 2
    assert fetch(server, "/", context=trust).headers["WWW-Authenticate"].startswith("Basic")
    assert (
        server.metric("manille_calls_total", method="ListVariants", status="UNAUTHENTICATED") == 5
    )
    assert "--insecure" in refusal("serve", "--address", "127.0.0.1:0", "--http", "0.0.0.0:0")


def test_a_token_leaves_this_machine_only_over_tls_or_when_told_to(server, tmp_path):
    """A client connects at its first call, and none is made here."""
    far = "solver.invalid:50051"
    for address in (far, f"{server.address},{far}"):
        with pytest.raises(manille.OptionError, match=f"{far} in the clear"):
            Client(address, token=TOKEN)
    for way in ({"tls": True}, {"insecure": True}):
        Client(far, token=TOKEN, **way).close()
    (tmp_path / "token").write_text(TOKEN)
    assert "--insecure" in refusal("rules", "--server", far, "--token-file", tmp_path / "token")
    assert "--insecure" in refusal("rules", "--server", far, env={"MANILLE_TOKEN": TOKEN})
    assert answer("rules", "--server", server.address, "--insecure") == answer("rules")
