"""How a service is to run, and the checks before it starts."""

import errno
import re
import socket
import ssl
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from manille import OptionError

from .addresses import Address

_REQUEST_SECONDS = 30
# As a certificate names them: RSA, P-256 and P-384. gRPC's clients accept no other key.
_USABLE_KEYS = ("06092a864886f70d010101", "06082a8648ce3d030107", "06052b81040022")


@dataclass(frozen=True, kw_only=True)
class Settings:
    address: Address | None  # of gRPC
    workers: int  # in each lane of each process
    processes: int = 1
    shares_ports: bool = False  # with the other processes
    is_logged: bool = False
    http: Address | None = None
    origins: tuple[str, ...] = ()
    queue_size: int = 64
    max_seconds: float = 60.0
    idle_seconds: float = 300.0
    grace_seconds: float = 10.0
    metrics_port: int | None = None
    cert_file: Path | None = None
    key_file: Path | None = None
    token: str | None = None
    insecure: bool = False

    @property
    def has_metrics(self) -> bool:
        return self.metrics_port is not None

    @property
    def request_seconds(self) -> float:
        """How long a handshake or a request may take to arrive."""
        return min(self.idle_seconds, _REQUEST_SECONDS)


def read_origin(text: str) -> str:
    """As a browser would send it."""
    origin = text.strip().lower().removesuffix("/")
    if not re.fullmatch(r"[a-z][a-z0-9+.-]*://([\w.-]+|\[[0-9a-f:.]+\])(:\d+)?", origin):
        raise OptionError.of("bad_origin", "allow_origin", given=text)
    return re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", origin)


def check_settings(settings: Settings) -> None:
    _check_credentials(settings.cert_file, settings.key_file)
    for field, address in (("address", settings.address), ("http", settings.http)):
        if address:
            _check_address(address, field, settings)
    if settings.origins and not settings.http:
        raise OptionError.of("origin_needs_http", "allow_origin")


def _check_credentials(cert: Path | None, key: Path | None) -> None:
    if not cert and not key:
        return
    if not cert or not key:
        raise OptionError.of("tls_needs_both", "cert_file")
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, password="")
    except OSError:
        raise OptionError.of("bad_certificate", "cert_file") from None
    own = re.search(r"(?s)-+BEGIN CERTIFICATE.*?END CERTIFICATE-+", cert.read_text("latin-1"))
    encoded = ssl.PEM_cert_to_DER_cert(own[0]) if own else b""
    if not any(bytes.fromhex(kind) in encoded for kind in _USABLE_KEYS):
        raise OptionError.of("unusable_key", "key_file")


def _check_address(address: Address, field: str, settings: Settings) -> None:
    if not address.resolved():
        raise OptionError.of("listen_host_unknown", field, address=address)
    if not (address.is_loopback or (settings.cert_file and settings.token) or settings.insecure):
        raise OptionError.of("not_loopback", field, address=address)
    for each in listening_sockets(address, field):  # gRPC is content with any one of them
        each.close()


def listening_sockets(
    address: Address, field: str, make: Callable[..., socket.socket] = socket.create_server
) -> list[socket.socket]:
    """One for each of the host's addresses that this machine has, all on one port."""
    found: list[socket.socket] = []
    for each in address.resolved():
        port = found[0].getsockname()[1] if found else each.port
        family = socket.AF_INET6 if each.is_ipv6 else socket.AF_INET
        try:
            found.append(make((each.host, port), family=family))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise OptionError.of("port_in_use", field, address=address) from None
    if not found:
        raise OptionError.of("cannot_listen", field, address=address)
    return found
