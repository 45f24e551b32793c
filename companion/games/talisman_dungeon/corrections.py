"""What the table may correct, and the steps that a correction makes due."""

from collections.abc import Iterator
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from companion.engine import Field, Flag, ListOf, Number, OneOf, Seat, Step, Text, changed

from .combat import margin
from .encounter import go_on
from .rooms import describe
from .state import (
    CORRIDOR,
    COUNTERS,
    ENTRANCE,
    MOST,
    MOST_BONUS,
    MOST_IN_THE_DECK,
    REAL,
    TRAITS,
    Band,
    Delve,
    EnemyDie,
    Fight,
    Trait,
)
from .turn import begin_turn, bury, die_if_spent, finish, next_turn, overloaded

_COUNT = Number(0, MOST)
_STATUSES = OneOf(
    (
        ("new", "has no character yet"),
        ("in", "in the dungeon"),
        ("dead", "dead, may start anew"),
        ("out", "has left"),
        ("retired", "dead, stays out"),
    )
)
_NUMBERS = {
    "strength": "Strength",
    "craft": "Craft",
    "gold": "Gold",
    "trophies": "Trophy points",
    "strength_bonus": "Bonus in every combat",
    "craft_bonus": "Bonus in every psychic combat",
    "carry": "Can carry",
    "misses": "Turns to miss",
}


def fields(delve: Delve) -> Iterator[Field[Delve]]:
    yield Field("turn", "Whose turn", OneOf(tuple(enumerate(delve.names))), put=begin_turn)
    if delve.phase != "roll":
        steps = OneOf(((delve.phase, "go on with this turn"), ("roll", "begin this turn again")))
        yield Field("phase", "Next step", steps, put=_set_step)
    if delve.scene and delve.phase in ("meet", "fight", "verdict"):
        yield Field("scene.won", "An Enemy was defeated on this visit", Flag())
    if delve.phase == "move":
        yield Field("move", "Spaces to move", Number(1, 6))
    yield Field("ended", "The table ends the game", Flag())
    dice = OneOf(tuple((each, each.replace("-", " ")) for each in get_args(EnemyDie)))
    yield Field("options.enemy_die", "The Enemy's die", dice)
    for counter in COUNTERS if delve.box else ():
        yield Field(f"options.count_{counter}", f"Count {counter}", Flag())
    if delve.fight:
        yield from _fight(delve, delve.fight)
    for seat in range(len(delve.names)):
        yield from _sheet(delve, seat)
    for at in range(len(delve.rooms)):
        yield from _room(delve, at)
    if delve.hero.at == CORRIDOR and delve.phase not in ("roll", "move", "door"):
        yield from _contents(delve, CORRIDOR, "corridor", "This corridor")
    if not delve.box:
        cards = ListOf(tuple(enumerate(card.name for card in delve.pack.deck)), MOST_IN_THE_DECK)
        yield Field("deck", "Not drawn since the last shuffle", cards, "The deck")


def _fight(delve: Delve, fight: Fight) -> Iterator[Field[Delve]]:
    other = "the Enemy" if fight.rival is None else delve.names[fight.rival]
    for side, who in enumerate((delve.names[delve.turn], other)):
        yield Field(f"fight.bonuses.{side}", f"Bonus for {who}", Number(-MOST_BONUS, MOST_BONUS), "The fight")
        if fight.dice[side]:
            yield Field(f"fight.dice.{side}", f"Die for {who}", Number(1, 6), "The fight")


def _sheet(delve: Delve, seat: Seat) -> Iterator[Field[Delve]]:
    hero, name = f"heroes.{seat}", delve.names[seat]
    places = ((ENTRANCE, "the Entrance"), (CORRIDOR, "a corridor"), *enumerate(room.name for room in delve.rooms))
    yield Field(f"{hero}.lives", "Lives", _COUNT, name, put=partial(_set_lives, seat))
    for counter, label in _NUMBERS.items():
        yield Field(f"{hero}.{counter}", label, _COUNT, name)
    yield _cards(delve, f"{hero}.objects", "Objects", "treasure", name)
    yield _cards(delve, f"{hero}.followers", "Followers", "follower", name)
    yield Field(f"{hero}.at", "Where", OneOf(places), name, put=partial(_place, seat))
    if delve.mapped and delve.heroes[seat].at == CORRIDOR:
        yield Field(f"{hero}.depth", "Corridor step", Number(1, max(room.steps for room in delve.rooms)), name)
    if not delve.box:
        yield Field(f"{hero}.heals_to", "Heals up to", _COUNT, name)
    yield Field(f"{hero}.character", "Character", Text(), name)
    yield Field(f"{hero}.passes_doors", "Passes secret doors without a roll", Flag(), name)
    yield Field(f"{hero}.status", "Status", _STATUSES, name, put=partial(_set_status, seat))
    if delve.heroes[seat].status == "out":
        yield Field(f"{hero}.left_on", "Left on turn", Number(0, delve.turns), name)


def _room(delve: Delve, at: int) -> Iterator[Field[Delve]]:
    path, name = f"rooms.{at}", delve.rooms[at].name
    yield from _contents(delve, at, path, name)
    yield Field(f"{path}.grave", "Grave marker", Flag(), name)
    yield Field(f"{path}.note", "Note", Text(), name)
    yield Field(f"{path}.name", "Name", Text(), name, put=partial(_describe, at, "name"))
    yield Field(f"{path}.level", "Level", Number(1, 6), name, put=partial(_describe, at, "level"))
    yield Field(f"{path}.chamber", "It is a chamber", Flag(), name, put=partial(_describe, at, "chamber"))


def _contents(delve: Delve, at: int, path: str, group: str) -> Iterator[Field[Delve]]:
    for trait in TRAITS:
        band, title = f"{path}.{trait}", trait.capitalize()
        if delve.box:
            yield Field(f"{band}.value", f"Enemies' {title}", _COUNT, group, put=partial(_set_value, at, trait))
            if delve.space(at).band(trait).value:
                yield _cards(delve, f"{band}.cards", f"{title} Enemy cards", "enemy", group, fewest=1)
        else:
            enemies = ListOf(tuple(each for each in _named(delve, "enemy") if getattr(delve.pack.deck[each[0]], trait)))
            yield Field(f"{band}.cards", f"{title} Enemies", enemies, group, put=partial(_set_enemies, at, trait))
    yield _cards(delve, f"{path}.objects", "Objects", "treasure", group)
    yield _cards(delve, f"{path}.followers", "Followers", "follower", group)
    yield Field(f"{path}.gold", "Gold", _COUNT, group)
    if not delve.box:
        yield _cards(delve, f"{path}.places", "Places", "place", group)


def _cards(delve: Delve, path: str, label: str, kind: str, group: str, fewest: int = 0) -> Field[Delve]:
    """The pack's cards are a list. Real ones are only counted."""
    listing: Field[Delve] = Field(path, label, ListOf(() if delve.box else _named(delve, kind), MOST), group)
    if not delve.box:
        return listing
    return Field(
        path,
        label,
        Number(fewest, MOST),
        group,
        get=lambda state: len(listing.read(state)),
        put=lambda state, number: changed(state, path, (REAL,) * number),
    )


def _named(delve: Delve, kind: str) -> tuple[tuple[int, str], ...]:
    if kind == "treasure":
        return tuple(enumerate(each.name for each in delve.pack.treasures))
    return tuple((index, card.name) for index, card in enumerate(delve.pack.deck) if card.kind == kind)


def _set_step(delve: Delve, phase: str) -> Delve:
    return begin_turn(delve, delve.turn) if phase == "roll" else delve


def _describe(at: int, fact: str, delve: Delve, value: Any) -> Delve:
    return describe(delve, at, **{fact: value})


def _set_value(at: int, trait: Trait, delve: Delve, value: int) -> Delve:
    cards = delve.space(at).band(trait).cards or (REAL,)
    return delve.with_space(at, **{trait: Band(value, cards if value else ())})


def _set_enemies(at: int, trait: Trait, delve: Delve, cards: tuple[int, ...]) -> Delve:
    value = min(sum(getattr(delve.pack.deck[card], trait) for card in cards), MOST)
    return delve.with_space(at, **{trait: Band(value, cards)})


def _set_lives(seat: Seat, delve: Delve, lives: int) -> Delve:
    status = delve.heroes[seat].status
    return delve.with_hero(seat, lives=lives, status="in" if lives and status in ("dead", "retired") else status)


def _set_status(seat: Seat, delve: Delve, status: str) -> Delve:
    hero = delve.heroes[seat]
    if status in ("dead", "retired"):
        return bury(delve, seat).with_hero(seat, status=status)
    left_on = hero.left_on if hero.status == "out" else delve.turns
    return delve.with_hero(seat, status=status, lives=hero.lives or 1, left_on=left_on if status == "out" else 0)


def _place(seat: Seat, delve: Delve, at: int) -> Delve:
    depth = max(delve.heroes[seat].depth, 1) if at == CORRIDOR else delve.space(at).steps
    after = delve.with_hero(seat, at=at, depth=depth)
    if delve.scene is None or delve.scene.seat != seat:
        return after
    return after.with_scene(at=at, due=0 if at == ENTRANCE else after.space(at).cards_due)


def settle(delve: Delve) -> Step[Delve]:
    step = Step(delve)
    for seat in range(len(delve.heroes)):
        step = step.then(partial(die_if_spent, seat=seat))
    return step.then(move_on)


def move_on(delve: Delve) -> Step[Delve]:
    """Go past a step that no longer has anything to ask."""
    fight = delve.fight
    if delve.phase == "drop":
        return Step(delve) if overloaded(delve) is not None else next_turn(delve)
    if delve.hero.gone or (delve.hero.status != "in" and delve.phase != "roll"):
        return Step(delve) if all(hero.gone for hero in delve.heroes) and delve.phase == "roll" else next_turn(delve)
    if fight is None:
        return Step(delve)
    if fight.rival is None:
        return Step(delve) if delve.here.band(fight.trait).value else _without_that_enemy(delve)
    if delve.heroes[fight.rival].status != "in":
        return finish(delve)
    return Step(replace(delve, phase="verdict") if delve.phase == "prize" and not margin(delve, fight) else delve)


def _without_that_enemy(delve: Delve) -> Step[Delve]:
    """With real cards, ask again what is here."""
    if delve.box and not delve.here.guarded:
        return Step(replace(delve, phase="meet", fight=None))
    return go_on(delve)
