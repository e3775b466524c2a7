"""Answers the offline board's requests for pages."""

from collections.abc import Callable
from io import BytesIO
from math import inf
from time import monotonic
from typing import Any, TypeVar

from manille import CancelledError
from manille.limits import MAX_TIMEOUT
from manille.questions.question import Question

from ..core.calls import ServiceCall, admitted_work
from ..web import screens
from ..web.visit import Reply, Upload, Visit

A = TypeVar("A")
Tell = Callable[[dict[str, Any]], None]


class _ReportingCall(ServiceCall):
    """A search asks its flag every moment, and that is the only chance to speak while it runs."""

    def __init__(self, visit: Visit, tell: Tell, is_stopped: Callable[[], bool]) -> None:
        super().__init__("Board", inf, MAX_TIMEOUT)
        self._visit, self._tell, self._is_stopped = visit, tell, is_stopped
        self._owes_page = screens.may_come_in_parts(visit)
        self._next_report = self.start + screens.AT_ONCE_SECONDS

    def is_set(self) -> bool:
        if self._is_stopped():
            return True
        if monotonic() >= self._next_report:
            if self._owes_page:
                self._tell({"pending": self._visit.page(is_pending=True)._asdict()})
            so_far = self.progress()
            self._tell({"progress": self._visit.words.message(so_far) if so_far else ""})
            self._owes_page, self._next_report = False, monotonic() + screens.PROGRESS_SECONDS
        return False

    async def ask(self, question: Question[A]) -> A:
        return self.search(question, admitted_work(question))


def _reply_to(visit: Visit) -> Reply:
    try:
        screens.reply_to(visit).send(None)  # nothing waits here, so it needs no event loop
    except StopIteration as end:
        reply: Reply = end.value
    except CancelledError:  # nobody waits for it
        reply = Reply(499, "")
    except Exception as error:
        reply = screens.failure_page(visit, error)
    return reply


def answer(
    tell: Tell,
    is_stopped: Callable[[], bool],
    path: str,
    pairs: list[tuple[str, str]],
    languages: str,
    file: memoryview | None,
) -> dict[str, Any]:
    """The reply. If it takes long, `tell` gets the page so far, and then lines of progress."""
    visit = Visit(path, pairs, languages, is_on_device=True)
    if file is not None:
        visit.upload = Upload(BytesIO(file), len(file))
    visit.ask = _ReportingCall(visit, tell, is_stopped).ask
    return _reply_to(visit)._asdict()
