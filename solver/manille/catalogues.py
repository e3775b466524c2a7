"""All that people read, in five languages: the gettext catalogues in `locale/`."""

import re
from collections.abc import Mapping
from functools import cache
from os.path import dirname, join
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gettext import GNUTranslations

LANGUAGES = {"en": "English", "nl": "Nederlands", "fr": "Français", "es": "Español", "ca": "Català"}


def N_(text: str) -> str:
    """Marks a text that is translated where it is used."""
    return text


def language_of(tag: str) -> str:
    """Of a tag such as `nl-BE` or `es_MX.UTF-8`."""
    return re.split(r"[-_.;@]", tag.strip().lower(), maxsplit=1)[0]


@cache
def catalogue(language: str) -> "GNUTranslations":
    from gettext import GNUTranslations  # a solve has nothing to say

    with open(join(dirname(__file__), "locale", f"{language}.mo"), "rb") as file:
        return GNUTranslations(file)


@cache
def sentence(kind: str, id: str, language: str) -> str:
    """Of a `message` or a `reason`. One that is not known is its id."""
    return catalogue(language).pgettext(kind, id)


class Blank(str):
    """`{count:# card|# cards}` goes by the number, and `{suit:de #|d'#}` by a first vowel."""

    language: str

    @staticmethod
    def of(value: object, language: str) -> "Blank":
        blank = Blank(value)
        blank.language = language
        return blank

    def __format__(self, forms: str) -> str:
        if not forms:
            return str(self)
        if (digits := self.replace(",", "")).isdecimal():
            form = int(catalogue(self.language).npgettext("plural form", "0", "1", int(digits)))
        else:
            form = bool(re.match(r"[AEIOUaeiou][a-z]", self))
        return forms.split("|")[form].replace("#", self)


def filled(text: str, language: str, blanks: Mapping[str, object]) -> str:
    return text.format_map({name: Blank.of(value, language) for name, value in blanks.items()})
