"""Rule 11, and the dice that the team gives up and buys back."""

import random

from msgspec.structs import replace

from companion.engine import IllegalAction, Step

from .events import Bought, BoughtBack, GaveUp, Offered, ThrewOut
from .moves import Buy, BuyBack, GiveUp
from .state import MOST_CARDS, MOST_DICE, ON_OFFER, City, Cube

REDEAL = 1
RANSOM = 2


def deck(city: City) -> list[str]:
    gone = {*city.offer, *city.thrown_out, *(name for reckoner in city.team for name in reckoner.equipment)}
    return [card.name for card in city.pack.equipment if card.name not in gone]


def refill(city: City, rng: random.Random) -> Step[City] | None:
    if len(city.offer) == ON_OFFER or not (left := deck(city)):
        return None
    dealt = tuple(rng.sample(left, min(len(left), ON_OFFER - len(city.offer))))
    return Step(replace(city, offer=city.offer + dealt), (Offered(dealt),))


def purchases(city: City) -> list[Buy]:
    cards = [card for card in map(city.equipment_card, city.offer) if card.cost <= city.money]
    return [
        Buy(card.name, who)
        for card in cards
        for who, reckoner in enumerate(city.team)
        if len(reckoner.equipment) < MOST_CARDS and (not card.die or len(reckoner.dice) < MOST_DICE)
    ]


def may_redeal(city: City) -> bool:
    return city.money >= REDEAL and bool(city.offer) and bool(deck(city))


def kinds_of_dice(city: City, *, stolen: bool) -> list[tuple[int, int]]:
    """One (Reckoner, die) for each kind of die that each Reckoner has, or has lost."""
    return [
        (who, index)
        for who, reckoner in enumerate(city.team)
        for index in {
            die.double: i for i, die in enumerate(reckoner.dice) if (die.status == "stolen") == stolen
        }.values()
    ]


def buy(city: City, action: Buy) -> Step[City]:
    if action.card not in city.offer:
        raise IllegalAction(f"{action.card} is not on offer.")
    card, who = city.equipment_card(action.card), action.reckoner
    city = _pay(city, card.cost, card.name)
    if who >= len(city.team):
        raise IllegalAction("There is no such Reckoner.")
    city = equip(city, who, (*city.team[who].equipment, card.name))
    return Step(city, (Bought(city.called(who), card.name, card.cost, city.money),))


def equip(city: City, who: int, names: tuple[str, ...]) -> City:
    """Give a Reckoner exactly these cards. Rule 9: the die that a card adds comes and goes with it."""
    reckoner = city.team[who]
    dice = list(reckoner.dice)
    for card in map(city.equipment_card, reckoner.equipment):
        added = [index for index, die in enumerate(dice) if card.die and die.double == card.die]
        if card.name not in names and added:
            del dice[added[-1]]
    new = [city.equipment_card(name) for name in names if name not in reckoner.equipment]
    dice += (Cube(card.die, status="used") for card in new if card.die)
    was_used = {reckoner.equipment[index - 1] for index in reckoner.used if index}
    used = (*(index for index in reckoner.used if not index), *(i + 1 for i, n in enumerate(names) if n in was_used))
    city = city.with_reckoner(who, equipment=names, dice=tuple(dice), used=used, picked=None)
    offer, thrown_out = (tuple(name for name in pile if name not in names) for pile in (city.offer, city.thrown_out))
    return replace(city, offer=offer, thrown_out=thrown_out)


def redeal(city: City) -> Step[City]:
    city = _pay(city, REDEAL, "A new deal")
    return Step(replace(city, offer=(), thrown_out=city.thrown_out + city.offer), (ThrewOut(city.money),))


def buy_back(city: City, action: BuyBack) -> Step[City]:
    who = action.reckoner
    if (who, action.die) not in kinds_of_dice(city, stolen=True):
        raise IllegalAction("That is not a stolen die on offer.")
    city = _pay(city, RANSOM, "A stolen die").with_die(who, action.die, status="used")
    return Step(city, (BoughtBack(city.called(who), city.money),))


def give_up(city: City, action: GiveUp) -> Step[City]:
    """Rule 15: the base was found."""
    who = action.reckoner
    if (who, action.die) not in kinds_of_dice(city, stolen=False):
        raise IllegalAction("That is not one of the dice that can be given up.")
    after = replace(city.with_die(who, action.die, status="stolen", face=None), dice_owed=city.dice_owed - 1)
    return Step(after, (GaveUp(city.called(who), city.team[who].dice[action.die].double is not None),))


def _pay(city: City, cost: int, what: str) -> City:
    if cost > city.money:
        raise IllegalAction(f"{what} costs ${cost}, and the team has ${city.money}.")
    return replace(city, money=city.money - cost)
