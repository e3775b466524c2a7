"""Failures that are not the fault of the input."""


class ServiceError(Exception):
    """The service failed, refused the call or is out of reach. `status` is gRPC's name for it."""

    def __init__(self, message: str, status: str) -> None:
        super().__init__(message, status)
        self.message = message
        self.status = status

    def __str__(self) -> str:
        return self.message
