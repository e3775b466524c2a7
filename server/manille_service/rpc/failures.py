"""Errors, to the messages that describe them and back."""

from functools import partial
from typing import Any

from google.rpc import code_pb2, error_details_pb2, status_pb2

from manille import InputError, TimedOutError
from manille.errors import rename_fields
from manille.game.rules import SWITCHES
from manille.messages import Message

from ..core.faults import Fault
from ..errors import ServiceError
from ..v1 import solver_pb2 as pb

DOMAIN = "manille-solver"
_LONGEST_MESSAGE = 1000  # details that outgrow a transport's limit would change the status
INPUT_ERRORS = {kind.code: kind for kind in InputError.__subclasses__()}


def as_item(fault: Fault, request: Any) -> pb.Error:
    """With each field named by its path in the request."""
    message = rename_fields(fault.message[:_LONGEST_MESSAGE], partial(_as_path, request))
    path = fault.field and (_path_to(fault.field, request) or fault.field)
    if item := fault.message.arguments.get("item"):
        path = f"deals[{item}].{fault.field}"
    elif number := fault.message.arguments.get("in_deal"):
        path = f"deals[{int(number) - 1}]"
    said = fault.message
    return pb.Error(
        code=fault.code, field=path, message=message, id=said.id, arguments=said.arguments
    )


def status_message(fault: Fault, request: Any) -> Any:
    item = as_item(fault, request)
    status = status_pb2.Status(code=code_pb2.Code.Value(fault.status), message=item.message)
    metadata = {**item.arguments, "id": item.id} | ({"field": fault.field} if fault.field else {})
    status.details.add().Pack(
        error_details_pb2.ErrorInfo(reason=fault.code, domain=DOMAIN, metadata=metadata)
    )
    if item.field:
        violations = [{"field": item.field, "description": item.message}]
        status.details.add().Pack(error_details_pb2.BadRequest(field_violations=violations))
    return status


def _marked(name: str, value: str | None) -> str:
    return f"`{name}`" if value is None else f"`{name}={value}`"


def _as_path(request: Any, field: str, value: str | None) -> str:
    return _marked(_path_to(field, request) or field, value)


def _path_to(field: str, message: Any) -> str | None:
    """Where in a request the field of that name is, going down through its subject."""
    names = message.DESCRIPTOR.fields_by_name if message is not None else {}
    if "rules" in names and (field == "variant" or field in SWITCHES):
        return f"rules.{field}"
    if field in names:
        return f"{field}_text" if getattr(message, f"{field}_text", "") else field
    for subject in ("position", "view", "deal"):
        if subject not in names or (
            names[subject].containing_oneof and not message.HasField(subject)
        ):
            continue
        if path := _path_to(field, getattr(message, subject)):
            return f"{subject}.{path}"
    return None


def error_from_item(error: pb.Error) -> Exception:
    """As the library raised it: with fields, not their paths."""
    text = rename_fields(error.message, lambda path, value: _marked(path.rpartition(".")[2], value))
    message = Message(text, error.id, dict(error.arguments))
    if error.code in INPUT_ERRORS:
        return INPUT_ERRORS[error.code](message, error.field.rpartition(".")[2])
    if error.code == "timed_out":
        return TimedOutError(message)
    return ServiceError(message, error.code.upper())
