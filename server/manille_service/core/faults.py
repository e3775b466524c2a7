"""An error as a caller may see it."""

from typing import NamedTuple

from manille import CancelledError, InputError, TimedOutError
from manille.errors import message_of
from manille.messages import Message, worded

from ..errors import ServiceError
from .log import log_failure


class Fault(NamedTuple):
    status: str  # as gRPC names it
    code: str
    message: Message
    field: str = ""  # as the library names it

    @classmethod
    def of(cls, error: Exception) -> "Fault":
        message = message_of(error)
        if any(isinstance(each, MemoryError) for each in (error, error.__cause__)):
            return cls("RESOURCE_EXHAUSTED", "resource_exhausted", worded("out_of_memory"))
        if isinstance(error, InputError):
            return cls("INVALID_ARGUMENT", error.code, message, error.field)
        if isinstance(error, TimedOutError):
            return cls("DEADLINE_EXCEEDED", "timed_out", message)
        if isinstance(error, CancelledError):
            return cls("CANCELLED", "cancelled", message)
        if isinstance(error, ServiceError):
            return cls(error.status, error.status.lower(), message)
        return cls("INTERNAL", "internal", worded("service_failed"))


def fault_of(error: Exception) -> Fault:
    """The same, and a bug is logged."""
    fault = Fault.of(error)
    if fault.status == "INTERNAL":
        log_failure(error)
    return fault
