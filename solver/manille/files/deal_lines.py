"""Records from plain text: a deal on a line or on a few, or PBN's tags."""

import re
from collections.abc import Iterator

from ..messages import worded
from ..notation.diagrams import DOTTED_HAND, holdings_in, is_whole_deal, seats_on
from ..notation.lexicon import as_word, meanings, plain, words_for
from ..notation.pbn import games_in
from ..notation.titles import title_facts
from .guidance import Guidance
from .headers import header_of_keys
from .record import Entry, Note, Record, TableRow, made_record
from .text import Line

_NUMBERED = re.compile(r"\s*(\d{1,9})[.):]\s+(?=\S)")
_NUMBERED_WORD = re.compile(r"\s*([^\W\d]{3,9}) ?\d\d?\b")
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


def _is_a_trick(text: str) -> bool:
    found = _NUMBERED_WORD.match(text)
    return bool(found and as_word(found[1], "play") in words_for("trick"))


class _Gathered:
    """The lines so far of a deal that takes several."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.tricks: list[Line] = []
        self.suits = 0
        self.title: dict[str, str] = {}

    def records(self) -> Iterator[Entry]:
        """Too few lines for a deal are each a record of their own. Then it begins anew."""
        is_one_deal = self.suits >= 12 or self.tricks
        for lines in [self.lines] if is_one_deal else [[line] for line in self.lines]:
            parts = {"deal": lines, "play": self.tricks}
            options = {key: "\n".join(text for _, text in its) for key, its in parts.items() if its}
            yield Record, (lines or self.tricks)[0][0], options | self.title
            self.title = {}
        self.lines, self.tricks, self.suits = [], [], 0

    def has_label_of(self, text: str) -> bool:
        label = re.match(r"\s*\w+ ?[:=]", text)
        return bool(label and any(line.startswith(label[0]) for _, line in self.lines))


def deal_records(lines: Iterator[Line], warn: Note) -> Iterator[Entry]:
    """A deal's row is that of its first line, and a number before it is its id.

    A deal is given as soon as it is whole. Only under a title may its tricks still follow.
    """
    deal, has_begun = _Gathered(), False
    for row, written in lines:
        text = "" if is_comment(written) else _NOTE.sub("", written)
        if not text.strip(',;\t| "\xa0'):
            if deal.suits == 12 == 4 * len(deal.lines) and not written.strip():  # a hand left out
                yield from deal.records()
            continue
        if _is_a_trick(text):
            yield from deal.records() if deal.tricks and re.match(r"\D*1\b", text) else ()
            deal.tricks.append((row, text))
            continue
        number = _NUMBERED.match(text)
        text = text[number.end() :] if number else text
        suits = suits_on(text)
        title = None if is_whole_deal(text) else title_facts(text)
        is_next = deal.tricks or deal.suits >= 16 or (suits == 4 and deal.has_label_of(text))
        if number or title or suits is None or is_next:
            yield from deal.records()
        deal.title |= {"id": number[1]} if number else {}
        if title:
            deal.title = ({} if "id" in title else deal.title) | title
        elif title is not None and suits is None and not (has_begun or number):
            warn(worded("title_passed_over", row=row, given=text))
        else:
            deal.lines.append((row, text))
            deal.suits, has_begun = deal.suits + (16 if suits is None else suits), True
            if (deal.suits >= 16 and deal.title.keys() <= {"id"}) or len(deal.lines) >= 20:
                yield from deal.records()
    yield from deal.records()


def pbn_records(lines: Iterator[Line], guidance: Guidance, warn: Note) -> Iterator[Record]:
    """A tag that is not known is as a column of a table."""
    uses = {tag.lower(): use for tag, use in guidance.columns.items()}
    for game in games_in(lines, warn, is_whole_deal, uses):
        tags = (*game.others,)
        others = TableRow(header_of_keys(tags, guidance), game.row, [*game.others.values()])
        if guidance.rows.get(game.row) != "none":
            yield made_record(game.row, game.options, game.error, tags, others)
