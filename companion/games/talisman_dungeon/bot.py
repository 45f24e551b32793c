"""A sensible player for `companion simulate`: it picks fights that it can win, and goes home with its hands full."""

import random

from companion.engine import Action, Question, Random, Seat

from . import moves as do
from .state import TRAITS, Delve, Space

_PATIENCE = 30


def choose(delve: Delve, seat: Seat, question: Question, rng: random.Random) -> Action:
    offered = [choice.action for choice in question.choices]
    if delve.heroes[seat].status != "in":
        late = do.Retire() in offered and _rounds(delve) > _PATIENCE // 2
        return do.Retire() if late else rng.choice([each for each in offered if each != do.Retire()])
    if do.Trade() in offered:
        return do.Trade()
    if do.Leave() in offered and _homeward(delve, seat):
        return do.Leave()
    if question.dice:
        return Random()
    match delve.phase:
        case "move":
            return _way(delve, seat, offered, rng)
        case "meet" if delve.box and not delve.encounter.won and rng.random() < 0.6:
            return do.Meet(rng.choice(TRAITS), rng.randint(1, 2 + delve.here.level))
        case "keep":
            return max(offered, key=lambda action: _use(delve, action))
        case "drop" if not delve.box:
            return min(offered, key=lambda action: _use(delve, action))
    return question.confirm.action if question.confirm else rng.choice(offered)


def _rounds(delve: Delve) -> int:
    return delve.turns // len(delve.heroes)


def _homeward(delve: Delve, seat: Seat) -> bool:
    hero = delve.heroes[seat]
    content = len(hero.objects) >= delve.capacity(seat) or (hero.lives == 1 and bool(hero.objects))
    return content or _rounds(delve) > _PATIENCE or (delve.mapped and not _targets(delve, seat))


def _targets(delve: Delve, seat: Seat) -> list[Space]:
    return [
        room
        for room in delve.rooms
        if (not room.grave or room.objects)
        and room.level <= delve.trait(seat, "strength")
        and all(room.band(trait).value <= delve.trait(seat, trait) for trait in TRAITS)
    ]


def _way(delve: Delve, seat: Seat, offered: list[Action], rng: random.Random) -> Action:
    home, targets = _homeward(delve, seat), _targets(delve, seat)
    if not delve.mapped:
        return do.Entrance() if home and rng.random() < 0.4 else rng.choice(offered)
    goal = 0 if home else min((room.steps for room in targets), key=lambda steps: abs(steps - delve.hero.depth))

    def cost(way: Action) -> int:
        match way:
            case do.Visit(at):
                room = delve.rooms[at]
                if room in targets and not home:
                    return -room.level
                return abs(room.steps - goal) + (1 if room.grave else 20)
            case do.Corridor(depth):
                return abs(depth - goal) + 1
        return goal

    return min(offered, key=cost)


def _use(delve: Delve, action: Action) -> int:
    if not isinstance(action, do.Keep | do.Drop):
        return 0
    treasure = delve.pack.treasures[action.card]
    return treasure.strength * 2 + treasure.craft + treasure.carry * 3
