"""One request to the board: what its address says, and the page that it is to get.

A match, a study, an evening and a file are *documents*, which the browser keeps. An address names
one as `doc`, and the script sends its content along as `kept`. A link, and a browser without the
script, have that content among the keys instead, and the script then offers a `new` id for it.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO, NamedTuple, Protocol, TypeVar
from urllib.parse import parse_qsl

from manille import AmbiguousError, InputError, OptionError
from manille.catalogues import LANGUAGES, language_of
from manille.deals.values.reader import Reader
from manille.deals.values.to_options import Keys
from manille.files.keys import KEYS
from manille.limits import Limits
from manille.questions.question import Question, Work

from ..render.links import address_of, query_of
from ..render.names import NUMBER_RULES
from ..render.pages import templates
from ..render.words import read_names, words_in

A = TypeVar("A")
Pairs = Iterable[tuple[str, object]]

_MOST_LANGUAGES = 30
_REPEATED = ("set", "known", "where", "lines", "card_notes", "other_trumps")
_OF_THE_SCRIPT = ("kept", "new", "rev", "do")
MOST_CONTENT = 60_000  # characters of a document


class Ask(Protocol):
    """All that a screen needs of a server, or of the user's own device."""

    async def __call__(self, question: Question[A], /) -> A: ...


class Chore(Question[A]):
    """Any other work for a page that can take time, and so needs a lane and limits."""

    def __init__(self, run: Callable[[Limits], A], work: Work = Work()) -> None:
        self._run, self._work = run, work

    def work(self) -> Work:
        return self._work

    def answer(self, limits: Limits) -> A:
        return self._run(limits)


class Reply(NamedTuple):
    """As in HTTP."""

    status: int
    body: str
    headers: Mapping[str, str] = {"Content-Type": "text/html; charset=utf-8"}

    @staticmethod
    def redirect(address: str) -> "Reply":
        return Reply(303, "", {"Location": address})

    @staticmethod
    def download(content: str, name: str, kind: str) -> "Reply":
        saving = {"Content-Type": kind, "Content-Disposition": f'attachment; filename="{name}"'}
        return Reply(200, content, saving)


class Document(NamedTuple):
    """What the script keeps, and lists."""

    kind: str
    content: Keys
    title: str = ""
    summary: str = ""
    is_open: bool = False  # a match that can go on
    has_review: bool = False
    past: str = "add"  # a change to those that can be undone, only `follow` any, or `clear` them

    def require_room(self) -> None:
        if len(query_of(self.content)) > MOST_CONTENT:
            raise OptionError.of("document_full", "do")


class Upload(NamedTuple):
    file: BinaryIO
    size: int


class Typed(dict[str, str]):
    """The keys of an address or a form that are filled in. A repeated one has its last value."""

    def __init__(self, pairs: Pairs) -> None:
        self._lists: dict[str, list[str]] = {}
        for key, text in pairs:
            if isinstance(text, str) and text.strip():
                key, text = ("set", f"{key}={text}") if key in NUMBER_RULES else (key, text)
                self._lists.setdefault(key, []).append(text)
                self[key] = text

    def getlist(self, key: str) -> list[str]:
        return self._lists[key] if key in self else []

    def options(self) -> dict[str, Any]:
        """Those keys that a record may have."""
        found: dict[str, Any] = {}
        for key in self.keys() & KEYS - {"language"}:  # which the page words itself
            values = self.getlist(key)
            if key not in _REPEATED and len({*values}) > 1:
                raise AmbiguousError.of("given_twice", key, name=key)
            found[key] = values if key in _REPEATED else values[0]
        return found


class Visit:
    """A screen calls `show` before it asks, so that there is a page however long that takes.

    `path` counts from the board's first page, wherever that is. Every link is relative.
    """

    ask: Ask

    def __init__(self, path: str, pairs: Pairs, languages: str, is_on_device: bool = False) -> None:
        self.path, self.is_on_device = path, is_on_device
        self.root = "../" * (path.count("/") - 1) or "./"
        self.upload: Upload | None = None
        self.template = "base.html"
        self.values: dict[str, Any] = {}
        self.notice: str | None = None
        self.may_go_on = False  # another try may give what the notice misses
        self.document: Document | None = None
        self.place: Keys = {}  # in the document
        self.to_share: Callable[[], str] = self.here
        self._languages = languages.split(",", _MOST_LANGUAGES)  # a browser lists the best first
        self.read(pairs)

    def read(self, pairs: Pairs) -> None:
        """Take the keys of an address, or of a form."""
        pairs = [*pairs]
        sent = Typed(pairs)
        own = [(key, text) for key, text in pairs if key not in _OF_THE_SCRIPT]
        kept = parse_qsl(sent.get("kept", "").removeprefix("?"))
        self._own, self.kept, self.change = Typed(own), Typed(kept), sent.get("do", "")
        self._id = sent.get("doc" if "kept" in sent else "new")
        self.lacks_document = "doc" in sent and "kept" not in sent
        # A form says all that there is to say.
        self.typed = Typed(
            [
                (key, text)
                for key, text in kept
                if key not in sent and ("sent" not in sent or key == "content")
            ]
            + own
        )
        codes = map(language_of, (self.typed.get("language", ""), *self._languages, "en"))
        self.words = words_in(next(filter(LANGUAGES.__contains__, codes)))

    def forget(self, key: str) -> None:
        self.typed.pop(key, None)

    @property
    def options(self) -> dict[str, Any]:
        return self.typed.options()

    def parsed(self, read: Callable[[Reader], A], **usual: object) -> A:
        """The options in the letters that were chosen, or else in English ones."""
        options = usual | self.options
        try:
            return read(Reader(options))
        except InputError as error:
            with suppress(InputError):
                if options.get("lang", "en") != "en":
                    return read(Reader(options | {"lang": "en"}))
            raise error from None

    def carried(self, *keys: str) -> dict[str, list[str]]:
        return {key: self.typed.getlist(key) for key in keys}

    @property
    def players(self) -> dict[Any, str]:
        return self.words.players(read_names(self.typed.get("names")))

    def link(self, path: str = "/", keys: Mapping[str, Any] | None = None, **more: Any) -> str:
        return address_of(
            {**(keys or {}), "language": self.typed.get("language"), **more}, path, self.root
        )

    def keep(
        self, document: Document, place: Keys, to_share: Callable[[], str] | None = None
    ) -> None:
        """This page shows a place in a document."""
        self.document, self.place = document, place
        self.to_share = to_share or partial(self.link, self.path, document.content | place)

    @property
    def naming(self) -> Keys:
        """The keys that stand for the document on show."""
        assert self.document
        return {"doc": self._id} if self._id else self.document.content

    def within(self, path: str | None = None, /, **place: Any) -> str:
        """The address of a place in the document on show."""
        return self.link(path or self.path, self.naming, **place)

    def here(self, **more: Any) -> str:
        """This address with some keys changed."""
        if self.document:
            return self.within(**self.place | more)
        return address_of(
            {key: self._own.getlist(key) for key in self._own} | more, self.path, self.root
        )

    def show(self, template: str, **values: Any) -> None:
        self.template, self.values = template, values

    def _for_the_script(self) -> dict[str, str]:
        if not self.document:
            return {}
        told = self.document._asdict() | {
            "id": self._id,
            "content": query_of(self.document.content) or "?",
        }
        return {"data-document": json.dumps(told), "data-address": self.here()}

    def page(self, status: int = 200, **more: Any) -> Reply:
        template = templates(self.words.language, __package__).get_template(self.template)
        usual = {"visit": self, "is_pending": False, "notice": self.notice, "fault": None}
        values = {
            **usual,
            "LANGUAGES": LANGUAGES,
            "for_script": self._for_the_script(),
            **self.values,
            **more,
        }
        return Reply(status, template.render(values))
