"""Made-up hands and foes, laid out as a campaign under way."""

import dataclasses

import msgspec

from companion.engine import plain, read_pack
from companion.games.etchinstone import GAME
from tests.support.playing import Story

COLOURS = ("gray", "blue", "yellow", "red")
FINAL_JOURNEY, DRAGON = 5, 6


def card(colour="gray", neutral=("attack", 2), ether=("attack", 4, "red"), level=2, **numbers):
    """One card, the same at every level. It lies at `level`."""
    kinds = {"neutral_kind": neutral[0], "neutral": neutral[1], "ether_kind": ether[0], "ether": ether[1]}
    usual = {"initiative": 0, "boost": 0, "armour": 2, "armour_colour": None, "upgrade": 3}
    return {"level": level, "colour": colour, **kinds, "ether_colour": ether[2], **usual, **numbers}


def armour(**values):
    return [{"colour": colour, "value": value} for colour, value in values.items()]


def tiers(*pairs):
    return [{"at_least": at_least, "penalty": penalty} for at_least, penalty in pairs]


def enemy(**numbers):
    return {"hp": 7, "initiative": 0, "damage": 1, "colour": "yellow", "xp": 0, **numbers}


def journey(**numbers):
    return {"mp": 9, "colour": "blue", "time": 1, "xp": 0, **numbers}


def dragon(**numbers):
    """The sheet's journey, lowest tier and initial attack. The rest is made up."""
    colours = {"colour": "yellow", "journey_colour": "yellow"}
    steps = {"journey": tiers((23, 5), (29, 4), (32, 3)), "fight": tiers((17, 9), (24, 6), (30, 3))}
    return {**colours, **steps, "initiative": 13, "initial_attack": 8, **numbers}


def facing(foe, *hand, edition="prototype", circumstance=None, deck=None, stage=1, rest=None):
    """Cards 0, 1, ... are the hand, and the next ones the deck. Every later encounter is with the same foe."""
    kind = "enemy" if "hp" in foe else "journey" if "mp" in foe else "dragon"
    encounter = "journey 1" if kind == "journey" else "enemy 1"
    faces = [*hand, *[rest or card()] * (16 - len(hand))]
    cards = [
        {"name": f"Card {index}", "levels": [{**face, "level": n, "encounter": encounter} for n in (1, 2, 3, 4)]}
        for index, face in enumerate(faces)
    ]
    foes = {"enemy": enemy(), "journey": journey(), "dragon": dragon(), kind: foe}
    places = {
        plural: [{"name": "Foe", "number": number, **foes[each]} for number in (1, 2, 3, 4)]
        for each, plural in (("enemy", "enemies"), ("journey", "journeys"))
    }
    document = {"format": 1, "game": "etchinstone", "name": "Made up", "edition": edition, "cards": cards}
    document["regions"] = [{"name": f"Region {number}", "number": number, **places} for number in (1, 2, 3, 4)]
    document["dragons"] = [{"name": "Wyrm", **foes["dragon"]}]
    story = Story(GAME, "Ana", pack=read_pack(GAME, document))
    laid = {"hand": list(range(len(hand))), "deck": list(range(len(hand), 16))[:deck], "stage": stage}
    laid |= {"levels": [face["level"] for face in faces], "circumstance": circumstance}
    state = msgspec.convert({**plain(story.state), **laid}, GAME.state_type)
    GAME.check(state)
    story.position, story.events = dataclasses.replace(story.position, state=state), []
    return story


def one_set(leader=0, element=1, booster=2, **more):
    return {"leader": leader, "element": element, "booster": booster, **more}


def play(*sets, **more):
    return {"type": "play", "sets": list(sets or [one_set()]), **more}


def tap(kind, number):
    return {"type": kind, "card": number}


def best(story):
    return plain(GAME.advise(story.state, 0, "best"))["plays"]


def random_position(rng, size, stage, edition, colours=COLOURS):
    """A hand and a foe with random numbers, as the arguments of `facing`."""

    def some(things, chance):
        return [thing for thing in things if rng.random() < chance]

    def deed(low, high):
        return rng.choice(("attack", "move", "either")), rng.randint(low, high)

    def any_card():
        numbers = {"initiative": rng.randint(0, 8), "boost": rng.randint(0, 5), "armour": rng.randint(0, 4)}
        numbers |= {"armour_colour": rng.choice((None, *COLOURS)), "upgrade": rng.randint(1, 5)}
        return card(rng.choice(colours), deed(1, 7), (*deed(3, 12), rng.choice(COLOURS)), rng.randint(1, 4), **numbers)

    shields = armour(**{colour: rng.randint(1, 6) for colour in some(COLOURS, 0.5)})
    setting = {"edition": edition, "stage": stage, "rest": any_card()}
    if stage >= FINAL_JOURNEY:
        low = rng.randint(2, 3 * size)
        steps = {"journey": tiers((low, 5), (low + 4, 4), (low + 7, 2))}
        steps["fight"] = tiers((low, rng.randint(8, 14)), (low + 4, rng.randint(4, 7)), (low + 8, rng.randint(0, 3)))
        foe = dragon(**steps, journey_colour=rng.choice(COLOURS), initiative=rng.randint(5, 20), armour=shields)
        foe["initial_attack"] = rng.randint(1, 8)
    else:
        setting |= {
            "deck": rng.randint(1, 8),
            "circumstance": rng.choice((None, "ambush", "hazardous", "night", "storm")),
        }
        shared = {"colour": rng.choice(COLOURS), "xp": rng.randint(0, 10)}
        if rng.random() < 0.6:
            foe = enemy(hp=rng.randint(4, 16), initiative=rng.randint(2, 10), damage=rng.randint(1, 5), **shared)
            foe |= {"armour": shields, "abilities": some(("ranged", "slow", "freeze", "poison"), 0.35)}
        else:
            foe = journey(mp=rng.randint(4, 16), time=rng.randint(1, 4), **shared)
            foe["perils"] = some(("steep", "treacherous"), 0.5)
    return foe, [any_card() for _ in range(size)], setting
