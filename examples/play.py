"""Play a deal as South against three hint players, with no rule of the game in this program.

manille serve --http 127.0.0.1:8080
python examples/play.py http://127.0.0.1:8080 manillen
"""

import json
import random
import sys
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

URL, VARIANT = sys.argv[1:]
YOU, LEADER, DEALER = "SEAT_SOUTH", "SEAT_NORTH", "SEAT_WEST"


def call(method: str, **request: Any) -> Any:
    body, headers = json.dumps(request).encode(), {"Content-Type": "application/json"}
    posted = Request(f"{URL}/manille.v1.SolverService/{method}", body, headers)
    with build_opener(ProxyHandler({})).open(posted) as response:
        return json.load(response)  # which leaves out what is zero or empty


def name(thing: Any) -> str:
    if isinstance(thing, dict):
        return f"{name(thing['rank'])} of {name(thing['suit'])}"
    return str(thing).split("_", 1)[-1].lower()


def choose(question: str, choices: list[Any]) -> Any:
    numbered = {str(number): each for number, each in enumerate(choices, 1)}
    menu = "  ".join(f"{number}. {name(each)}" for number, each in numbered.items())
    while (typed := input(f"{question} {menu}\n").strip()) not in numbered:
        pass
    return numbered[typed]


def view(seat: str) -> dict[str, Any]:
    return {"hand": hands[name(seat)], "seat": seat, **table}


def wants_to_double(seat: str) -> bool:
    if seat == YOU:
        return bool(choose("Double?", ["no", "yes"]) == "yes")
    return "double" in call("SuggestDouble", view=view(seat))


rules = {"variant": VARIANT}
hands = call("DealCards", rules=rules, seed=random.getrandbits(63))["deals"][0]["hands"]
table: dict[str, Any] = {"rules": rules, "leader": LEADER, "doubles": 0, "play": []}
print("Your hand:", ", ".join(map(name, hands["south"])))

while seat := (now := call("DescribePosition", view=view(YOU))).get("chooser"):
    said = (
        choose("Trump?", now["calls"])
        if seat == YOU
        else call("SuggestTrump", view=view(seat))["best"]
    )
    table |= {"passed": True} if said == "TRUMP_PASS" else {"trump": said}
    print(name(seat), "says", name(said))
if "trump" not in table:  # nobody names it, so one of the dealer's cards is turned
    turned = random.choice(hands[name(DEALER)])
    table |= {
        "trump": turned["suit"].replace("SUIT", "TRUMP"),
        "known": [{"seat": DEALER, "card": turned}],
    }
    print("Turned:", name(turned))
while any(map(wants_to_double, call("DescribePosition", view=view(YOU)).get("doublers", ()))):
    table["doubles"] += 1
    print("Doubled")
while seat := (now := call("DescribePosition", view=view(YOU))).get("toPlay"):
    card = (
        choose("Card?", now["legal"])
        if seat == YOU
        else call("SuggestCard", view=view(seat))["best"]
    )
    table["play"].append(card)
    print(name(seat), "plays", name(card))
print(f"Score: N/S {now['score'].get('ns', 0)}, E/W {now['score'].get('ew', 0)}")
