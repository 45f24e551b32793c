"""Short ways to tell a game of Talisman."""

from companion.engine import read_pack
from companion.games.talisman_dungeon import GAME
from tests.support.playing import Story, roll

ACCEPT = {"type": "accept"}
GO_ON = {"type": "go-on"}
CORRIDOR = {"type": "corridor"}
QUIET = {"type": "corridor", "quiet": True}
ENTRANCE = {"type": "entrance"}
DOOR = {"type": "door"}
LEAVE = {"type": "leave"}
WIN = (roll(6), roll(1), ACCEPT)
LOSE = (roll(1), roll(6), ACCEPT)


def real_deck(*players, sheet=None, pack=None, **options):
    """Everybody has entered, with Strength 4, Craft 4, 4 lives and 1 gold unless `sheet` says otherwise."""
    story = Story(GAME, *players, mode="box", pack=pack, **options)
    for seat in range(len(players)):
        story.do({"type": "enter", "strength": 4, "craft": 4} | (sheet or {}), seat=seat)
    return story


def pack(**content):
    basics = {
        "characters": [{"name": "Tester", "strength": 4, "craft": 4}],
        "deck": [{"name": "Rat", "strength": 1, "copies": 10}],
        "treasures": [{"name": f"Gem {number}"} for number in range(12)],
    }
    return read_pack(GAME, {"format": 1, "game": GAME.id, "name": "Test"} | basics | content)


def from_pack(*players, **content):
    story = Story(GAME, *players, pack=pack(**content))
    for seat in range(len(players)):
        story.do({"type": "choose", "character": 0}, seat=seat)
    return story


def new_room(level, chamber=False, name=""):
    return roll(3), {"type": "discover", "level": level, "chamber": chamber, "name": name}


def visit(room, die=3):
    return roll(die), {"type": "visit", "room": room}


def enemy(value, trait="strength"):
    return {"type": "meet", "trait": trait, "value": value}


def hero(story, seat=0):
    return story.view["heroes"][seat]


def room(story, at=0):
    return story.view["rooms"][at]


def names(cards):
    return sorted(card["name"] for card in cards)


def prompt(story):
    (question,) = (each for each in story.questions.values() if each.waiting)
    return question.prompt


THINGS = {"lives": 1, "objects": 2, "gold": 3, "followers": 1, "trophies": 5}


def things(sheet):
    return {name: len(sheet[name]) if isinstance(sheet[name], list) else sheet[name] for name in THINGS}


def wrong_death(client):
    """Ana has `THINGS`, and has just lost a life that her armour saved. Gives the game's id, and that step."""
    game_id = client.start(GAME.id, "Ana", "Bo", mode="box")
    client.act(game_id, {"type": "enter", "seat": 0}, {"type": "enter", "seat": 1})
    for name, number in THINGS.items():
        client.correct(game_id, f"heroes.0.{name}", number)
    client.act(game_id, *new_room(1), enemy(4), *LOSE)
    return game_id, client.table.games.get(game_id).step
