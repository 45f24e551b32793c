"""Small dungeons, written as a pack file would hold them, and the actions that play them."""

from companion.engine import read_pack
from companion.games.dungeons_dice_danger import GAME
from tests.support.playing import Story, roll

DONE = {"type": "done"}
TAKE_BACK = {"type": "take-back"}
LIFE = [0, 1, 2, 4, 6, 8, 10, 12, 14, 20]
#: Out of everyone's reach, so that a game does not end while a test looks at something else.
FAR_AWAY = {"id": "far", "name": "Far", "x": 900, "y": 900, "boxes": 30}


def space(id, number, kind="plain", joins="", **rest):
    return {"id": id, "x": 50, "y": 50, "number": number, "kind": kind, "joins": joins.split(), **rest}


def start(id, number, **rest):
    return space(id, number, "start", **rest)


def monster(id, boxes, live, joins="", **rest):
    rewards = {"first": {"gems": 2}, "second": {"gems": 1}}
    place = {"id": id, "name": id.title(), "x": 300, "y": 300, "joins": joins.split()}
    return {**place, "boxes": boxes, "live": live, **rewards, **rest}


def boss(boxes, live, joins=""):
    return monster("boss", boxes, live, joins, boss=True, first={"gems": 6, "damage": 2}, second={})


def dungeon(*rooms, endless=True, **rest):
    monsters = [room for room in rooms if "boxes" in room] + [FAR_AWAY] * endless
    spaces = [room for room in rooms if "boxes" not in room]
    return {"name": "Test", "life": LIFE, "spaces": spaces, "monsters": monsters, **rest}


def pack_of(*dungeons):
    return read_pack(GAME, {"format": 1, "game": GAME.id, "name": "Mine", "dungeons": list(dungeons)})


def mark(space, using="dice"):
    return {"type": "mark", "space": space} | ({} if using == "dice" else {"using": using})


def take(ability):
    return {"type": "take", "ability": ability}


class Delve(Story):
    def __init__(self, printed, players="Ana", **options):
        super().__init__(GAME, *players.split(), pack=pack_of(printed), **options)

    def round(self, dice, *plans):
        """Roll, and give each seat its plan: ids to mark, or actions. A seat that is not then done says so."""
        self.do(roll(*dice))
        for seat, plan in enumerate(plans):
            for step in plan.split() if isinstance(plan, str) else plan:
                self.do(mark(step) if isinstance(step, str) else step, seat=seat)
            if self.view["phase"] == "choose" and seat in self.questions and self.questions[seat].waiting:
                self.do(DONE, seat=seat)
        return self

    def given(self, seat=0, **marks):
        for room, new in marks.items():
            self.do({"type": "amend", "player": seat, "space": room, "old": self.marks(room, seat), "new": new})
        return self

    def sheet(self, seat=0):
        return self.view["sheets"][seat]

    def marks(self, room, seat=0):
        return self.sheet(seat)["rooms"][room]["marks"]

    def lit(self, seat=0, using="dice"):
        marks = (action for action in self.offered(seat) if action["type"] == "mark")
        return {action["space"] for action in marks if action.get("using", "dice") == using}

    def each(self, *path):
        found = self.view["sheets"]
        for key in path:
            found = [each[key] for each in found]
        return found

    @property
    def gems(self):
        return self.each("score", "gems")

    @property
    def waiting(self):
        return [seat for seat, question in self.questions.items() if question.waiting]
