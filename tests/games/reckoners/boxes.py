"""An owner's box: the practice cards with rows of seven symbols, and games that stand at their first round."""

from companion.engine import pack_document
from companion.games.reckoners import GAME
from tests.support.playing import roll

NEXT = {"type": "next"}
STARTERS = ("Cinderwake", "Glasswasp", "Tarpit", "Vellum", "Slagheap", "Sleetjaw", "Undertow Jack")


def box(**changes):
    document = pack_document(GAME, GAME.practice_pack)
    epics = [{**epic, "slots": [*epic["slots"], "fortify", "base", "population"][:7]} for epic in document["epics"]]
    return {**document, "name": "Ours", "practice": False, "epics": epics, **changes}


def opening(districts, on_screen=False):
    """With Steelheart in district 0, the actions that lead to round 1 and leave him in district 1."""
    cards = ({"type": "answer", "need": f"0.district.{at}.epic", "value": STARTERS[at]} for at in range(districts))
    return [*cards, NEXT, roll(1), *[NEXT] * (not on_screen)]


def started(server, *names, pack=None, **options):
    game = server.start("reckoners", *names, mode="box", pack=server.api("packs", pack or box())["id"], **options)
    server.correct(game, "steelheart.district", 0)
    server.act(game, *opening(len(names) + 1, options.get("on_screen")))
    return game


def use(on, target=None):
    return {"type": "use-symbol", "on": on, "target": target}
