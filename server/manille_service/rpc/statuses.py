"""Errors, to a gRPC status and back."""

from typing import Any

import grpc
from google.rpc import error_details_pb2
from grpc_status import rpc_status

from manille import TimedOutError
from manille.messages import worded

from ..core.faults import Fault
from ..errors import ServiceError
from ..v1 import solver_pb2 as pb
from .failures import INPUT_ERRORS, error_from_item, status_message


def as_status(fault: Fault, request: Any) -> grpc.Status:
    packed: grpc.Status = rpc_status.to_status(status_message(fault, request))
    return packed


def error_from_call(call: Any, address: str) -> Exception:
    """The library's own error where there is one."""
    info, code = error_details_pb2.ErrorInfo(), call.code()
    for detail in getattr(rpc_status.from_call(call), "details", ()):
        detail.Unpack(info)
    if info.reason in (*INPUT_ERRORS, "timed_out"):
        said = dict(info.metadata)
        named = {key: said.pop(key, "") for key in ("id", "field")}
        return error_from_item(
            pb.Error(code=info.reason, message=call.details(), arguments=said, **named)
        )
    if code is grpc.StatusCode.DEADLINE_EXCEEDED:
        return TimedOutError(call.details() if info.reason else worded("no_answer_in_time"))
    fault = "service_out_of_reach" if code is grpc.StatusCode.UNAVAILABLE else "service_answered"
    # gRPC's word for a replica whose health is NOT_SERVING.
    cause = str(call.details()).replace("backend unhealthy", "it is shutting down")
    return ServiceError(worded(fault, address=address, status=code.name, cause=cause), code.name)
