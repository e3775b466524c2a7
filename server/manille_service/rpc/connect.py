"""Every unary RPC by the Connect protocol: HTTP, with JSON or protobuf."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from connectrpc.code import Code
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf import json_format
from protobuf.wkt import Any as Detail

from manille import InputError, NotationError

from ..core.calls import MAX_MESSAGE_BYTES
from ..core.dispatcher import Dispatcher
from ..core.faults import fault_of
from ..v1 import solver_pb2 as pb
from .failures import status_message
from .handlers import as_bytes, respond
from .messages import METHODS, SERVICE, decode

PREFIX = f"/{SERVICE}/"
_LONGEST_CAUSE = 500


class _Received(NamedTuple):
    size: int
    read: Callable[[], Any]
    encode: Callable[[Any], bytes]  # for the response


class _Codec:
    """It leaves the work to the call: there it gets a worker, and errors as over gRPC."""

    def __init__(
        self, name: str, read: Callable[[str, bytes], Any], encode: Callable[[Any], bytes]
    ) -> None:
        self._name, self._read, self._encode = name, read, encode

    def name(self) -> str:
        return self._name

    def encode(self, message: Any) -> bytes:
        return bytes(message)

    def decode(self, data: bytes | bytearray, message_class: Any) -> Any:
        read = partial(self._read, message_class.__name__, bytes(data))
        return _Received(len(data), read, self._encode)


def _as_json(message: Any) -> bytes:
    return json_format.MessageToJson(message, indent=None).encode()


def _refuse_loose_enums(document: Any, descriptor: Any, path: str) -> None:
    """The library takes `true` and `1.9` for the member numbered 1."""
    for key, value in document.items() if isinstance(document, dict) else ():
        field = descriptor.fields_by_camelcase_name.get(key) or descriptor.fields_by_name[key]
        for item in value if isinstance(value, list) else [value]:
            is_loose = isinstance(item, bool) or (isinstance(item, float) and item % 1 != 0)
            if field.enum_type and is_loose:
                name, choices = path + field.name, ", ".join(field.enum_type.values_by_name)
                raise NotationError.of("not_a_choice", name, name=name, choices=choices, given=item)
            if field.message_type:
                _refuse_loose_enums(item, field.message_type, f"{path}{field.name}.")


def _from_json(name: str, data: bytes) -> Any:
    try:
        message = json_format.Parse(data or b"{}", getattr(pb, name)())
        _refuse_loose_enums(json.loads(data or b"{}"), message.DESCRIPTOR, "")
        return message
    except InputError:
        raise
    except (json_format.ParseError, ValueError, RecursionError) as error:
        cause = str(error).splitlines()[0].replace("`", "'")[:_LONGEST_CAUSE]
        raise NotationError.of("bad_json_request", "request", request=name, cause=cause) from None


async def _answer(
    dispatcher: Dispatcher, method: str, received: _Received, context: RequestContext[Any, Any]
) -> Any:
    request, left = None, context.timeout_ms
    try:
        with dispatcher.call(method, None if left is None else left / 1000) as call:
            request = await dispatcher.reading(received.size, received.read)
            return await respond(dispatcher, call, request, received.encode)
    except Exception as error:
        fault = fault_of(error)
    status = status_message(fault, request)
    details = [Detail(type_url=each.type_url, value=each.value) for each in status.details]
    raise ConnectError(Code[fault.status.replace("CANCELLED", "CANCELED")], status.message, details)


def _endpoints(dispatcher: Dispatcher) -> dict[str, Any]:
    return {
        PREFIX + method: Endpoint.unary(
            MethodInfo(
                name=method,
                service_name=SERVICE,
                input=getattr(pb, f"{method}Request"),
                output=getattr(pb, f"{method}Response"),
                idempotency_level=IdempotencyLevel.UNKNOWN,
                stream_type=StreamType.UNARY,
            ),
            partial(_answer, dispatcher, method),
        )
        for method in METHODS
    }


class ConnectService(ConnectASGIApplication[Dispatcher]):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(
            service=dispatcher,
            endpoints=_endpoints,
            read_max_bytes=MAX_MESSAGE_BYTES,
            codecs=[_Codec("proto", decode, as_bytes), _Codec("json", _from_json, _as_json)],
        )

    @property
    def path(self) -> str:
        return PREFIX.rstrip("/")
