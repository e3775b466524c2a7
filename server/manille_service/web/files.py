"""The screen of an opened file, on which it can be read again in another way.

The script keeps the file, and sends it along each time. An address says only how it is read, by the
numbers of its tabs and columns. Those of earlier releases have the whole file as their `content`.
"""

import zlib
from base64 import urlsafe_b64decode
from functools import partial
from io import BytesIO

from manille import InputError, OptionError
from manille.deals.values.to_options import Keys
from manille.files.guidance import Choice, Guidance, choices_of
from manille.questions.question import Work

from ..render.names import DEAL_USES, ROW_USES, SHEET_USES
from ..render.seatings import seatings_of
from ..render.words import read_names
from .forms import form_values, show_form
from .opening import SMALL_FILE_BYTES, Opened, contents_of
from .sitting import keys_of_game
from .visit import Chore, Document, Reply, Upload, Visit

_MOST_UNPACKED = 1 << 20
_SHARED = ("variant", "set", "leader", "dealer", "names")
_KEYS = {"columns": "column", "rows": "row"}  # of an address, by an option's field


def _unpacked(text: str) -> Upload:
    try:
        unpacker = zlib.decompressobj()
        content = unpacker.decompress(urlsafe_b64decode(text), _MOST_UNPACKED + 1)
        if unpacker.eof:
            return Upload(BytesIO(content), len(content))
    except (ValueError, zlib.error):
        pass
    raise OptionError.of("address_damaged", "file")


async def _opened(visit: Visit, upload: Upload) -> Opened:
    columns, rows = (
        [each.rpartition("=") for each in visit.typed.getlist(key)] for key in ("column", "row")
    )
    try:
        guidance = Guidance.of(
            {f"column {name}" if name.isdigit() else name: use for name, _, use in columns},
            {name: use for name, _, use in rows},
            visit.typed.get("sheet"),
        )
        defaults = {key: value for key, value in visit.options.items() if key in _SHARED}
        work = Work(is_long=upload.size > SMALL_FILE_BYTES)
        return await visit.ask(Chore(partial(contents_of, upload, defaults, guidance), work))
    except InputError as error:
        raise type(error)(error.message, "file") from None


def _tab_key(name: str, opened: Opened) -> str:
    """Its number, unless another tab is called so."""
    number = str([*opened.tabs].index(name) + 1) if name in opened.tabs else name
    return name if number in opened.tabs else number


def _by_number(key: str, value: str, opened: Opened) -> str:
    heading, _, use = value.rpartition("=")
    headings = [column.heading for column in opened.columns]
    if key == "column" and headings.count(heading) == 1:
        return f"{headings.index(heading) + 1}={use}"
    return _tab_key(value, opened) if key == "sheet" else value


def _answers(visit: Visit, opened: Opened) -> list[tuple[Choice, str]]:
    """Each way to settle the file's question, with its address."""
    found = []
    for choice in choices_of(opened.fault):
        keys = dict(visit.place)
        for name, value in choice.options:
            key = _KEYS.get(name, name)
            earlier = keys.get(key, ()) if key in ("column", "row", "set") else ()
            keys[key] = [*earlier, _by_number(key, value, opened)]
        found.append((choice, visit.within(**keys)))
    return found


def _page(visit: Visit, opened: Opened) -> Reply:
    visit.path, names = "/file", opened.match_keys.get("names")
    content: Keys = {"content": None if visit.upload else visit.typed.get("content")}
    visit.keep(Document("file", content), visit.carried(*_SHARED, "column", "row", "sheet"))
    players, answers = (
        visit.words.players(read_names(names)) if names else visit.players,
        _answers(visit, opened),
    )
    visit.show(
        "file.html",
        opened=opened,
        answers=answers,
        tabs={name: _tab_key(name, opened) for name in opened.tabs},
        USES=DEAL_USES if opened.is_list else SHEET_USES,
        ALL_USES=ROW_USES | SHEET_USES | DEAL_USES,
        ROW_USES=ROW_USES,
        seatings=seatings_of(opened.match.names if opened.match else (), players),
        **form_values(visit),
    )
    return visit.page(400 if opened.fault and not answers else 200)


def _match_link(visit: Visit, opened: Opened) -> str | None:
    if not (game := opened.game):
        return None
    keys = keys_of_game(game, [action for _, action in game.history])
    return visit.link("/practise", opened.how | keys, seen=game.progress.finished_count)


def _straight_on(visit: Visit, opened: Opened) -> str | None:
    """The address of what a file holds, if there is no more than one way to read it."""
    if opened.columns or opened.tabs or opened.warnings:
        return None
    if opened.match and not opened.match.warnings:
        return visit.link("/match", opened.match_keys)
    return visit.link("/", opened.deals[0].keys) if len(opened.deals) == 1 else None


async def open_file(visit: Visit) -> Reply | None:
    upload = visit.upload
    if upload is None:  # a browser has come back to where it sent a file
        show_form(visit)
        return None
    if not upload.size:
        raise OptionError.of("file_missing", "file")
    opened = await _opened(visit, upload)
    address = _match_link(visit, opened) or _straight_on(visit, opened)
    return Reply.redirect(address) if address else _page(visit, opened)


async def file(visit: Visit) -> Reply:
    upload = visit.upload if visit.upload and visit.upload.size else None
    if not (upload or "content" in visit.typed):
        raise OptionError.of("file_missing", "file")
    opened = await _opened(visit, upload or _unpacked(visit.typed["content"]))
    address = _match_link(visit, opened)
    return Reply.redirect(address) if address else _page(visit, opened)
