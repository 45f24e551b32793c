"""A pack: action cards, regions and dragons. Beside a real box, any of it may be missing."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal, TypeAlias, get_args

from msgspec import Meta

from companion.engine import Invalid, Model, Name, Pack

CARDS = 16
TOP_LEVEL = 4
REGIONS = 4
TIERS = 3
MOST_DRAGONS = 8
HIGHEST = 99

Edition: TypeAlias = Literal["retail", "prototype"]
Colour: TypeAlias = Literal["gray", "blue", "yellow", "red"]
Kind: TypeAlias = Literal["attack", "move", "either"]
Ability: TypeAlias = Literal["ranged", "slow", "freeze", "poison"]
Peril: TypeAlias = Literal["steep", "treacherous"]
Circumstance: TypeAlias = Literal["ambush", "hazardous", "night", "storm"]
Encounter: TypeAlias = Literal[
    "enemy 1", "enemy 2", "enemy 3", "enemy 4", "journey 1", "journey 2", "journey 3", "journey 4"
]
COLOURS: tuple[Colour, ...] = get_args(Colour)
KINDS: tuple[Kind, ...] = get_args(Kind)
ABILITIES: tuple[Ability, ...] = get_args(Ability)
PERILS: tuple[Peril, ...] = get_args(Peril)
CIRCUMSTANCES: tuple[Circumstance, ...] = get_args(Circumstance)
ENCOUNTERS: tuple[Encounter, ...] = get_args(Encounter)

Amount: TypeAlias = Annotated[int, Meta(ge=0, le=HIGHEST)]
Positive: TypeAlias = Annotated[int, Meta(ge=1, le=HIGHEST)]
OneToFour: TypeAlias = Annotated[int, Meta(ge=1, le=4)]
Place: TypeAlias = Annotated[OneToFour, Meta(title="Number", description="1 to 4, from left to right.")]
Reminder: TypeAlias = Annotated[
    str, Meta(max_length=200, title="Reminder", description="Any other effect. It is shown, and you carry it out.")
]


class Level(Model, frozen=True, omit_defaults=True):
    """What an action card shows at one level."""

    identity: ClassVar = ("level",)
    level: Annotated[OneToFour, Meta(title="Level")]
    colour: Annotated[
        Colour, Meta(title="Colour", description="Gray is shadow, blue water, yellow lightning and red fire.")
    ]
    neutral: Annotated[Positive, Meta(title="Neutral action")]
    neutral_kind: Annotated[Kind, Meta(title="Neutral action's kind")]
    ether: Annotated[Positive, Meta(title="Ether action")]
    ether_kind: Annotated[Kind, Meta(title="Ether action's kind")]
    ether_colour: Annotated[Colour, Meta(title="Ether action's colour")]
    initiative: Annotated[Amount, Meta(title="Initiative")]
    boost: Annotated[Amount, Meta(title="Boost")]
    armour: Annotated[Amount, Meta(title="Armour")]
    armour_colour: Annotated[Colour | None, Meta(title="Armour's colour")] = None
    upgrade: Annotated[Positive | None, Meta(title="Upgrade cost", description="XP from this level to the next.")] = (
        None
    )
    encounter: Annotated[Encounter | None, Meta(title="Encounter that it names")] = None
    circumstance: Annotated[Circumstance | None, Meta(title="Circumstance that it names")] = None
    reminder: Reminder = ""


class Card(Model, frozen=True):
    name: Name
    levels: Annotated[tuple[Level, ...], Meta(max_length=TOP_LEVEL, title="Levels")] = ()

    def at(self, level: int) -> Level | None:
        return next((each for each in self.levels if each.level == level), None)


class Armour(Model, frozen=True):
    identity: ClassVar = ("colour",)
    colour: Annotated[Colour, Meta(title="Colour")]
    value: Annotated[Positive, Meta(title="Value")]


Armours: TypeAlias = Annotated[tuple[Armour, ...], Meta(max_length=len(COLOURS), title="Armour")]


class Enemy(Model, frozen=True, omit_defaults=True):
    identity: ClassVar = ("number",)
    name: Name
    number: Place
    hp: Annotated[Positive, Meta(title="HP")]
    initiative: Annotated[Amount, Meta(title="Initiative")]
    damage: Annotated[Amount, Meta(title="Damage")]
    colour: Annotated[Colour, Meta(title="Damage's colour")]
    xp: Annotated[Amount, Meta(title="XP")]
    armour: Armours = ()
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=len(ABILITIES), title="Abilities")] = ()
    reminder: Reminder = ""


class Journey(Model, frozen=True, omit_defaults=True):
    identity: ClassVar = ("number",)
    name: Name
    number: Place
    mp: Annotated[Positive, Meta(title="MP")]
    colour: Annotated[Colour, Meta(title="Colour")]
    time: Annotated[Amount, Meta(title="Time penalty")]
    xp: Annotated[Amount, Meta(title="XP")]
    perils: Annotated[tuple[Peril, ...], Meta(max_length=len(PERILS), title="Perils")] = ()
    reminder: Reminder = ""


class Region(Model, frozen=True, omit_defaults=True):
    identity: ClassVar = ("number",)
    name: Name
    number: Annotated[OneToFour, Meta(title="Number")]
    enemies: Annotated[tuple[Enemy, ...], Meta(max_length=4, title="Enemies")] = ()
    journeys: Annotated[tuple[Journey, ...], Meta(max_length=4, title="Journeys")] = ()

    def foe(self, encounter: Encounter) -> Enemy | Journey | None:
        kind, number = encounter.split()
        foes: Iterable[Enemy | Journey] = self.enemies if kind == "enemy" else self.journeys
        return next((foe for foe in foes if foe.number == int(number)), None)


class Tier(Model, frozen=True):
    at_least: Annotated[Positive, Meta(title="At least")]
    penalty: Annotated[Amount, Meta(title="Penalty", description="Time for the journey, damage for the fight.")]


class Dragon(Model, frozen=True, omit_defaults=True):
    name: Name
    colour: Annotated[Colour, Meta(title="Colour", description="Also the colour of its damage.")]
    journey_colour: Annotated[Colour, Meta(title="Final journey's colour")]
    journey: Annotated[tuple[Tier, ...], Meta(min_length=1, max_length=TIERS, title="Move tiers")]
    initiative: Annotated[Amount, Meta(title="Initiative")]
    initial_attack: Annotated[Amount, Meta(title="Initial attack")]
    fight: Annotated[tuple[Tier, ...], Meta(min_length=1, max_length=TIERS, title="Attack tiers")]
    armour: Armours = ()
    reminder: Reminder = ""


class EtchinstonePack(Pack, frozen=True):
    edition: Annotated[Edition, Meta(title="Edition")] = "retail"
    cards: Annotated[tuple[Card, ...], Meta(max_length=CARDS, title="Action cards")] = ()
    regions: Annotated[tuple[Region, ...], Meta(max_length=REGIONS, title="Regions")] = ()
    dragons: Annotated[tuple[Dragon, ...], Meta(max_length=MOST_DRAGONS, title="Dragons")] = ()

    def region(self, number: int) -> Region | None:
        return next((region for region in self.regions if region.number == number), None)


def check_pack(pack: EtchinstonePack) -> list[str]:
    for index, card in enumerate(pack.cards):
        _once(f'cards[{index}] ("{card.name}").levels', "level", (each.level for each in card.levels))
    _once("regions", "number", (region.number for region in pack.regions))
    for index, region in enumerate(pack.regions):
        place = f'regions[{index}] ("{region.name}")'
        _once(f"{place}.enemies", "number", (enemy.number for enemy in region.enemies))
        _once(f"{place}.journeys", "number", (journey.number for journey in region.journeys))
        for number, enemy in enumerate(region.enemies):
            _once(f'{place}.enemies[{number}] ("{enemy.name}").armour', "colour", (a.colour for a in enemy.armour))
    for index, dragon in enumerate(pack.dragons):
        _once(f'dragons[{index}] ("{dragon.name}").armour', "colour", (each.colour for each in dragon.armour))
    gap = first_gap(pack)
    return [f"It can only be played beside the cards, as {gap}."] if gap else []


def first_gap(pack: EtchinstonePack) -> str | None:
    """The first thing that keeps the app from dealing a whole campaign from this pack."""
    if len(pack.cards) < CARDS:
        return f"it has {len(pack.cards)} of the {CARDS} action cards"
    for card in pack.cards:
        for number in range(1, TOP_LEVEL + 1):
            if (level := card.at(number)) is None:
                return f"{card.name} has no level {number}"
            if level.encounter is None:
                return f"{card.name} names no encounter at level {number}"
            if level.upgrade is None and number < TOP_LEVEL:
                return f"{card.name} has no upgrade cost at level {number}"
    for number in range(1, REGIONS + 1):
        if (region := pack.region(number)) is None:
            return f"it has no region {number}"
        if missing := next((each for each in ENCOUNTERS if region.foe(each) is None), None):
            return f"{region.name} has no {missing}"
    return None if pack.dragons else "it has no dragon"


def _once(place: str, field: str, values: Iterable[object]) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise Invalid(f"The pack, {place}: two entries have the {field} {value}.")
        seen.add(value)
