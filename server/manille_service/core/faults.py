"""An error as a caller may see it."""

from typing import NamedTuple

from manille import CancelledError, InputError, TimedOutError
from manille.errors import message_of
from manille.messages import Message, worded

from ..errors import ServiceError


class Fault(NamedTuple):
    status: str  # as gRPC names it
    code: str
    message: Message
    field: str = ""  # as the library names it

    @classmethod
    def of(cls, error: Exception) -> "Fault":
        message = message_of(error)
        if isinstance(error, InputError):
            return cls("INVALID_ARGUMENT", error.code, message, error.field)
        if isinstance(error, TimedOutError):
            return cls("DEADLINE_EXCEEDED", "timed_out", message)
        if isinstance(error, CancelledError):
            return cls("CANCELLED", "cancelled", message)
        if isinstance(error, ServiceError):
            return cls(error.status, error.status.lower(), message)
        return cls("INTERNAL", "internal", worded("service_failed"))
