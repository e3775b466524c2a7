"""The names that the pages give to games, house rules and levels."""

from manille.catalogues import N_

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
LEVELS = {each: each for each in (N_("strong"), N_("quick"), N_("easy"))}  # as they are typed
PACES = {"": N_("one at a time"), "instant": N_("at once")}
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
NUMBER_RULES = {
    "target": N_("Match to"),
    "max_multiplier": N_("The highest multiplier"),
    "card_points": N_("Points of the five highest cards"),
}
# What a column of a score sheet, a column of a list of deals, and a row may be.
SHEET_USES = {
    "none": N_("not used"),
    "id": N_("the deal's number"),
    "match": N_("the match's number"),
    "dealer": N_("Dealer"),
    "leader": N_("First lead"),
    "trump": N_("Trump"),
    "turned": N_("Turned card"),
    "turned_in_score": N_("the turned card, counted in the score"),
    "no_trump": N_("no-trump"),
    "doubles": N_("Doubles"),
    "doubler": N_("who doubled"),
    "multiplier": N_("the multiplier"),
    "double_multiplier": N_("the multiplier of the doubles alone"),
    "all_tricks": N_("every trick"),
    "play": N_("The cards played"),
    "winner": N_("the winner"),
    "side": N_("whose the figure is"),
    "points": N_("points, of N/S or of both"),
    "points_ns": N_("points of N/S"),
    "points_taker": N_("points of the side that named trump"),
    "points_ew": N_("points of E/W"),
    "score": N_("Score"),
    "score_ns": N_("score of N/S"),
    "score_ew": N_("score of E/W"),
    "score_taker": N_("score of the side that named trump"),
    "total": N_("Total"),
    "total_ns": N_("running total of N/S"),
    "total_ew": N_("running total of E/W"),
    "left": N_("what each side still needs"),
    "left_ns": N_("what N/S still need"),
    "left_ew": N_("what E/W still need"),
}
DEAL_USES = {
    **{use: SHEET_USES[use] for use in ("none", "id", "dealer", "leader", "trump", "turned")},
    "deal": N_("The four hands"),
    "north": N_("North"),
    "east": N_("East"),
    "south": N_("South"),
    "west": N_("West"),
    "variant": N_("Game"),
    **{use: SHEET_USES[use] for use in ("doubles", "play", "points")},
}
ROW_USES = {
    "deal": N_("counts as a deal"),
    "all_tricks": N_("every trick"),
    "start": N_("the score brought forward"),
    "match": N_("begins a new match"),
    "shown": N_("read like any other"),
    "none": N_("not used"),
}
