"""Failures that are not the fault of the input.

Pickles name this module, so it must stay where it is.
"""

from manille import Message


class ServiceError(Exception):
    """The service failed, refused the call or is out of reach.

    `status` is gRPC's name for what happened, and `message` is a `manille.Message`.
    """

    def __init__(self, message: str, status: str) -> None:
        super().__init__(message, status)
        self.message = message if isinstance(message, Message) else Message(message)
        self.status = status

    def __str__(self) -> str:
        return str(self.message)
