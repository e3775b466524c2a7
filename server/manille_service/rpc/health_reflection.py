"""gRPC's standard services, health and reflection, with our bounds on waiting."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import grpc
from google.protobuf.message import DecodeError
from grpc_health.v1 import health
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_reflection.v1alpha import reflection, reflection_pb2

from ..core.dispatcher import Dispatcher
from ..core.waits import Waits
from ..errors import ServiceError
from .handlers import Context, one_message, refuse
from .messages import SERVICE


class _Health:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._watches = Waits(dispatcher.settings.idle_seconds)
        aio: Any = health.aio
        self._servicer = aio.HealthServicer()
        self._following = asyncio.create_task(self._follow_the_service())

    async def _follow_the_service(self) -> None:
        await self._servicer.set(SERVICE, HealthCheckResponse.SERVING)
        await self._dispatcher.draining.wait()
        await self._servicer.enter_graceful_shutdown()

    async def _request(self, context: Context) -> Any:
        try:
            return HealthCheckRequest.FromString(await one_message(self._dispatcher, context))
        except DecodeError:
            return HealthCheckRequest(service="?")  # which is no service
        except ServiceError as error:
            await refuse(context, error)

    async def check(self, _: object, context: Context) -> Any:
        return await self._servicer.Check(await self._request(context), context)

    async def watch(self, _: object, context: Context) -> None:
        """It ends when it has been quiet for too long, and gRPC's clients then watch again."""
        request = await self._request(context)
        with suppress(ServiceError):
            async with self._watches.bounded():
                await self._servicer.Watch(request, context)


class _Reflection:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._waits = Waits(dispatcher.settings.idle_seconds)
        aio: Any = reflection.aio
        self._servicer = aio.ReflectionServicer(
            (SERVICE, health.SERVICE_NAME, reflection.SERVICE_NAME)
        )

    async def serve(self, requests: AsyncIterator[object], context: Context) -> None:
        try:
            async with self._waits.bounded() as give_up:
                async for reply in self._servicer.ServerReflectionInfo(requests, context):
                    await context.write(reply.SerializeToString())
                    self._waits.begin(give_up)
        except ServiceError as error:
            await refuse(context, error)


def standard_handlers(dispatcher: Dispatcher) -> dict[str, Any]:
    checks, write = _Health(dispatcher), HealthCheckResponse.SerializeToString
    describing: Any = grpc.stream_stream_rpc_method_handler(
        _Reflection(dispatcher).serve, reflection_pb2.ServerReflectionRequest.FromString
    )
    return {
        f"/{health.SERVICE_NAME}/Check": grpc.stream_unary_rpc_method_handler(
            checks.check, None, write
        ),
        f"/{health.SERVICE_NAME}/Watch": grpc.stream_stream_rpc_method_handler(
            checks.watch, None, write
        ),
        # The two versions have the same messages.
        "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo": describing,
        "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo": describing,
    }
