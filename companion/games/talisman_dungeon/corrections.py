"""What the table may correct, and the steps that a correction makes due."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from companion.engine import Field, Flag, ListOf, Number, OneOf, Seat, Stale, Step, Text, changed

from . import remarks
from .combat import margin
from .death import revive
from .encounter import go_on
from .events import Did, WasSetUp
from .moves import SetUp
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
_DEAD = ("dead", "retired")
_CARRIED = {"objects": "treasure", "followers": "follower"}
_STEPS = {
    "move": "the move",
    "door": "the secret door",
    "meet": "drawing cards",
    "fight": "the fight's throw",
    "verdict": "the fight's result",
    "prize": "the winner's prize",
    "keep": "choosing treasure",
    "drop": "dropping an object",
    "tally": "counting treasure",
}
_NUMBERS = {
    "lives": "Lives",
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
    name, cut_short = delve.names[delve.turn], _cut_short(delve)
    seats = OneOf(tuple(enumerate(delve.names)))
    yield Field(
        "turn",
        "The turn",
        seats,
        put=begin_turn,
        tell=lambda _, new: f"The turn goes to {delve.names[new]}.{cut_short}",
    )
    if delve.phase in _STEPS:
        steps = OneOf(((delve.phase, _STEPS[delve.phase]), ("roll", "begin this turn again")))
        yield Field("phase", "Next step", steps, put=_begin_again, tell=lambda *_: f"{name} rolls again.{cut_short}")
    if delve.phase == "move":
        yield Field("move", "The move", Number(1, 6))
    if delve.phase == "meet" and delve.scene:
        yield Field("scene.due", "Cards to draw", Number(0, 6), name)
    yield Field(
        "ended",
        "The table ends the game",
        Flag(),
        tell=remarks.either("The table ends the game.", "The table plays on."),
    )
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


def _cut_short(delve: Delve) -> str:
    if delve.phase not in _STEPS:
        return ""
    return f" {delve.names[delve.turn]}'s {'fight' if delve.fight else 'unfinished turn'} is called off."


def _fight(delve: Delve, fight: Fight) -> Iterator[Field[Delve]]:
    other = "the Enemy" if fight.rival is None else delve.names[fight.rival]
    for side, who in enumerate((delve.names[delve.turn], other)):
        bonus, tell = Number(-MOST_BONUS, MOST_BONUS), partial(remarks.bonus, who)
        yield Field(f"fight.bonuses.{side}", f"Bonus for {who}", bonus, "The fight", tally=True, tell=tell)
        if fight.dice[side]:
            yield Field(f"fight.dice.{side}", f"Die for {who}", Number(1, 6), "The fight")


def _sheet(delve: Delve, seat: Seat) -> Iterator[Field[Delve]]:
    hero, name = f"heroes.{seat}", delve.names[seat]
    places = ((ENTRANCE, "the Entrance"), (CORRIDOR, "a corridor"), *enumerate(room.name for room in delve.rooms))
    yield from _counters(delve, seat)
    yield Field(f"{hero}.at", "Place", OneOf(places), name, put=partial(_place, seat))
    if delve.mapped and delve.heroes[seat].at == CORRIDOR:
        yield Field(f"{hero}.depth", "Corridor step", Number(1, max(room.steps for room in delve.rooms)), name)
    if not delve.box:
        yield Field(f"{hero}.heals_to", "Heals up to", _COUNT, name)
    yield Field(f"{hero}.character", "Character", Text(), name)
    yield Field(f"{hero}.passes_doors", "Passes secret doors without a roll", Flag(), name)
    yield Field(f"{hero}.status", "Status", _STATUSES, name, put=partial(_set_status, seat), tell=partial(_fate, name))
    if delve.heroes[seat].status == "out":
        yield Field(f"{hero}.left_on", "Left on turn", Number(0, delve.turns), name)


def _counters(delve: Delve, seat: Seat) -> Iterator[Field[Delve]]:
    """Beside a real deck, ordinary play steps these up and down."""
    hero, name = f"heroes.{seat}", delve.names[seat]
    for counter, label in _NUMBERS.items():
        put = partial(_set_lives, seat) if counter == "lives" else None
        tell = partial(remarks.on_sheet, name, counter) if delve.box else None
        yield Field(f"{hero}.{counter}", label, _COUNT, name, put=put, tally=True, tell=tell)
    for counter, kind in _CARRIED.items():
        yield _cards(
            delve, f"{hero}.{counter}", counter.capitalize(), kind, name, partial(remarks.on_sheet, name, counter)
        )


def set_up(delve: Delve, edit: SetUp) -> Step[Delve]:
    if not (delve.box and 0 <= edit.hero < len(delve.heroes) and delve.heroes[edit.hero].anew):
        raise Stale("That seat is not setting up a new character.")
    (field,) = (each for each in _counters(delve, edit.hero) if each.name.endswith(f".{edit.counter}"))
    value = field.kind.accept(field.read(delve) + edit.by, field.title)
    return Step(field.write(delve, value), (WasSetUp(edit.hero, field.label, value),))


def _fate(name: str, old: str, new: str) -> str:
    if new == "in" and old in _DEAD:
        return f"{name} is not dead after all."
    return (
        f"{name}'s character dies."
        if (old, new) == ("in", "dead")
        else f"{name}'s status is now: {_STATUSES.say(new)}."
    )


def _room(delve: Delve, at: int) -> Iterator[Field[Delve]]:
    path, name = f"rooms.{at}", delve.rooms[at].name
    place = f"“{name}”"
    yield from _contents(delve, at, path, name)
    grave = remarks.either(f"{place} gets a grave marker.", f"{place} loses its grave marker.")
    yield Field(f"{path}.grave", "Grave marker", Flag(), name, tell=grave)
    yield Field(f"{path}.note", "Note", Text(), name, tell=partial(remarks.note, place))
    yield Field(f"{path}.name", "Name", Text(), name, put=partial(_describe, at, "name"), tell=remarks.renamed)
    yield Field(f"{path}.level", "Level", Number(1, 6), name, put=partial(_set_level, at), printed=True)
    yield Field(f"{path}.chamber", "Chamber", Flag(), name, put=partial(_describe, at, "chamber"), printed=True)


def _contents(delve: Delve, at: int, path: str, group: str) -> Iterator[Field[Delve]]:
    place = f"“{group}”" if at >= 0 else group
    for trait in TRAITS:
        band, title = f"{path}.{trait}", trait.capitalize()
        if delve.box:
            put, tell = partial(_set_value, at, trait), partial(remarks.enemies, place, title)
            yield Field(f"{band}.value", f"Enemies' {title}", _COUNT, group, put=put, tell=tell)
            if delve.space(at).band(trait).value:
                tell = partial(remarks.enemy_cards, place, title)
                yield _cards(delve, f"{band}.cards", f"{title} Enemy cards", "enemy", group, tell, fewest=1)
        else:
            enemies = ListOf(tuple(each for each in _named(delve, "enemy") if getattr(delve.pack.deck[each[0]], trait)))
            yield Field(f"{band}.cards", f"{title} Enemies", enemies, group, put=partial(_set_enemies, at, trait))
    for counter, kind in _CARRIED.items():
        yield _cards(
            delve, f"{path}.{counter}", counter.capitalize(), kind, group, partial(remarks.lying, place, counter)
        )
    yield Field(f"{path}.gold", "Gold", _COUNT, group, tally=True, tell=partial(remarks.lying, place, "gold"))
    if not delve.box:
        yield Field(f"{path}.places", "Places", ListOf(_named(delve, "place"), MOST), group)


def _cards(
    delve: Delve, path: str, label: str, kind: str, group: str, tell: Callable[[int, int], str], fewest: int = 0
) -> Field[Delve]:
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
        tally=True,
        tell=tell,
    )


def _named(delve: Delve, kind: str) -> tuple[tuple[int, str], ...]:
    if kind == "treasure":
        return tuple(enumerate(each.name for each in delve.pack.treasures))
    return tuple((index, card.name) for index, card in enumerate(delve.pack.deck) if card.kind == kind)


def _begin_again(delve: Delve, phase: str) -> Delve:
    return begin_turn(delve, delve.turn)


def _set_level(at: int, delve: Delve, level: int) -> Delve:
    """While the cards are still to be drawn there, their number follows."""
    after = describe(delve, at, level=level)
    drawing = delve.phase == "meet" and delve.encounter.at == at and not delve.encounter.won
    return after.with_scene(due=after.rooms[at].cards_due) if drawing else after


def _describe(at: int, fact: str, delve: Delve, value: Any) -> Delve:
    return describe(delve, at, **{fact: value})


def _set_value(at: int, trait: Trait, delve: Delve, value: int) -> Delve:
    cards = delve.space(at).band(trait).cards or (REAL,)
    return delve.with_space(at, **{trait: Band(value, cards if value else ())})


def _set_enemies(at: int, trait: Trait, delve: Delve, cards: tuple[int, ...]) -> Delve:
    value = min(sum(getattr(delve.pack.deck[card], trait) for card in cards), MOST)
    return delve.with_space(at, **{trait: Band(value, cards)})


def _set_lives(seat: Seat, delve: Delve, lives: int) -> Delve:
    back = lives and delve.heroes[seat].status in _DEAD
    return (revive(delve, seat) if back else delve).with_hero(seat, lives=lives)


def _set_status(seat: Seat, delve: Delve, status: str) -> Delve:
    hero = delve.heroes[seat]
    if status in _DEAD:
        return bury(delve, seat).with_hero(seat, status=status)
    after = revive(delve, seat) if hero.status in _DEAD else delve
    return after.with_hero(seat, status=status, lives=hero.lives or 1, left_on=delve.turns if status == "out" else 0)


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
    return step.then(_told_move_on)


def _told_move_on(delve: Delve) -> Step[Delve]:
    step = move_on(delve)
    after = step.state
    if delve.fight and (after.fight is None or after.fight.trait != delve.fight.trait):
        step = step.after(Did(delve.turn, "stop-fighting"))
    passed = after.turns != delve.turns and not after.hero.gone
    return Step(after, (*step.events, Did(after.turn, "take-turn"))) if passed else step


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
