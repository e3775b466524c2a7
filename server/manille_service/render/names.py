"""The names that the pages give to games, house rules and levels."""

from manille import Level


def N_(text: str) -> str:
    """Marks a text that is translated where it is used."""
    return text


GAMES = {
    "manille": N_("Manille (60 points)"),
    "manille-68": N_("Manille (68 points)"),
    "manille-muette": N_("Manille muette (France)"),
    "manille-coinchee": N_("Manille coinchée (France)"),
    "manillen": N_("Manillen (Flanders)"),
    "manilla": N_("Manilla (Spain)"),
    "botifarra": N_("Botifarra (Catalonia)"),
    "botifarra-obligada": N_("Botifarra obligada"),
    "malilla": N_("Malilla (Mexico)"),
}
LEVELS = {Level.STRONG: N_("strong"), Level.QUICK: N_("quick"), Level.EASY: N_("easy")}
_YES_OR_NO = {"true": N_("yes"), "false": N_("no")}
HOUSE_RULES = {
    "must_win": (N_("You must win the trick if you can"), _YES_OR_NO),
    "beat_partner": (N_("Even when partner holds it"), _YES_OR_NO),
    "must_undertrump": (N_("You must undertrump"), _YES_OR_NO),
    "undertrump_ban": (N_("You may not undertrump"), _YES_OR_NO),
    "seven_rule": (N_("No discard of the top card of a suit not yet led"), _YES_OR_NO),
    "obligada": (N_("A card that does not win must be your lowest"), _YES_OR_NO),
    "second_hand_counts": (N_("But second hand may follow with a counting card"), _YES_OR_NO),
    "trick_points": (N_("A point for each trick"), {"1": N_("yes"), "0": N_("no")}),
    "chooser": (
        N_("Who names trump"),
        {
            "leader": N_("the first leader"),
            "dealer": N_("the dealer"),
            "turned": N_("a turned card"),
        },
    ),
    "may_pass": (N_("The choice may be passed to partner"), _YES_OR_NO),
    "no_trump": (N_("No-trump may be named"), _YES_OR_NO),
    "double_multipliers": (
        N_("Doubles"),
        {"none": N_("no"), "2": "×2", "2,4": "×2, ×4", "2,4,8": "×2, ×4, ×8"},  # noqa: RUF001
    ),
    "all_tricks_double": (N_("Taking every trick doubles the score"), _YES_OR_NO),
    "tie_doubles_next": (N_("A tie doubles the next deal"), _YES_OR_NO),
    "ties_accumulate": (N_("Each further tie doubles it again"), _YES_OR_NO),
}
