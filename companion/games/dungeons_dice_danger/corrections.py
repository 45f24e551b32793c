"""What the table may correct, and what must hold afterwards."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from companion.engine import Event, Field, Flag, IllegalAction, ListOf, Number, OneOf, Seat, Step, changed

from . import remarking, round, words
from .dice import BLACK, FIVE_DICE
from .drawing import place, row_and_column, space_name
from .map import Map, Room
from .moves import ABILITIES, Hurt, TookBack
from .pack import SUMS, Dungeon, Dungeons
from .paper import move_on
from .score import score
from .state import CHARGES, EXTRA_LIFE, MOST_ROUNDS, TORCHES, Delve
from .survey import faults, unplayable
from .turn import turn_of

_ADJUSTMENT = Number(-99, 99)
_SUMS = tuple((number, str(number)) for number in SUMS)
_PRINTED = OneOf((*_SUMS, ("doubles", "doubles")))


def fields(delve: Delve) -> Iterator[Field[Delve]]:
    if delve.phase == "choose" or (delve.on_paper and delve.round):
        yield Field("active", "Active player", OneOf(tuple(enumerate(delve.names))))
    elif delve.living:
        living = OneOf(tuple((seat, delve.names[seat]) for seat in delve.living))
        yield Field("roller", "Rolls next", living, get=lambda delve: delve.roller, put=_set_roller)
    if delve.round:
        yield Field("round", "Round", Number(1, MOST_ROUNDS))
    for index in range(len(delve.dice)):
        yield Field(f"dice.{index}", "Black" if index == BLACK else f"White {index + 1}", Number(1, 6), "Dice")
    yield from _paper_fields(delve) if delve.on_paper else _sheet_fields(delve)


def _set_roller(delve: Delve, seat: Seat) -> Delve:
    return replace(delve, active=(seat - 1) % len(delve.names) if delve.round else seat)


def _paper_fields(delve: Delve) -> Iterator[Field[Delve]]:
    yield Field("options.mark_done", "Light each seat until its player taps Done", Flag())
    yield Field(
        "ended",
        "The game has ended",
        Flag(),
        get=lambda delve: delve.phase != "roll",
        put=lambda delve, ended: replace(delve, phase="score" if ended else "roll"),
        tell=words.ending_told,
    )
    for seat, name in enumerate(delve.names):
        paper = f"papers.{seat}"
        for counter, label, most, told in (
            ("charges", "Charges left", 2 * CHARGES, words.charges_told),
            ("damage", "Damage", 99, words.damage_told),
            ("firsts", "First defeats", 99, words.firsts_told),
        ):
            yield Field(f"{paper}.{counter}", label, Number(0, most), name, tally=True, tell=partial(told, name))
        yield Field(f"{paper}.dead", "Dead", Flag(), name, tell=partial(words.death_told, name))
        for total, label in words.TOTAL_NAMES.items():
            if getattr(delve.papers[seat], total) is not None:
                yield Field(f"{paper}.{total}", label, Number(0, 99), name)
        yield Field(f"{paper}.extra_points", "Other points", _ADJUSTMENT, name)


def _sheet_fields(delve: Delve) -> Iterator[Field[Delve]]:
    map_ = delve.map
    yield Field("options.may_waive", "A player may leave a usable pair", Flag())
    if len(delve.names) == 1:
        yield Field("options.solo_rules", "Solo rules", Flag())
    abilities = ListOf(tuple(words.ABILITY_NAMES.items()), len(ABILITIES))
    for seat, name in enumerate(delve.names):
        sheet = f"sheets.{seat}"
        life = len(map_.dungeon.life)
        told = partial(words.life_told, name, life)
        yield Field(f"{sheet}.damage", "Life boxes marked", Number(0, life), name, tell=told)
        yield Field(f"{sheet}.charges", "Charges left", Number(0, 2 * CHARGES), name)
        yield Field(f"{sheet}.torches", "Torches left", Number(0, TORCHES), name)
        yield Field(f"{sheet}.shield", "Extra life left", Number(0, EXTRA_LIFE), name)
        yield Field(f"{sheet}.abilities", "Taken from chests", abilities, name)
        yield Field(f"{sheet}.extra_gems", "Gems to add", _ADJUSTMENT, name)
        yield Field(f"{sheet}.extra_gold", "Gold to add", _ADJUSTMENT, name)
        earned = _total(seat, delve) - delve.sheets[seat].extra_points
        totals = Number(earned + _ADJUSTMENT.low, earned + _ADJUSTMENT.high)
        yield Field(f"{sheet}.score", "Score", totals, name, partial(_total, seat), partial(_set_score, seat))
        for index, room in enumerate(map_.unnumbered[: len(delve.sheets[seat].numbers)]):
            yield Field(f"{sheet}.numbers.{index}", f"Number written in {place(map_, room)}", Number(2, 12), name)
        for room, monster in map_.monsters.items():
            label, put = f"Damage on {_monster(map_, room)}", partial(remarking.set_marks, seat, room)
            yield Field(f"{sheet}.marks.{room}", label, Number(0, monster.boxes), name, put=put)
    players = ListOf(tuple(enumerate(delve.names)), len(delve.names))
    for index, prize in enumerate(map_.prizes):
        label = prize.name if prize.monster is None else _monster(map_, prize.monster)
        yield Field(f"firsts.{index}", label, players, "First rewards", put=partial(remarking.set_firsts, index))
    if not delve.pack.practice:
        yield from _map_fields(map_)


def _set_score(seat: Seat, delve: Delve, total: int) -> Delve:
    return delve.with_sheet(seat, extra_points=delve.sheets[seat].extra_points + total - _total(seat, delve))


def _total(seat: Seat, delve: Delve) -> int:
    return score(delve, seat).total


@lru_cache(maxsize=16)
def _map_fields(map_: Map) -> list[Field[Delve]]:
    """The numbers that may have been traced wrongly: the monsters', and then the spaces' from the top left."""
    found: list[Field[Delve]] = []
    for index, room in enumerate(map_.monsters):
        label, live = f"Live numbers of {_monster(map_, room)}", ListOf(_SUMS, len(SUMS))
        found.append(Field(f"pack.dungeons.0.monsters.{index}.live", label, live, "The map", printed=True))
    for room, space in sorted(map_.spaces.items(), key=lambda each: row_and_column(map_, each[0])):
        if space.number not in (None, "own"):
            label = space_name(map_, room).capitalize()
            found.append(Field(f"pack.dungeons.0.spaces.{room}.number", label, _PRINTED, "The map", printed=True))
    return found


def _monster(map_: Map, room: Room) -> str:
    name = map_.monsters[room].name
    alone = sum(each.name == name for each in map_.monsters.values()) == 1
    return name if alone else f"{name} in {place(map_, room)}"


def take_up(delve: Delve, pack: Dungeons) -> Delve:
    """Marks, written numbers and first rewards stay with their spaces and monsters, wherever those now lie."""
    if delve.on_paper:
        return delve
    after = replace(delve, pack=replace(pack, dungeons=pack.dungeons[:1]))
    old, new = delve.map, after.map
    for seat, sheet in enumerate(delve.sheets):
        marks = {each.id: marks for each, marks in zip(old.rooms, sheet.marks, strict=True)}
        written = {old.rooms[room].id: number for room, number in zip(old.unnumbered, sheet.numbers, strict=False)}
        after = after.with_sheet(
            seat,
            marks=tuple(min(marks.get(each.id, 0), boxes) for each, boxes in zip(new.rooms, new.boxes, strict=True)),
            numbers=tuple(takewhile(bool, (written.get(new.rooms[room].id) for room in new.unnumbered))),
            damage=min(sheet.damage, len(new.dungeon.life)),
        )
    firsts = {prize.id: seats for prize, seats in zip(old.prizes, delve.firsts, strict=True)}
    return replace(after, firsts=tuple(firsts.get(prize.id, ()) for prize in new.prizes))


def settle(delve: Delve) -> Step[Delve]:
    """Hand out what the correction has won, take back choices that it has made illegal, and move on."""
    if delve.on_paper:
        return move_on(delve)
    rewarded = round.reward(delve, delve.living, delve.sheets)
    return rewarded.then(_recheck_plans if delve.phase == "choose" and rewarded.state.living else round.move_on)


def _recheck_plans(delve: Delve) -> Step[Delve]:
    events = list[Event]()
    for seat in delve.seats:
        if (legal := () if delve.dead(seat) else turn_of(delve, seat).plan) != delve.plans[seat]:
            delve = changed(delve, f"plans.{seat}", legal)
            events.append(TookBack(seat, forced=True))
    if all(turn_of(delve, seat).done for seat in delve.living):
        return round.close(delve).after(*events)
    return Step(delve, tuple(events))


def check(delve: Delve) -> None:
    if delve.active not in delve.seats:
        raise IllegalAction("The active player has no seat.")
    if len(delve.dice) != (len(FIVE_DICE) if delve.round else 0) or (delve.phase == "choose" and not delve.round):
        raise IllegalAction("A round has five dice.")
    if delve.phase in (("number", "choose") if delve.on_paper else ("score",)):
        raise IllegalAction(f"This way to play has no step called “{delve.phase}”.")
    one_a_seat: tuple[Any, ...] = (delve.papers,) if delve.on_paper else (delve.sheets, delve.plans)
    if any(len(each) != len(delve.names) for each in one_a_seat):
        raise IllegalAction("The sheets do not match the seats.")
    if not delve.on_paper:
        _check_sheets(delve)


def _check_sheets(delve: Delve) -> None:
    if len(delve.pack.dungeons) != 1:
        raise IllegalAction("Phone sheets need exactly one dungeon.")
    if fault := _fault(delve.pack.dungeons[0]):
        raise IllegalAction(f"The dungeon cannot be played: {fault}")
    map_ = delve.map
    if len(delve.firsts) != len(map_.prizes) or any(seat not in delve.seats for each in delve.firsts for seat in each):
        raise IllegalAction("The first rewards do not match the dungeon and the seats.")
    if any(len(set(firsts)) < len(firsts) for firsts in delve.firsts):
        raise IllegalAction("A player takes a first reward only once.")
    told = {seat for event in delve.news for seat in ((event.seat,) if isinstance(event, Hurt) else event.seats)}
    if not told <= set(delve.seats):
        raise IllegalAction("The last round's news names a player who has no seat.")
    if delve.phase != "choose" and any(delve.plans):
        raise IllegalAction("Choices are made only after a roll.")
    for name, sheet in zip(delve.names, delve.sheets, strict=True):
        marks = sheet.marks
        if len(marks) != len(map_.boxes) or min(marks) < 0 or any(map(int.__gt__, marks, map_.boxes)):
            raise IllegalAction(f"{name}'s marks do not fit the dungeon.")
        if len(set(sheet.abilities)) < len(sheet.abilities):
            raise IllegalAction(f"{name} can take each ability only once.")
        if not len(set(sheet.numbers)) == len(sheet.numbers) <= len(map_.unnumbered):
            raise IllegalAction(f"Each of {name}'s blank spaces takes a different number.")
        if sheet.damage > len(map_.dungeon.life):
            raise IllegalAction(f"{name} has more damage than life boxes.")
        if sheet.charges > 2 * CHARGES or sheet.torches > TORCHES or sheet.shield > EXTRA_LIFE:
            raise IllegalAction(f"{name} has more charges, torches or extra life than a sheet holds.")


@lru_cache(maxsize=16)
def _fault(dungeon: Dungeon) -> str | None:
    return next(faults(dungeon), None) or unplayable(dungeon)
