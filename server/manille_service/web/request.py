"""One request to the board: what its address says, and the page that it is to get."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, BinaryIO, NamedTuple, Protocol, TypeVar

from manille import AmbiguousError, InputError
from manille.catalogues import LANGUAGES, language_of
from manille.deals.values.reader import Reader
from manille.files.keys import KEYS
from manille.limits import Limits
from manille.questions.question import Question, Work

from ..render.links import address_of
from ..render.names import NUMBER_RULES
from ..render.pages import templates
from ..render.words import read_names, words_in

A = TypeVar("A")
Pairs = Iterable[tuple[str, object]]

_MOST_LANGUAGES = 30
_KEPT = ("language", "names")  # from page to page
_REPEATED = ("set", "known", "where", "lines")


class Ask(Protocol):
    """All that a screen needs of a server, or of the user's own device."""

    async def __call__(self, question: Question[A], /) -> A: ...


class Chore(Question[A]):
    """Work for a page that is no search, but whose size the address decides."""

    def __init__(self, run: Callable[[Limits], A], is_long: bool = False) -> None:
        self._run, self._is_long = run, is_long

    def work(self) -> Work:
        return Work(is_long=self._is_long)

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
        self._languages = languages.split(",", _MOST_LANGUAGES)  # a browser lists the best first
        self.read(pairs)

    def read(self, pairs: Pairs) -> None:
        """Take the keys of an address, or of a form."""
        self.typed = Typed(pairs)
        codes = map(language_of, (self.typed.get("language", ""), *self._languages, "en"))
        self.words = words_in(next(filter(LANGUAGES.__contains__, codes)))

    def forget(self, key: str) -> None:
        self.typed.pop(key, None)

    @property
    def options(self) -> dict[str, Any]:
        """Those keys that a record may have."""
        found: dict[str, Any] = {}
        for key in self.typed.keys() & KEYS - {"language"}:  # which the page words itself
            values = self.typed.getlist(key)
            if key not in _REPEATED and len({*values}) > 1:
                raise AmbiguousError.of("given_twice", key, name=key)
            found[key] = values if key in _REPEATED else values[0]
        return found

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
        kept = {key: self.typed.get(key) for key in _KEPT}
        kept["names"] = (keys or {}).get("names") or kept["names"]
        return address_of({**(keys or {}), **kept, **more}, path, self.root)

    def here(self, **more: Any) -> str:
        """This address with some keys changed."""
        return address_of(self.carried(*self.typed) | more, self.path, self.root)

    def show(self, template: str, **values: Any) -> None:
        self.template, self.values = template, values

    def page(self, status: int = 200, **more: Any) -> Reply:
        template = templates(self.words.language, __package__).get_template(self.template)
        usual = {"visit": self, "is_pending": False, "notice": None, "fault": None, "address": None}
        values = {**usual, "LANGUAGES": LANGUAGES, **self.values, **more}
        return Reply(status, template.render(values))
