"""Portable Bridge Notation, read by its grammar in one pass."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from ..errors import AmbiguousError, InputError, NotationError
from ..game.cards import SEAT_NAMES, SEATS, Seat
from ..messages import Message, worded
from .lexicon import as_word, meanings

Line = tuple[int, str]

# A string ends with its line at the latest, so that nothing is ever scanned twice.
_TOKEN = re.compile(r'"(?:[^"\\]|\\.?)*+"?|[\[\]{;]|[^\[\]{;"]+')
_TAG_LINE = re.compile(r'\s*\[\s*\w+\s*"')
_READ = ("deal", "dealer", "leader", "trump", "turned", "doubles", "variant", "contract")
# These tags of the standard cannot change a result.
_IDLE = """event site date time round table room section stage north east south west vulnerable
result score scoring annotator generator auction""".split()
_CONTRACT = re.compile(r"\d?(NT|[SHDC])(X{0,2})")
_STRAINS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs", "NT": "NT"}
_MOST_OTHER_TAGS = 100
_LONGEST_COMMENT = 10_000  # lines


@dataclass
class PbnGame:
    """Its row is that of its deal."""

    row: int = 0
    tags: dict[str, str] = field(default_factory=dict)  # by the key that each is read as
    others: dict[str, str] = field(default_factory=dict)  # that are not read, but might matter
    error: InputError | None = None
    count: int = 0  # of its tags since the last blank line, those that are not read included

    @property
    def options(self) -> dict[str, object]:
        found = {key: value for key, value in self.tags.items() if value.strip(" ?")}
        contract = found.pop("contract", "Pass")
        if named := _CONTRACT.fullmatch(contract.upper()):
            found = {"trump": _STRAINS[named[1]], **found}
            found = {"doubles": str(len(named[2])), **found} if named[2] else found
        elif contract.title() != "Pass":
            found.setdefault("trump", contract)
        for key in ("dealer", "leader"):  # as a word: PBN has English letters in any language
            if found.get(key) in SEATS:
                found[key] = SEAT_NAMES[Seat(found[key])]
        return {**found}


def _key_of(tag: str, uses: Mapping[str, str]) -> str | None:
    """`none` for a tag that cannot matter, and None for one that is not known."""
    key = "leader" if tag == "play" else meanings("keys").get(as_word(tag[:80], "deal"), tag)
    known = "id" if tag == "board" else "none" if tag in _IDLE else key if key in _READ else None
    return uses.get(tag, known)


def _tokens(lines: Iterable[Line], warn: Callable[[Message], None]) -> Iterator[Line]:
    """Without the comments. A blank line is an empty token.

    A comment that meets another, or the end, after lines of tags was never closed: those count.
    """
    opened, inside = 0, list[Line]()

    def unclosed() -> Iterator[Line]:
        warn(worded("pbn_comment_open", row=opened))
        yield opened, ""
        yield from _tokens(inside, warn)

    for row, text in lines:
        place = 0
        if opened:
            brace = re.search("[{}]", text)
            is_cut_off = inside and (len(inside) > _LONGEST_COMMENT or (brace and brace[0] == "{"))
            if is_cut_off:
                yield from unclosed()
            elif (place := text.find("}") + 1) == 0:
                inside += [(row, text)] if inside or _TAG_LINE.match(text) else []
                continue
            opened, inside = 0, []
        elif not text.strip():
            yield row, ""
        if text.startswith(("%", "#", "//")):
            continue
        while (token := _TOKEN.match(text, place)) and token[0] != ";":
            place = token.end()
            if token[0] == "{" and (place := text.find("}", place) + 1) == 0:
                opened = row
                break
            if token[0] != "{" and token[0].strip():
                yield row, token[0].strip()
    if opened:
        yield from unclosed()


def _items(tokens: Iterator[Line]) -> Iterator[tuple[int, str | None, str | None]]:
    """A tag's name and its value, which is None if it is faulty. Other text has no name."""
    row, parts = 0, list[str]()
    for at, token in tokens:
        if parts and (token in ("[", "]", "") or len(parts) == 3):
            name = (parts[1:2] or [""])[0]
            is_whole = token == "]" and len(parts) == 3 and re.fullmatch(r'".*"', parts[2])
            yield row, name.lower(), parts[2][1:-1] if is_whole and name.isidentifier() else None
            parts = []
            if token not in ("[", ""):
                continue
        if token == "[":
            row, parts = at, [token]
        elif parts:
            parts.append(token)
        else:
            yield at, None, token
    if parts:
        yield row, (parts[1:2] or [""])[0].lower(), None


def _groups(
    lines: Iterable[Line],
    warn: Callable[[Message], None],
    is_deal: Callable[[str], bool],
    uses: Mapping[str, str],
) -> Iterator[PbnGame]:
    """The tags up to a blank line, or up to one that comes again after a deal."""
    game, latest = PbnGame(), ""
    for row, name, value in _items(_tokens(lines, warn)):
        name = name and name.partition(" ")[0]
        key = name and _key_of(name, uses)
        is_next = key in game.tags and "deal" in game.tags and game.tags["deal"] != value
        is_loose = name is None and value and is_deal(value)
        if game.count and (is_next or is_loose or (name is None and not value)):
            yield game
            game, latest = PbnGame(), ""
        if is_loose:
            yield PbnGame(row, {"deal": value or ""}, count=2)
        elif name is None and latest == "play" and (value or "").strip("*- "):
            game.error = NotationError.of("pbn_play_section", "play")
        elif name is not None:
            game.count, latest = game.count + 1, name
            if key is None and value and len(game.others) < _MOST_OTHER_TAGS:
                game.others[name] = value
            _take(game, row, name, key, value, warn)
    yield game


def _take(
    game: PbnGame,
    row: int,
    name: str,
    key: str | None,
    value: str | None,
    warn: Callable[[Message], None],
) -> None:
    if value is None and key in _READ:
        game.error = NotationError.of("pbn_tag_faulty", name, row=row, given=name)
    elif value is None:
        warn(worded("pbn_tag_faulty", row=row, given=name))
    if key and key != "none":
        game.row = row if key == "deal" else game.row or row
        if game.tags.setdefault(key, value or "") != (value or ""):
            warn(worded("pbn_tag_repeated", row=row, given=name))


def _joined(groups: Iterator[PbnGame]) -> Iterator[PbnGame]:
    """Some programs put blank lines between the tags of one game."""
    game, latest = PbnGame(), PbnGame()
    for group in groups:
        is_spaced = game.count == group.count == 1
        if "id" in group.tags:
            _refuse_strays(game, latest)
        if game.tags.keys() & group.tags or ("deal" in game.tags and not is_spaced):
            yield game
            game = PbnGame()
        game.row = group.row if "deal" in group.tags else game.row or group.row
        game.tags |= group.tags
        game.others |= group.others
        game.error, game.count = game.error or group.error, group.count
        if "deal" in game.tags and game.count > 1:  # without waiting for more input
            yield game
            game, latest = PbnGame(), game
    _refuse_strays(game, latest)
    yield game


def _refuse_strays(game: PbnGame, before: PbnGame) -> None:
    """Tags that stand alone after a game that lacks them may be that game's, or the next one's."""
    strays = [
        key for key, value in game.tags.items() if key not in before.tags and value[:2] != "##"
    ]
    if strays and "deal" in before.tags and not game.tags.keys() & {"id", "deal"}:
        raise AmbiguousError.of("pbn_tag_apart", strays[0], row=game.row, given=strays[0])


def games_in(
    lines: Iterable[Line],
    warn: Callable[[Message], None],
    is_deal: Callable[[str], bool] = lambda _: False,
    uses: Mapping[str, str] | None = None,
) -> Iterator[PbnGame]:
    """`#` copies a tag from the game before, and `##` hands it down to the games that lack it."""
    before: dict[str, str] = {}
    inherited: dict[str, str] = {}
    for game in _joined(_groups(lines, warn, is_deal, uses or {})):
        is_game = game.tags.keys() & {"deal", "id"}
        for name, value in game.tags.items():
            if value in ("#", "##"):
                game.tags[name] = before.get(name, "")
            elif value.startswith("##"):
                game.tags[name] = inherited[name] = value[2:]
        game.tags = inherited | game.tags
        before |= game.tags
        if is_game:
            yield game


def first_game(text: str) -> PbnGame | None:
    """Of a text that is given as a deal. A fault counts only in a tag that is read."""
    if not re.search(r'\[\s*\w+\s*"', text):
        return None
    game = next(games_in(enumerate(text.splitlines(), 1), lambda _: None), None)
    if game and game.error:
        raise game.error
    return game
