"""Errors, to a gRPC status and back."""

from typing import Any, NamedTuple

import grpc
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status

from manille import CancelledError, InputError, TimedOutError
from manille.rules import SWITCHES

from ..errors import ServiceError
from ..v1 import solver_pb2 as pb

DOMAIN = "manille-solver"
_LONGEST_MESSAGE = 1000  # details that outgrow gRPC's limit would change the status
_INPUT_ERRORS = {kind.code: kind for kind in InputError.__subclasses__()}


class Fault(NamedTuple):
    """An error as a caller may see it."""

    status: grpc.StatusCode
    code: str
    message: str
    field: str = ""  # as the library names it
    path: str = ""  # in the request

    @classmethod
    def of(cls, error: Exception, request: Any) -> "Fault":
        message = str(error)[:_LONGEST_MESSAGE]
        if isinstance(error, InputError):
            path = _path_to(error.field, request) or error.field
            return cls(grpc.StatusCode.INVALID_ARGUMENT, error.code, message, error.field, path)
        if isinstance(error, TimedOutError):
            return cls(grpc.StatusCode.DEADLINE_EXCEEDED, "timed_out", message)
        if isinstance(error, CancelledError):
            return cls(grpc.StatusCode.CANCELLED, "cancelled", message)
        if isinstance(error, ServiceError):
            return cls(grpc.StatusCode[error.status], error.status.lower(), message)
        return cls(grpc.StatusCode.INTERNAL, "internal", "the service failed")

    def as_status(self) -> grpc.Status:
        status = status_pb2.Status(code=self.status.value[0], message=self.message)
        metadata = {"field": self.field} if self.field else {}
        status.details.add().Pack(
            error_details_pb2.ErrorInfo(reason=self.code, domain=DOMAIN, metadata=metadata)
        )
        if self.path:
            violations = [{"field": self.path, "description": self.message}]
            status.details.add().Pack(error_details_pb2.BadRequest(field_violations=violations))
        packed: grpc.Status = rpc_status.to_status(status)
        return packed

    def as_item(self) -> pb.Error:
        return pb.Error(code=self.code, field=self.path, message=self.message)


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
        return _INPUT_ERRORS[error.code](error.message, error.field.rpartition(".")[2])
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
        return _INPUT_ERRORS[info.reason](call.details(), info.metadata["field"])
    if code is grpc.StatusCode.DEADLINE_EXCEEDED:
        return TimedOutError(call.details() if info.reason else "no answer within the time limit")
    fault = "is out of reach" if code is grpc.StatusCode.UNAVAILABLE else f"answered {code.name}"
    return ServiceError(f"the service at {address} {fault}: {call.details()}", code.name)
