"""What a run says for all of its records."""

from ..deals.values.options import overlaid, rules_from
from ..deals.values.reader import Reader
from ..notation.options import RawOptions
from .guess_language import is_ours, without_letters
from .record import SAVED_GAME, Record, saved_game_misplaced


class Defaults:
    """The rules are read once, for all the records that name no variant of their own."""

    def __init__(self, options: RawOptions) -> None:
        self.options, self.rules = {**options}, rules_from(options)
        self._with_rules = {**options}
        if "variant" in options:
            self._with_rules["variant"] = self.rules
            self._with_rules.pop("set", None)

    def reader(self, record: Record) -> Reader:
        """Raises the record's error, if it has one."""
        if record.error:
            raise record.error
        if SAVED_GAME in record.options:
            raise saved_game_misplaced()
        return Reader(record.options, self._filled_in)

    def _filled_in(self, own: RawOptions) -> RawOptions:
        defaults: RawOptions = self.options if "variant" in own else self._with_rules
        if defaults.get("lang", "en") != "en" and is_ours(own):
            own = {"lang": "en", **own}
        if "lang" in own and defaults.get("lang", own["lang"]) != own["lang"]:
            defaults = without_letters(defaults, rules_from(overlaid(defaults, own)))
        return overlaid(defaults, own)
