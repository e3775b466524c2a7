"""One request to the board: what its address says, and the page that it is to get."""

from collections.abc import Mapping
from typing import Any, TypeVar

from babel.core import negotiate_locale
from starlette.datastructures import ImmutableMultiDict
from starlette.requests import Request

from manille import AmbiguousError
from manille.questions.question import Question
from manille.records.record import KEYS

from ..core.calls import Call, Dispatcher
from ..render.links import address_of
from ..render.pages import templates
from ..render.spelling import read_names
from ..render.words import LANGUAGES, words_in

A = TypeVar("A")

_KEPT = ("language", "names")  # from page to page


def _language(request: Request, chosen: object) -> str:
    if chosen in tuple(LANGUAGES):
        return str(chosen)
    asked = request.headers.get("accept-language", "").split(",")  # the best comes first
    codes = [each.strip().partition(";")[0].partition("-")[0].lower() for each in asked]
    return negotiate_locale(codes, LANGUAGES, aliases={}) or "en"


class Visit:
    """A screen calls `show` before it asks, so that there is a page however long that takes."""

    def __init__(self, request: Request, dispatcher: Dispatcher) -> None:
        self.request, self._dispatcher = request, dispatcher
        self.call: Call | None = None
        self.template = "start.html"
        self.values: dict[str, Any] = {}
        self.read(request.query_params)

    def read(self, typed: ImmutableMultiDict[str, Any]) -> None:
        """Take the keys of an address, or of a form."""
        pairs = [
            (key, text)
            for key, text in typed.multi_items()
            if isinstance(text, str) and text.strip()
        ]
        self.typed = ImmutableMultiDict(pairs)
        self.words = words_in(_language(self.request, self.typed.get("language")))

    @property
    def options(self) -> dict[str, Any]:
        """Those keys that a record may have."""
        found: dict[str, Any] = {}
        for key in self.typed.keys() & KEYS:
            values = self.typed.getlist(key)
            if key not in ("set", "known") and len({*values}) > 1:
                raise AmbiguousError.of("given_twice", key, name=key)
            found[key] = values if key in ("set", "known") else values[0]
        return found

    @property
    def players(self) -> dict[Any, str]:
        return self.words.players(read_names(self.typed.get("names")))

    def link(self, path: str = "/", keys: Mapping[str, Any] | None = None, **more: Any) -> str:
        kept = {key: self.typed.get(key) for key in _KEPT}
        return address_of({**(keys or {}), **kept, **more}, path)

    def here(self, **more: Any) -> str:
        """This address with some keys changed."""
        keys = {key: self.typed.getlist(key) for key in self.typed}
        return address_of(
            keys | more, self.request.url.path if self.request.method == "GET" else "/"
        )

    def show(self, template: str, **values: Any) -> None:
        self.template, self.values = template, values

    async def ask(self, question: Question[A]) -> A:
        assert self.call
        return await self._dispatcher.answer(self.call, question)

    def page(self, **more: Any) -> str:
        template = templates(self.words.language, __package__).get_template(self.template)
        usual = {"visit": self, "is_pending": False, "notice": None, "fault": None}
        return template.render({**usual, "LANGUAGES": LANGUAGES, **self.values, **more})
