"""The screen of an opened file, on which it can be read again in another way.

The server keeps nothing. So a small file goes into the address as its `content`, and a larger one
is `held` by the script, which sends it along each time.
"""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from io import BytesIO

from manille import InputError, OptionError
from manille.files.guidance import Choice, Guidance, choices_of

from ..render.names import DEAL_USES, ROW_USES, SHEET_USES
from ..render.seatings import seatings_of
from ..render.words import read_names
from .forms import form_values, show_form
from .opening import Opened, Opening
from .request import Chore, Reply, Upload, Visit
from .sitting import keys_of_game

_MOST_UNPACKED, _MOST_PACKED = 1 << 20, 24_000  # bytes of a file in an address
_SHARED = ("variant", "set", "leader", "dealer", "names")
_KEYS = {"columns": "column", "rows": "row"}  # of an address, by an option's field


def _packed(upload: Upload) -> str | None:
    if upload.size > _MOST_UNPACKED:
        return None
    upload.file.seek(0)
    packed = zlib.compress(upload.file.read())
    return urlsafe_b64encode(packed).decode() if len(packed) <= _MOST_PACKED else None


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
        return await visit.ask(Opening(upload, defaults, guidance))
    except InputError as error:
        raise type(error)(error.message, "file") from None


def _answers(visit: Visit, opened: Opened) -> list[tuple[Choice, str]]:
    """Each way to settle the file's question, with its address."""
    found = []
    for choice in choices_of(opened.fault):
        keys = visit.carried(*visit.typed)
        for name, value in choice.options:
            key = _KEYS.get(name, name)
            keys[key] = [*keys.get(key, ()), value] if key in ("column", "row", "set") else [value]
        found.append((choice, visit.link("/file", keys)))
    return found


def _page(visit: Visit, opened: Opened) -> Reply:
    answers, names = _answers(visit, opened), opened.match_keys.get("names")
    players = visit.words.players(read_names(names)) if names else visit.players
    visit.show(
        "file.html",
        address=visit.here(),
        opened=opened,
        answers=answers,
        USES=DEAL_USES if opened.is_list else SHEET_USES,
        ALL_USES=ROW_USES | SHEET_USES | DEAL_USES,
        ROW_USES=ROW_USES,
        seatings=seatings_of(opened.match.names if opened.match else (), players),
        **form_values(visit),
    )
    return visit.page(400 if opened.fault and not answers else 200)


def _straight_on(visit: Visit, opened: Opened) -> str | None:
    """The address of what a file holds, if there is no more than one way to read it."""
    if game := opened.game:
        keys = keys_of_game(game, [action for _, action in game.history])
        return visit.link(
            "/practise", keys, seen=game.progress.finished_count, names=None, opened=True
        )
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
    opened, shared = await _opened(visit, upload), visit.carried("language", *_SHARED)
    if address := _straight_on(visit, opened):
        return Reply.redirect(address)
    if content := await visit.ask(Chore(lambda _: _packed(upload))):
        return Reply.redirect(visit.link("/file", shared, content=content))
    visit.path = "/file"
    visit.read([("held", "true"), *((key, each) for key in shared for each in shared[key])])
    return _page(visit, opened)


async def file(visit: Visit) -> Reply:
    upload = visit.upload or _unpacked(visit.typed.get("content", ""))
    opened = await _opened(visit, upload)
    address = opened.game and _straight_on(visit, opened)
    return Reply.redirect(address) if address else _page(visit, opened)
