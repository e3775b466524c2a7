"""`manille rules`: list the variants and the switches."""

from manille import Rules
from manille.deals.values.options import rules_from
from manille.game.rules import SWITCHES
from manille.notation.options import RawOptions
from manille.questions.variants import ListVariants

from ...render.layout import paragraphs, table
from ..asking import ask, say_json
from ..flags import SERVICE, takes
from ..inputs import command
from ..speaking import say, terminal


@command
@takes("variant set language json", SERVICE)
def rules(options: RawOptions) -> None:
    """List the variants and the house-rule switches.

    With --variant or --set, show every switch of that one game.

    \b
    manille rules --variant manillen --set beat_partner=true
    """
    is_one_game = bool(options.keys() & {"variant", "set"})
    variants = (rules_from(options),) if is_one_game else ask(options, ListVariants())
    if "as_json" in options:
        say_json({"variants": [_record(variant) for variant in variants], "switches": SWITCHES})
        return
    _, shown = terminal().gettext, variants[0]
    games = [_("Variant"), _("Pack"), ">" + _("Points"), _("Trump"), ">" + _("Match to"), _("Also")]
    switches = [[name, _value(getattr(shown, name)), _(text)] for name, text in SWITCHES.items()]
    say(
        paragraphs(
            table(games, map(_summary, variants)),
            table([_("Switch"), _("In {variant}", variant=shown.variant), _("Meaning")], switches),
            _("Change a switch with --set, as in --set must_win=false."),
        )
    )


def _record(variant: Rules) -> dict[str, object]:
    facts = {"variant": variant.variant, "pack": variant.pack.value}
    switches = {name: getattr(variant, name) for name in SWITCHES}
    return {**facts, "total_points": variant.total_points, **switches}


def _summary(variant: Rules) -> list[object]:
    extras = [name for name in SWITCHES if name != "must_win" and getattr(variant, name) is True]
    extras += ["doubles"] if variant.double_multipliers else []
    pack, points = variant.pack.value, variant.total_points
    return [variant.variant, pack, points, variant.chooser, variant.target, " ".join(extras)]


def _value(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(str, value if len(value) < 6 else (*value[:3], "..."))) or "none"
    return str(value).lower()
