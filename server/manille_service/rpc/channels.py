"""A channel that spreads calls over replicas, and retries those that a replica drops."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

import grpc

from manille import OptionError
from manille.messages import worded

from ..core.addresses import Address
from ..errors import ServiceError

_SERVICE_CONFIG = {
    "loadBalancingConfig": [{"round_robin": {}}],
    "healthCheckConfig": {"serviceName": "manille.v1.SolverService"},
    "methodConfig": [
        {
            "name": [{"service": "manille.v1.SolverService"}],
            "retryPolicy": {
                "maxAttempts": 5,
                "initialBackoff": "0.05s",
                "maxBackoff": "1s",
                "backoffMultiplier": 2,
                # A replica that stops cancels the calls that it had yet to take up.
                "retryableStatusCodes": ["UNAVAILABLE", "CANCELLED"],
            },
        }
    ],
}
# A replica that is frozen, or cut off, is given up within ten seconds, and tried again often.
_STAYING_IN_TOUCH = (
    ("grpc.keepalive_time_ms", 5000),
    ("grpc.keepalive_timeout_ms", 5000),
    ("grpc.http2.ping_timeout_ms", 5000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.initial_reconnect_backoff_ms", 200),
    ("grpc.max_reconnect_backoff_ms", 2000),
)


def _target(addresses: Sequence[Address]) -> str:
    if len(addresses) == 1:
        return f"dns:///{addresses[0]}"
    # gRPC takes a list only as IP literals of one family.
    literals = []
    for address in addresses:
        if not (found := address.resolved()):
            raise ServiceError(worded("host_unknown", address=address), "UNAVAILABLE")
        literals += [each for each in found if each.is_ipv6 == found[0].is_ipv6]
    if not any(each.is_ipv6 for each in literals):
        return "ipv4:" + ",".join(map(str, literals))
    return "ipv6:" + ",".join(
        str(each if each.is_ipv6 else each._replace(host=f"::ffff:{each.host}"))
        for each in literals
    )


def open_channel(
    addresses: Sequence[Address],
    tls: bool,
    ca_file: str | os.PathLike[str] | None,
    is_for_streams: bool = False,
) -> grpc.Channel:
    if not addresses:
        raise OptionError.of("no_server", "server")
    options: list[tuple[str, object]] = [
        *_STAYING_IN_TOUCH,
        ("grpc.service_config", json.dumps(_SERVICE_CONFIG)),
        # When gRPC's own retries of a stream run out, its reader can be left waiting for ever.
        ("grpc.enable_retries", int(not is_for_streams)),
        ("grpc.use_local_subchannel_pool", 1),  # a connection of its own, and so perhaps a process
        ("grpc.default_authority", str(addresses[0])),  # the name that certificates must have
    ]
    if all(address.is_local for address in addresses):
        options.append(("grpc.enable_http_proxy", 0))  # a proxy's localhost is not ours
    if not tls and ca_file is None:
        return grpc.insecure_channel(_target(addresses), options)
    try:
        roots = None if ca_file is None else Path(ca_file).read_bytes()
    except OSError as error:
        raise OptionError.of(
            "cannot_read_file", "ca_file", path=ca_file, cause=error.strerror
        ) from None
    return grpc.secure_channel(_target(addresses), grpc.ssl_channel_credentials(roots), options)
