"""Reading `HOST:PORT`, for the server and the client."""

import re
import socket
from ipaddress import ip_address
from typing import NamedTuple

from manille import OptionError


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str, field: str) -> "Address":
        parts = re.fullmatch(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]+)):([0-9]{1,5})", str(text).strip())
        if not parts or int(parts[3]) > 65535:
            raise OptionError.of("bad_address", field, name=field, given=text)
        return cls(parts[1] or parts[2], int(parts[3]))

    def resolved(self) -> list["Address"]:
        """The same with IP literals, IPv4 first; none if the host is unknown."""
        try:
            found = socket.getaddrinfo(self.host, self.port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            return []
        hosts = sorted({str(entry[4][0]) for entry in found}, key=lambda host: (":" in host, host))
        return [Address(host, self.port) for host in hosts]

    @property
    def is_ipv6(self) -> bool:
        return ":" in self.host

    @property
    def is_local(self) -> bool:
        """Whether its spelling alone shows it to be loopback."""
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host.lower().rstrip(".").rpartition(".")[2] == "localhost"

    @property
    def is_loopback(self) -> bool:
        return all(ip_address(address.host).is_loopback for address in self.resolved())

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if self.is_ipv6 else f"{self.host}:{self.port}"
