"""Errors, to a gRPC status and back."""

from functools import partial
from typing import Any

import grpc
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status

from manille import InputError, TimedOutError
from manille.offered import SWITCHES, rename_fields, timed_out

from ..core.faults import Fault
from ..errors import ServiceError
from ..v1 import solver_pb2 as pb

DOMAIN = "manille-solver"
_INPUT_ERRORS = {kind.code: kind for kind in InputError.__subclasses__()}


def as_item(fault: Fault, request: Any) -> pb.Error:
    """With each field named by its path in the request."""
    message = rename_fields(fault.message, partial(_as_path, request))
    path = fault.field and (_path_to(fault.field, request) or fault.field)
    return pb.Error(code=fault.code, field=path, message=message, **dict(fault.bounds))


def status_message(fault: Fault, request: Any) -> Any:
    item = as_item(fault, request)
    status = status_pb2.Status(code=grpc.StatusCode[fault.status].value[0], message=item.message)
    metadata = {"field": fault.field} if fault.field else {}
    metadata |= {name: str(points) for name, points in fault.bounds}
    status.details.add().Pack(
        error_details_pb2.ErrorInfo(reason=fault.code, domain=DOMAIN, metadata=metadata)
    )
    if item.field:
        violations = [{"field": item.field, "description": item.message}]
        status.details.add().Pack(error_details_pb2.BadRequest(field_violations=violations))
    return status


def as_status(fault: Fault, request: Any) -> grpc.Status:
    packed: grpc.Status = rpc_status.to_status(status_message(fault, request))
    return packed


def _marked(name: str, value: str | None) -> str:
    return f"`{name}`" if value is None else f"`{name}={value}`"


def _as_path(request: Any, field: str, value: str | None) -> str:
    return _marked(_path_to(field, request) or field, value)


def _input_error(code: str, message: str, field: str) -> InputError:
    """As the library raised it: with fields, not their paths."""
    plain = rename_fields(message, lambda path, value: _marked(path.rpartition(".")[2], value))
    return _INPUT_ERRORS[code](plain, field.rpartition(".")[2])


def _path_to(field: str, message: Any) -> str | None:
    """Where in a request the field of that name is, going down through its subject."""
    names = message.DESCRIPTOR.fields_by_name if message is not None else ()
    if "rules" in names and (field == "variant" or field in SWITCHES):
        return f"rules.{field}"
    if field in names:
        return f"{field}_text" if getattr(message, f"{field}_text", "") else field
    for subject in ("position", "view", "deal"):
        if subject in names and (path := _path_to(field, getattr(message, subject))):
            return f"{subject}.{path}"
    return None


def error_from_item(error: pb.Error) -> Exception:
    if error.code in _INPUT_ERRORS:
        return _input_error(error.code, error.message, error.field)
    if error.HasField("ns_at_least"):
        return timed_out(error.message, error.ns_at_least, error.ns_at_most)
    if error.code == "timed_out":
        return TimedOutError(error.message)
    return ServiceError(error.message, error.code.upper())


def error_from_call(call: Any, address: str) -> Exception:
    """The library's own error where there is one."""
    info = error_details_pb2.ErrorInfo()
    for detail in getattr(rpc_status.from_call(call), "details", ()):
        detail.Unpack(info)
    code = call.code()
    if info.reason in _INPUT_ERRORS:
        return _input_error(info.reason, call.details(), info.metadata["field"])
    if "ns_at_least" in info.metadata:
        least, most = int(info.metadata["ns_at_least"]), int(info.metadata["ns_at_most"])
        return timed_out(call.details(), least, most)
    if code is grpc.StatusCode.DEADLINE_EXCEEDED:
        return TimedOutError(call.details() if info.reason else "no answer within the time limit")
    fault = "is out of reach" if code is grpc.StatusCode.UNAVAILABLE else f"answered {code.name}"
    # gRPC's word for a replica whose health is NOT_SERVING.
    details = str(call.details()).replace("backend unhealthy", "it is shutting down")
    return ServiceError(f"the service at {address} {fault}: {details}", code.name)
