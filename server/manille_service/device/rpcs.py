"""Answers the npm package's calls, which come as protobuf."""

import json
from base64 import b64encode
from collections.abc import Callable
from math import inf
from time import monotonic
from types import SimpleNamespace
from typing import Any

from manille.limits import MAX_TIMEOUT

from ..core.calls import ServiceCall, admitted_work
from ..core.faults import fault_of
from ..rpc.failures import status_message
from ..rpc.messages import answer_fields, check_size, decode, read_question


def answer(
    tell: object,
    is_stopped: Callable[[], bool],
    method: str,
    data: memoryview,
    seconds: float | None,
) -> dict[str, Any]:
    """The response; or else the parts of the status that a server would give.

    It is JSON, since protobuf has only plain Python here, and takes longer than most answers.
    """
    call = ServiceCall(method, inf if seconds is None else monotonic() + seconds, MAX_TIMEOUT)
    request = None
    try:
        check_size(len(data))
        request = decode(f"{method}Request", bytes(data))
        question = read_question(request)
        found = call.search(question, admitted_work(question), SimpleNamespace(is_set=is_stopped))
        fields = answer_fields(question, found)
        return {"response": json.dumps(fields, default=lambda data: b64encode(data).decode())}
    except Exception as error:
        status = status_message(fault_of(error), request)
    details = [{"type": each.TypeName(), "value": each.value} for each in status.details]
    return {"code": status.code, "message": status.message, "details": details}
