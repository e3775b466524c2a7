"""gRPC's standard services, health and reflection, with our bounds on waiting."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

import grpc
from google.protobuf.message import DecodeError
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_reflection.v1alpha import reflection, reflection_pb2

from ..core.calls import Dispatcher
from ..core.waits import Waits
from ..errors import ServiceError
from .handlers import Context, one_message, refuse
from .messages import SERVICE

_HEALTH = "grpc.health.v1.Health"


class _Health:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._watches = Waits(dispatcher.settings.idle_seconds)

    async def _is_known(self, context: Context) -> bool:
        try:
            data = await one_message(self._dispatcher, context)
            return HealthCheckRequest.FromString(data).service in ("", SERVICE)
        except DecodeError:
            return False
        except ServiceError as error:
            await refuse(context, error)

    def _status(self) -> bytes:
        status = "NOT_SERVING" if self._dispatcher.draining.is_set() else "SERVING"
        return HealthCheckResponse(status=status).SerializeToString()

    async def check(self, _: object, context: Context) -> bytes:
        if not await self._is_known(context):
            await context.abort(grpc.StatusCode.NOT_FOUND, "there is no such service")
        return self._status()

    async def watch(self, _: object, context: Context) -> None:
        """It ends when it has been quiet for too long, and gRPC's clients then watch again."""
        is_known = await self._is_known(context)
        unknown = HealthCheckResponse(status="SERVICE_UNKNOWN").SerializeToString()
        try:
            async with self._watches.bounded():
                await context.write(self._status() if is_known else unknown)
                if is_known and not self._dispatcher.draining.is_set():
                    await self._dispatcher.draining.wait()
                    await context.write(self._status())
                await asyncio.Event().wait()
        except ServiceError:
            return


class _Reflection:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._waits = Waits(dispatcher.settings.idle_seconds)
        aio: Any = reflection.aio
        self._servicer = aio.ReflectionServicer((SERVICE, _HEALTH, reflection.SERVICE_NAME))

    async def serve(self, requests: AsyncIterator[object], context: Context) -> None:
        try:
            async with self._waits.bounded() as give_up:
                async for reply in self._servicer.ServerReflectionInfo(requests, context):
                    await context.write(reply.SerializeToString())
                    self._waits.begin(give_up)
        except ServiceError as error:
            await refuse(context, error)


def standard_handlers(dispatcher: Dispatcher) -> dict[str, Any]:
    health = _Health(dispatcher)
    describing: Any = grpc.stream_stream_rpc_method_handler(
        _Reflection(dispatcher).serve, reflection_pb2.ServerReflectionRequest.FromString
    )
    return {
        f"/{_HEALTH}/Check": grpc.stream_unary_rpc_method_handler(health.check),
        f"/{_HEALTH}/Watch": grpc.stream_stream_rpc_method_handler(health.watch),
        # The two versions have the same messages.
        "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo": describing,
        "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo": describing,
    }
