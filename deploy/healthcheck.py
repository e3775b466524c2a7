"""Ends with status 0 if the service that the environment describes is up on this machine."""

import os
import socket
import ssl
import sys

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

SECONDS = 3

port = int(os.environ["MANILLE_ADDRESS"].rpartition(":")[2])
if "MANILLE_CERT_FILE" in os.environ:
    # The certificate is for a name that is not known here, so a handshake has to do.
    socket.setdefaulttimeout(SECONDS)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.set_alpn_protocols(["h2"])
    context.wrap_socket(socket.create_connection(("127.0.0.1", port))).close()
else:
    with grpc.insecure_channel(f"127.0.0.1:{port}", [("grpc.enable_http_proxy", 0)]) as channel:
        status = HealthStub(channel).Check(HealthCheckRequest(), timeout=SECONDS).status
    sys.exit(status != HealthCheckResponse.SERVING)
