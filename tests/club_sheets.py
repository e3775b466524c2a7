"""Random matches as a secretary writes them: in many layouts, with stray columns and slips."""

import csv
import io
from typing import NamedTuple

import manille
from manille import Call, Rules, Seat, Sides

SIDES = [
    ("Wij", "Zij"),
    ("N/S", "E/W"),
    ("Nous", "Eux"),
    ("Home", "Away"),
    ("Jan & Piet", "An & Els"),
]
PLAYERS = dict(zip(Seat, ("Jan", "An", "Piet", "Els"), strict=True))
# In these, every figure is checked by another, so that any slip in one can be noticed.
CHECKED = ["both", "one cell", "points and scores", "scores and totals", "all"]
LAYOUTS = [*CHECKED, "north", "winner", "winner's score", "own column", "one side"]
LAYOUTS += ["scores", "signed", "totals", "counting down"]
VARIANTS = ["manille", "manille-68", "manillen", "botifarra", "manille-coinchee"]
HARMLESS = {
    "Datum": lambda random: "12/03/2026",
    "Uur": lambda random: f"20:{random.randint(10, 59)}",
    "Tafel": lambda random: 4,
    "Opmerking": lambda random: random.choice(("", "", "mooi gespeeld", "Jan te laat")),
    "Lidnummer": lambda random: random.randint(1000, 9999),
}
BEARING = {
    "Bier": lambda random: random.randint(1, 4),
    "Betaald": lambda random: random.choice(("ja", "nee", "ja")),
}

HEADINGS = ["Geklopt", "Contro", "K/T", "Pof", "Extra", "!", ""]
MARKS = [*"*+●?!°#~>☆👊", "K", "P", "kl", "pof", "boem", "op tafel", "(k)"]


class Written(NamedTuple):
    text: str
    variant: str
    lines: tuple


def evening_of(random, rules, matches):
    """The lines of so many matches, of which the last may be unfinished."""
    deals, most = [], random.randint(8, 40)
    while True:
        doubles = min(random.choice((0, 0, 0, 1, 2)), len(rules.double_multipliers))
        points = random.randint(8, rules.total_points - 8)
        deals.append({"trump": random.choice(rules.trumps), "points": points, "doubles": doubles})
        sheet = manille.score_match(deals, defaults={"variant": rules})
        if sheet.deals[-1].match == matches and (sheet.winner or len(deals) >= most):
            return sheet.deals


def figures_of(layout, ns, ew, line, target):
    points, score, total = line.points, line.score, line.total
    ahead = "" if points.ns == points.ew else "N/S" if points.ns > points.ew else "E/W"
    scores = Sides(*(each or ("" if any(score) else 0) for each in score))

    def both(figures, word=""):
        return {f"{word} {ns}".strip(): figures[0], f"{word} {ew}".strip(): figures[1]}

    return {
        "both": both(points),
        "one cell": {"Uitslag": f"{points.ns}-{points.ew}"},
        "points and scores": both(points, "Punten") | both(scores, "Score"),
        "scores and totals": both(scores) | both(total, "Stand"),
        "all": both(points) | dict(zip("ABCD", (*scores, *total), strict=True)),
        "north": {"Punten": points.ns},
        "winner": {"Won by": ahead, "Points": max(points)},
        "winner's score": {"Gagnant": ahead, "Marque": max(score)},
        "own column": both([each if each == max(points) else "" for each in points]),
        "one side": both((points.ns, "")),
        "scores": both(scores),
        "signed": {"Saldo": f"{score.ns - score.ew:+}"},
        "totals": both(total),
        "counting down": both([target - each for each in total]),
    }[layout]


def sheet_of(random, layout=None, has_slip=False, strays=HARMLESS):
    variant = random.choice(VARIANTS)
    rules, layout = Rules.of(variant), layout or random.choice(CHECKED if has_slip else LAYOUTS)
    lines = evening_of(random, rules, random.choice((1, 1, 2)))
    (ns, ew), rows, number = random.choice(SIDES), [], 0
    is_numbered, dealers = random.random() < 0.7, random.choice((None, None, PLAYERS, {}))
    words = random.choice((("", "contro", "recontro"), (0, 1, 2), ("-", "x2", "x4")))
    chosen = [name for name in strays if random.random() < 0.25]
    for before, line in zip((lines[0], *lines), lines, strict=False):
        number = number + 1 if line.match == before.match else 1
        row = {"Spel": number} if is_numbered else {}
        row |= {} if dealers is None else {"Deler": dealers.get(line.dealer, line.dealer.name)}
        row["Troef"] = "zonder troef" if line.trump is Call.NO_TRUMP else line.trump.value
        row |= {"Geklopt": words[line.doubles]} if rules.double_multipliers else {}
        figures = figures_of(layout, ns, ew, line, rules.target)
        rows.append(row | figures | {name: strays[name](random) for name in chosen})
    if has_slip:
        _slip(random, rows, [*figures])
    if is_numbered and random.random() < 0.1:
        rows.reverse()
    above = random.choice(([], [["Clubavond 12 maart"], []]))
    blank = [""] * (len(rows[0]) - 1)
    is_open = is_numbered and rows[0]["Spel"] == 1 and random.random() < 0.5
    below = [[number + each, *blank] for each in range(1, 4 * is_open)]
    below += random.choice(([], [[], ["Opgesteld door de secretaris"]]))
    text = io.StringIO()
    writer = csv.writer(text, delimiter=random.choice(",;\t"))
    writer.writerows([*above, rows[0], *(row.values() for row in rows), *below])
    return Written(text.getvalue(), variant, lines)


def marked_sheet_of(random):
    """With the points alone, and the doubles or no-trump marked in a way of the club's own."""
    variant = random.choice(VARIANTS[2:])
    rules, rows = Rules.of(variant), []
    lines = evening_of(random, rules, 1)[: random.choice((2, 5, 40))]
    layout, (ns, ew) = random.choice(("both", "one cell", "winner")), random.choice(SIDES)
    heading, no_trump = random.choice(HEADINGS), random.choice((*MARKS, *[None] * 30))
    plain, once = random.choice(("", "", "", "-", "nee", "gewoon")), random.choice(MARKS)
    heading = heading or ("Extra" if " " in once else "")  # or it would be a remark
    words = (plain, once, random.choice((2 * once, *(each for each in MARKS if each != once))))
    words = random.choice((words, words, words, ("", "C", "R"), ("", "M", "T")))
    for number, line in enumerate(lines, 1):
        is_no_trump = line.trump is Call.NO_TRUMP
        row = {"Spel": number, "Troef": "zonder troef" if is_no_trump else line.trump.value}
        row |= {"Troef": "", "Pff": no_trump} if no_trump and is_no_trump else {"Pff": ""}
        row |= {heading: words[line.doubles]}
        rows.append(row | figures_of(layout, ns, ew, line, rules.target))
    if {line.doubles for line in lines} - {0} == {2}:  # a lone mark is fairly taken for one double
        return marked_sheet_of(random)
    text = "\n".join(";".join(map(str, each)) for each in (rows[0], *map(dict.values, rows)))
    return Written(text, variant, lines)


def _slip(random, rows, figures):
    place = random.randrange(len(rows))
    row, heading = rows[place], random.choice(figures)
    kind = random.choice(("digit", "digit", "letter", "twice" if "Spel" in row else "digit"))
    text = str(row[heading])
    if kind == "twice":
        rows.insert(place, row)
    elif kind == "letter":
        row[heading] = f"l{text[1:]}"
    else:
        row[heading] = text[:-1] + random.choice(
            [each for each in "123456789" if each != text[-1:]]
        )
