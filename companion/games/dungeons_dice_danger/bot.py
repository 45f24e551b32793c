"""A sensible player: it heads for monsters and treasure, and spends charges and torches to avoid damage."""

import random

from companion.engine import Action, Question, Random, Seat

from .map import Room
from .moves import Done, EndGame, Mark, TakeBack
from .state import Delve
from .turn import PAIRS, Turn, turn_of

_WORTH = {"gem": 5, "gold": 4, "chest": 6, "fist": 7, "activating": 4, "beacon": 4, "start": -1}
_PAPER_ROUNDS = 30


def bot(delve: Delve, seat: Seat, question: Question, rng: random.Random) -> Action:
    offered = [choice.action for choice in question.choices if choice.action != TakeBack()]
    if question.dice is not None:
        return EndGame() if EndGame() in offered and delve.round >= _PAPER_ROUNDS else Random()
    if delve.phase != "choose" or (turn := turn_of(delve, seat)).abilities_on_offer:
        return rng.choice(offered)
    rescuing = turn.used < PAIRS and PAIRS not in turn.usable.values()
    cost = {"dice": 0, "charge": 1 if rescuing else 6, "torch": 3 if rescuing else 6}
    worth = {
        (room, using): _worth(turn, room) - cost[using] + 2 * rng.random()
        for room, using in turn.options
        if using in cost
    }
    best = max(worth, key=worth.__getitem__, default=None)
    if best is None or (turn.used == PAIRS and worth[best] < 0):
        return Done()
    return Mark(turn.map.rooms[best[0]].id, best[1])


def _worth(turn: Turn, room: Room) -> float:
    map_, marks = turn.map, turn.sheet.marks
    if room in map_.monsters:
        return 5 + 2 * marks[room] / map_.boxes[room]
    opened = [each for each in map_.beside[room] if not marks[each] and each not in turn.targets.single]
    return _WORTH.get(map_.spaces[room].kind, 0) + sum(3 if each in map_.monsters else 1 for each in opened)
