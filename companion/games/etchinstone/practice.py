"""The practice pack. Every name and number in it is our own."""

from typing import Any

from .pack import ENCOUNTERS, TOP_LEVEL, Armour, Card, Dragon, Enemy, EtchinstonePack, Journey, Level, Region, Tier

# At level 2: name, colour; neutral kind and value; ether kind, value and colour; initiative, boost, armour, its colour.
_CARDS: tuple[tuple[Any, ...], ...] = (
    ("Cinder Lash", "red", "attack", 4, "attack", 7, "yellow", 3, 2, 2, None),
    ("Kiln Heart", "red", "attack", 3, "attack", 7, "red", 4, 3, 2, "red"),
    ("Smoke Stair", "red", "move", 4, "move", 7, "gray", 5, 2, 2, None),
    ("Lantern Moth", "red", "either", 3, "move", 6, "blue", 6, 2, 1, "blue"),
    ("Brine Spear", "blue", "attack", 4, "attack", 7, "gray", 4, 2, 2, "blue"),
    ("Otter Road", "blue", "move", 4, "move", 7, "blue", 5, 3, 2, None),
    ("Sleet Veil", "blue", "either", 3, "attack", 6, "red", 3, 3, 3, None),
    ("Millrace", "blue", "move", 3, "either", 6, "yellow", 6, 2, 2, "yellow"),
    ("Amber Fork", "yellow", "attack", 4, "attack", 7, "blue", 6, 1, 2, None),
    ("Hare's Spark", "yellow", "move", 4, "move", 7, "red", 7, 2, 1, "yellow"),
    ("Copper Hum", "yellow", "either", 3, "either", 6, "yellow", 5, 3, 2, None),
    ("Wind Vane", "yellow", "move", 4, "attack", 6, "gray", 4, 3, 2, "gray"),
    ("Slate Fang", "gray", "attack", 5, "attack", 7, "blue", 2, 2, 3, None),
    ("Owl's Errand", "gray", "move", 4, "move", 7, "yellow", 5, 2, 2, "gray"),
    ("Dusk Needle", "gray", "attack", 3, "either", 6, "red", 6, 2, 2, None),
    ("Cairn Song", "gray", "either", 3, "move", 6, "gray", 3, 4, 2, "red"),
)
# What each level adds to those numbers: neutral, ether, initiative, boost, armour. Then the cost of leaving it.
_GROWTH = {1: (-1, -2, -1, -1, -1, 2), 2: (0, 0, 0, 0, 0, 3), 3: (2, 2, 1, 1, 1, 5), 4: (3, 5, 2, 2, 2, None)}

# An enemy: name, HP, initiative, damage, its colour, XP, armour, abilities.
# A journey: name, MP, colour, time, XP, perils.
_REGIONS: tuple[tuple[Any, ...], ...] = (
    (
        "Thistle Downs",
        ("Bramble Boar", 8, 4, 2, "gray", 4, {}, ("slow",)),
        ("Hedge Slinger", 6, 5, 1, "yellow", 4, {}, ("ranged",)),
        ("Pond Lurker", 7, 5, 2, "blue", 4, {"blue": 1}, ()),
        ("Stubble Imp", 7, 6, 1, "red", 3, {"red": 2}, ()),
        ("Sheep Track", 7, "yellow", 1, 3, ()),
        ("Stepping Stones", 8, "blue", 1, 4, ("treacherous",)),
        ("Chalk Scarp", 6, "gray", 1, 4, ("steep",)),
        ("Burnt Heath", 9, "red", 2, 5, ()),
    ),
    (
        "Eelgrass Fen",
        ("Peat Hulk", 11, 3, 3, "gray", 6, {"gray": 2}, ("slow",)),
        ("Reed Adder", 8, 6, 2, "yellow", 5, {}, ("poison",)),
        ("Rime Heron", 9, 6, 2, "blue", 5, {"blue": 2}, ("freeze",)),
        ("Marsh Candle", 8, 5, 2, "red", 5, {"red": 2}, ("ranged",)),
        ("Sunken Causeway", 10, "blue", 2, 5, ()),
        ("Rotten Boardwalk", 9, "gray", 1, 5, ("treacherous",)),
        ("Old Sea Wall", 8, "yellow", 2, 5, ("steep",)),
        ("Smouldering Turf", 11, "red", 2, 6, ()),
    ),
    (
        "Bellmetal Mines",
        ("Ore Grinder", 13, 4, 4, "gray", 7, {"gray": 2, "yellow": 1}, ("slow",)),
        ("Arc Beetle", 10, 8, 3, "yellow", 6, {"yellow": 3}, ()),
        ("Sump Widow", 11, 6, 3, "blue", 7, {"blue": 2}, ("poison",)),
        ("Slag Thrower", 10, 6, 3, "red", 7, {"red": 2}, ("ranged",)),
        ("Flooded Gallery", 12, "blue", 2, 6, ("treacherous",)),
        ("Ladder Shaft", 10, "gray", 2, 7, ("steep",)),
        ("Singing Rails", 12, "yellow", 2, 6, ()),
        ("Furnace Walk", 13, "red", 3, 7, ()),
    ),
    (
        "Windscour Peaks",
        ("Scree Giant", 15, 5, 5, "gray", 9, {"gray": 3}, ("slow",)),
        ("Thunder Kite", 12, 8, 3, "yellow", 8, {"yellow": 2}, ("ranged",)),
        ("Glacier Lynx", 13, 8, 4, "blue", 8, {"blue": 2, "gray": 1}, ("freeze",)),
        ("Sulphur Newt", 13, 7, 4, "red", 8, {"red": 3}, ("poison",)),
        ("Knife Ridge", 12, "gray", 2, 8, ("steep", "treacherous")),
        ("Blue Crevasse", 14, "blue", 2, 8, ("treacherous",)),
        ("Struck Pines", 14, "yellow", 3, 8, ()),
        ("Crater Rim", 12, "red", 3, 8, ("steep",)),
    ),
)

# Name, colour, the journey's colour and tiers; initiative, initial attack, tiers, armour.
_DRAGONS: tuple[tuple[Any, ...], ...] = (
    ("Old Tallow", "yellow", "blue", (22, 28, 33), 12, 5, ((20, 17), (25, 13), (30, 9)), {"yellow": 3, "gray": 2}),
    ("Brackwater", "blue", "gray", (22, 28, 33), 12, 6, ((20, 18), (26, 14), (31, 9)), {"blue": 4, "red": 2}),
    ("The Ashen Aunt", "gray", "red", (24, 30, 34), 14, 6, ((20, 18), (26, 14), (32, 9)), {"gray": 4, "blue": 3}),
    ("Emberwake", "red", "yellow", (24, 30, 34), 13, 7, ((21, 19), (27, 14), (33, 10)), {"red": 4, "yellow": 3}),
)
_FINAL_TIME = (4, 3, 2)


def _card(index: int) -> Card:
    return Card(_CARDS[index][0], tuple(_level(index, level) for level in range(1, TOP_LEVEL + 1)))


def _level(index: int, level: int) -> Level:
    _, colour, neutral_kind, neutral, ether_kind, ether, ether_colour, initiative, boost, armour, warded = _CARDS[index]
    more_neutral, more_ether, more_initiative, more_boost, more_armour, cost = _GROWTH[level]
    encounter = ENCOUNTERS[(3 * index + level) % len(ENCOUNTERS)]
    hardships: Any = ("ambush", "hazardous") if encounter.startswith("enemy") else ("night", "storm")
    return Level(
        level=level,
        colour=colour,
        neutral=neutral + more_neutral,
        neutral_kind=neutral_kind,
        ether=ether + more_ether,
        ether_kind=ether_kind,
        ether_colour=ether_colour,
        initiative=initiative + more_initiative,
        boost=boost + more_boost,
        armour=max(armour + more_armour, 1),
        armour_colour=warded,
        upgrade=cost and cost + (index % 4 == 0),
        encounter=encounter,
        # Stronger cards bring harder encounters.
        circumstance=hardships[index % 2] if index % 5 < level - 1 else None,
    )


def _armour(values: Any) -> tuple[Armour, ...]:
    return tuple(Armour(colour, value) for colour, value in values.items())


def _region(number: int, title: str, *rows: Any) -> Region:
    enemies = tuple(
        Enemy(name, place, hp, initiative, damage, colour, xp, _armour(armour), abilities)
        for place, (name, hp, initiative, damage, colour, xp, armour, abilities) in enumerate(rows[:4], 1)
    )
    journeys = tuple(Journey(name, place, *numbers) for place, (name, *numbers) in enumerate(rows[4:], 1))
    return Region(title, number, enemies, journeys)


def _dragon(row: Any) -> Dragon:
    name, colour, journey_colour, moves, initiative, initial_attack, fight, armour = row
    journey = tuple(map(Tier, moves, _FINAL_TIME))
    tiers = tuple(Tier(*tier) for tier in fight)
    return Dragon(name, colour, journey_colour, journey, initiative, initial_attack, tiers, _armour(armour))


PRACTICE = EtchinstonePack(
    name="The road to Windscour",
    practice=True,
    cards=tuple(map(_card, range(len(_CARDS)))),
    regions=tuple(_region(number, *row) for number, row in enumerate(_REGIONS, 1)),
    dragons=tuple(map(_dragon, _DRAGONS)),
)
