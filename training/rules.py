"""The rules that the network is trained under. It must not count on a variant's own."""

from random import Random

from manille import Rules, list_variants

# Shares of the deals.
_HOUSE_PLAY = 0.22
_HOUSE_NAMING = 0.15
_SWITCHES_OF_PLAY = (
    "must_win beat_partner must_undertrump undertrump_ban seven_rule obligada second_hand_counts"
)
# Each pack gets about a third of the decisions.
_SHARES = {"manillen": 4, "manille": 4, "manille-68": 2, "malilla": 6, "botifarra": 4}


def _with_house_play(rules: Rules, random: Random) -> Rules:
    changed = random.sample([*_SWITCHES_OF_PLAY.split(), "points"], random.choice((1, 1, 2, 3)))
    switches: dict[str, object] = {
        name: not getattr(rules, name) for name in changed if name != "points"
    }
    if switches.get("must_undertrump"):
        switches["undertrump_ban"] = False
    if "points" in changed:
        most = random.choice((0, 2, 5, 11, 11))
        points = sorted(random.choices(range(most + 1), k=5), reverse=True)
        of_trick = random.choice((0, 1, 1, 2)) if any(points) else 1
        switches |= {"card_points": points, "trick_points": of_trick}
    return Rules.of(rules, **switches)


def drawn_rules(random: Random) -> Rules:
    variants = list_variants()
    rules = random.choices(variants, [_SHARES.get(each.variant, 1.5) for each in variants])[0]
    if random.random() < _HOUSE_PLAY:
        rules = _with_house_play(rules, random)
    if random.random() < _HOUSE_NAMING:
        rules = Rules.of(
            rules,
            chooser=random.choice(("leader", "dealer", "turned")),
            may_pass=random.random() < 0.5,
            no_trump=random.random() < 0.5,
            double_multipliers=random.choice(((), (2, 4, 8))),
            all_tricks_double=random.random() < 0.3,
        )
    return rules
