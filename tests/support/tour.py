"""A table with every game under way, for tests and pictures that visit every page."""

import random

LONG_NAMES = [
    "Maximiliana Wolfeschlegelstein",
    "Александра Константинопольская",
    "عبد الرحمن بن محمد الخوارزمي ع",
    "長谷川さくら" * 5,
    "Ελευθέριος Παπακωνσταντινίδηςς",
    "Wwwwwwwwwwwwwwwwwwwwwwwwwwwwww",
]
PAGES = ["/", "/games", "/players", "/dice", "/packs", "/settings?check=1", "/card", "/build", "/calibrate", "/nowhere"]


def under_way(server, kind, mode, names, steps, seed=3):
    """A game some random steps in, but not over. With `steps` of None it is played to its end."""
    rng = random.Random(seed)
    game = server.game(server.start(kind["id"], *names[: kind["max_players"]], mode=mode, seed=seed))
    while game["actions"] and (steps is None or game["version"] <= steps):
        game = server.api(
            f"games/{game['id']}/actions", {"version": game["version"], "action": rng.choice(game["actions"])}
        )
    if steps is not None and game["result"]:
        server.api(f"games/{game['id']}/undo", {"version": game["version"]})
    return game["id"]
