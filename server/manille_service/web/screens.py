"""The board's screens and files by their paths, for a server and for the user's own device."""

from collections.abc import Awaitable, Callable
from functools import partial
from importlib import resources
from pathlib import PurePath
from typing import NamedTuple

from manille import InputError
from manille.catalogues import N_

from ..core.faults import fault_of
from ..render.card_svg import all_faces
from . import evenings, files, forms, hints, pick_deal, practice, puzzles, study_screen
from .visit import Reply, Visit

Screen = Callable[[Visit], Awaitable[Reply | None]]  # None for the page that it has shown

# A page that takes longer is sent with its cards alone, and the script then asks for the rest.
AT_ONCE_SECONDS = 0.25
PROGRESS_SECONDS = 0.25


async def _my_games(visit: Visit) -> None:
    visit.show("games.html")


_PAGES: dict[str, Screen] = {
    "/": study_screen.board,
    "/review": study_screen.board,
    "/match": evenings.match,
    "/hint": hints.hint,
    "/practise": practice.practise,
    "/pick": pick_deal.pick,
    "/games": _my_games,
}
_WHOLE: dict[str, Screen] = {  # these are of no use until they are finished
    "/open": files.open_file,
    "/file": files.file,
    "/example": pick_deal.example,
    "/puzzle": puzzles.puzzle,
    "/puzzle/new": puzzles.new_puzzle,
    "/random": pick_deal.random_deal,
    "/save/deal": study_screen.save_deal,
    "/save/review": study_screen.save_review,
    "/save/played": practice.save_played,
    "/save/match": evenings.save_match,
}
SCREENS = _PAGES | _WHOLE
_NOTICES = {
    "service_busy": N_("The server is busy. Try again in a moment."),
    "shutting_down": N_("The server has stopped, or cannot be reached."),
    "out_of_memory": N_("There is not enough memory for this search."),
    "service_failed": N_("Something went wrong."),
}
_TOO_LONG = N_("The search took longer than this server allows.")


class File(NamedTuple):
    kind: str
    read: Callable[[], str]


_PACKAGE = resources.files("manille_service")
_KINDS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
FILES = {
    f"/static/{file.name}": File(kind, partial(file.read_text, "utf-8"))
    for file in (*(_PACKAGE / "web/static").iterdir(), _PACKAGE / "render/templates/pages.css")
    if (kind := _KINDS.get(PurePath(file.name).suffix))
} | {
    f"/faces/{lang}.svg": File("image/svg+xml", partial(all_faces, lang))
    for lang in ("en", "nl", "fr")
}


def may_come_in_parts(visit: Visit) -> bool:
    return visit.path in _PAGES and "wait" not in visit.typed


async def reply_to(visit: Visit) -> Reply:
    if visit.path not in SCREENS:
        return _no_such_page(visit)
    if visit.lacks_document:  # the script asks again, with it
        return visit.page()
    return await SCREENS[visit.path](visit) or visit.page()


def failure_page(visit: Visit, error: Exception) -> Reply:
    fault = fault_of(error)
    if isinstance(error, InputError) and fault.status == "INVALID_ARGUMENT":
        text = visit.words.message(error.message)
        if visit.path.startswith("/save/"):  # no form leads there
            visit.show("base.html")
            return visit.page(400, notice=text)
        forms.show_form(visit)
        return visit.page(400, fault={"field": error.field, "text": text})
    if fault.status == "INTERNAL" or not visit.values:
        visit.show("base.html")
    visit.may_go_on = fault.status != "INTERNAL"
    status = {"INTERNAL": 500, "DEADLINE_EXCEEDED": 504}.get(fault.status, 503)
    return visit.page(status, notice=visit.words.gettext(_NOTICES.get(fault.message.id, _TOO_LONG)))


def _no_such_page(visit: Visit) -> Reply:
    if (name := visit.path.rstrip("/")) in SCREENS:  # as a static host writes that address
        return Reply.redirect(visit.here().replace(visit.path[1:], name[1:], 1))
    visit.show("base.html")
    return visit.page(404, notice=visit.words.gettext("There is no such page."))
