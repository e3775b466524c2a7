"""The words of all five languages, from the tables in `languages/`. No word has two meanings."""

import unicodedata
from functools import cache
from os.path import dirname, join
from typing import Any

from ..errors import NotationError

MAX_TEXT = 4096

_LOOKALIKES = str.maketrans(
    dict(zip("♤♡♢♧❤–—−‐“”„’", '♠♥♦♣♥----"""\'', strict=True))  # noqa: RUF001
    | {"Œ": "OE", "☐": "NO"}
    | dict.fromkeys("✓✔☑✅", "YES")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060")
    | dict.fromkeys(map(chr, range(0xE000, 0xE020)), "\ufffd")  # these stand in for words
)


def plain(text: object, field: str) -> str:
    """Text in capitals, without accents, invisible marks or typographic variants."""
    if not isinstance(text, str):
        raise NotationError.of("not_text_value", field, name=field, given=text)
    if len(text) > MAX_TEXT:
        raise NotationError.of("text_too_long", field, name=field, most=MAX_TEXT)
    if text.isascii():
        return text.upper().strip()
    letters = unicodedata.normalize("NFKD", text).upper().translate(_LOOKALIKES)
    return "".join(each for each in letters if unicodedata.category(each) != "Mn").strip()


def as_word(text: object, field: str) -> str:
    """Plain text as the tables have it: its letters and digits alone."""
    return "".join(filter(str.isalnum, plain(text, field)))


@cache
def tables() -> dict[str, dict[str, Any]]:
    import tomllib  # slow to import, and letters do without

    found = {}
    for language in ("en", "nl", "fr", "ca", "es"):
        with open(join(dirname(__file__), "languages", f"{language}.toml"), "rb") as file:
            found[language] = tomllib.load(file)
    return found


@cache
def words_for(meaning: str) -> frozenset[str]:
    return frozenset(
        as_word(word, "") for table in tables().values() for word in table[meaning].split()
    )


@cache
def meanings(section: str) -> dict[str, str]:
    """By word, of `suits`, `ranks`, `seats`, `sides`, `doubles` or `keys`."""
    return {
        as_word(word, ""): meaning
        for table in tables().values()
        for meaning, words in table[section].items()
        for word in words.split()
    }
