"""A whole match as South against the computer, over HTTP, with no rule of the game in this program.

manille serve --http 127.0.0.1:8080
python examples/play.py http://127.0.0.1:8080 manillen
"""

import json
import random
import sys
from urllib.request import ProxyHandler, Request, build_opener

url = f"{sys.argv[1]}/manille.v1.SolverService/PlayGame"
asked = {"rules": {"variant": sys.argv[2]}, "seed": random.randrange(1, 2**53)}
asked |= {"leader": "SEAT_NORTH", "computers": ["SEAT_NORTH", "SEAT_EAST", "SEAT_WEST"]}
while True:
    request = Request(url, json.dumps(asked).encode(), {"Content-Type": "application/json"})
    now = json.load(build_opener(ProxyHandler({})).open(request))  # with no key for what is empty
    for turn in now.get("history", []):
        print(turn["seat"], turn["action"])
    if "toAct" not in now:
        break
    hand = [card for card in now["view"]["hand"] if card not in now["view"].get("play", [])]
    print("Points:", now["table"]["points"])
    print("Your hand:", *(f"{card['rank']}/{card['suit']}" for card in hand))
    choices = ["CLAIM"] if now.get("isSettled") else now["actions"]
    while (choice := input(f"Choose from {' '.join(choices)}\n")) not in choices:
        pass
    asked = {"state": now["state"], "seat": "SEAT_SOUTH", "actions": [choice]}
print("Won by", now["sheet"]["winner"], now["sheet"]["total"])
