"""Records from plain text: a deal on a line or on a few, or PBN's tags."""

import re
from collections.abc import Iterator

from ..notation.diagrams import DOTTED_HAND, holdings_in, is_whole_deal, seats_on
from ..notation.lexicon import as_word, meanings, plain, words_for
from ..notation.pbn import games_in
from .guidance import Columns
from .keys import key_names
from .record import Entry, Note, Record, Unused, with_source
from .text import Line

_NUMBERED = re.compile(r"\s*(\d{1,9})[.):]\s+(?=\S)")
_TITLE_KEYS = ("dealer", "leader", "trump", "turned", "doubles", "variant")
_NOTE = re.compile(r"(?<=\s)(?:#|//).*")


def is_comment(text: str) -> bool:
    return text.lstrip().startswith(("#", "%", "//"))


def _is_one_hand(line: str) -> bool:
    if DOTTED_HAND.fullmatch(line):
        return True
    words = "|".join(meanings("seats"))
    labels = re.findall(rf"(?<![A-Z0-9.])(?:[NESWOZ] ?[:=]|(?:{words})\b)", line)
    has_label = re.match(rf"[NESWOZ][ :=]|(?:{words})\b", line)
    return bool(has_label) and len(labels) <= 1 and not re.search("[/|;]", line)


def suits_on(text: str) -> int | None:
    """How many of a deal's sixteen holdings a line has. None if it is no part of a deal."""
    if len(text) > 400 or is_whole_deal(text):
        return None
    line = plain(text, "deal")
    if seats_on(line):
        return 0
    is_labelled = line[1:2] == ":" and line[0] in "SEO" and len(line.split()) > 4
    if not is_labelled and (drawn := holdings_in(line)):
        return len(drawn)
    return 4 if _is_one_hand(line) else None


def _title(text: str) -> dict[str, str] | None:
    """What a line such as `Board 7` or `Deal 7, dealer West, trump hearts` says."""
    found = re.fullmatch(r"\s*([^\W\d]{3,20}) ?(\d{1,9})\b(.{0,200})", text)
    if not found or as_word(found[1], "id") not in words_for("board"):
        return None
    options, key = {"id": found[2]}, None
    for word in re.findall(r"[^\s,;:.=()/|\u2013\u2014-]+", found[3]):
        (name,) = key_names([word])
        if name in _TITLE_KEYS and name not in options and (key is None or options[key]):
            key, options[name] = name, ""
        elif key:
            options[key] = f"{options[key]} {word}".strip()
        else:
            return None
    return options


class _Gathered:
    """The lines so far of a deal that takes several."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.suits = 0
        self.title: dict[str, str] = {}

    def records(self) -> Iterator[Entry]:
        """Too few lines for a deal are each a record of their own. Then it begins anew."""
        is_one_deal = self.suits >= 12
        for lines in [self.lines] if is_one_deal else [[line] for line in self.lines]:
            options = {"deal": "\n".join(text for _, text in lines)}
            yield Record, lines[0][0], options | self.title
            self.title = {}
        self.lines, self.suits = [], 0

    def has_label_of(self, text: str) -> bool:
        label = re.match(r"\s*\w+ ?[:=]", text)
        return bool(label and any(line.startswith(label[0]) for _, line in self.lines))


def deal_records(lines: Iterator[Line]) -> Iterator[Entry]:
    """A deal's row is that of its first line, and a number before it is its id."""
    deal = _Gathered()
    for row, written in lines:
        text = "" if is_comment(written) else _NOTE.sub("", written)
        if not text.strip(',;\t| "\xa0'):
            if deal.suits == 12 == 4 * len(deal.lines) and not written.strip():  # a hand left out
                yield from deal.records()
            continue
        number = _NUMBERED.match(text)
        text = text[number.end() :] if number else text
        title = _title(text)
        suits = None if title else suits_on(text)
        if number or suits is None or (suits == 4 and deal.has_label_of(text)):
            yield from deal.records()
        if title:
            deal.title = title
            continue
        deal.title |= {"id": number[1]} if number else {}
        deal.lines.append((row, text))
        deal.suits += suits or 0
        if suits is None or deal.suits >= 16 or len(deal.lines) >= 20:
            yield from deal.records()
    yield from deal.records()


def pbn_records(lines: Iterator[Line], columns: Columns, warn: Note) -> Iterator[Record]:
    """`columns` says what a tag is, as it does of a table's column."""
    uses = {tag.lower(): use for tag, use in columns.items()}
    for game in games_in(lines, warn, is_whole_deal, uses):
        unused = [Unused(tag, tag, value) for tag, value in game.others.items()]
        yield with_source(Record(game.row, game.options, game.error), None, unused)
