"""A whole match as South against the computer, over HTTP, with no rule of the game in this program.

manille serve --http 127.0.0.1:8080
python examples/play.py http://127.0.0.1:8080 manillen
"""

import json
import random
import sys
from urllib.request import ProxyHandler, Request, build_opener

url = f"{sys.argv[1]}/manille.v1.SolverService/PlayGame"
game = {"rules": {"variant": sys.argv[2]}, "seed": random.getrandbits(53), "leader": "SEAT_NORTH"}
game |= {"computers": ["SEAT_NORTH", "SEAT_EAST", "SEAT_WEST"], "actions": []}
while True:
    request = Request(url, json.dumps(game).encode(), {"Content-Type": "application/json"})
    now = json.load(build_opener(ProxyHandler({})).open(request))  # with no key for what is empty
    history = now.get("history", [])
    for turn in history[len(game["actions"]) :]:
        print(turn["seat"], turn["action"])
    if "toAct" not in now:
        break
    print("Your hand:", *(f"{card['rank']}/{card['suit']}" for card in now["view"]["hand"]))
    while (choice := input(f"Choose from {' '.join(now['actions'])}\n")) not in now["actions"]:
        pass
    game["actions"] = [*(turn["action"] for turn in history), choice]
print("Won by", now["sheet"]["winner"], now["sheet"]["total"])
