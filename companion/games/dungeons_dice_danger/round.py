"""A round on phone sheets: the roll, each player's choices, and what is settled when the last of them is done."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.engine import Event, IllegalAction, Seat, Step, changed, count

from . import moves
from .map import Map, Room
from .pack import SUMS, Reward
from .score import announced
from .state import MOST_ROUNDS, Brought, Delve, Sheet
from .targets import number_in
from .turn import turn_of


def spot(map_: Map, sheet: Sheet, room: Room) -> moves.Spot:
    if room in map_.monsters:
        return moves.Spot("monster", name=map_.monsters[room].name)
    return moves.Spot(map_.spaces[room].kind, number_in(map_, sheet.numbers, room), map_.spaces[room].note)


def unwritten(sheet: Sheet) -> list[int]:
    return [number for number in SUMS if number not in sheet.numbers]


def blanks(delve: Delve, seat: Seat) -> list[Room]:
    """The spaces that this player has yet to number."""
    return delve.map.unnumbered[len(delve.sheets[seat].numbers) :]


def write(delve: Delve, seat: Seat, numbers: tuple[int, ...]) -> Step[Delve]:
    """Before the first roll, each player writes a different number in each blank space."""
    written = (*delve.sheets[seat].numbers, *numbers)
    if len(numbers) > len(blanks(delve, seat)):
        raise IllegalAction(f"You have {count(len(blanks(delve, seat)), 'space')} left to number.")
    if len(set(written)) < len(written):
        raise IllegalAction("Each of your spaces takes a different number.")
    return move_on(delve.with_sheet(seat, numbers=written)).after(moves.Wrote(seat, numbers))


def roll(delve: Delve, seat: Seat, dice: tuple[int, ...]) -> Step[Delve]:
    """Rule 1, for either kind of sheet."""
    after = replace(delve, round=min(delve.round + 1, MOST_ROUNDS), active=seat, dice=dice)
    if delve.on_paper:
        after = replace(after, papers=tuple(replace(paper, done=False) for paper in delve.papers))
    else:
        after = replace(after, phase="choose", news=())
    return Step(after, (moves.Rolled(seat, after.round, dice[:-1], dice[-1]),))


def choose(delve: Delve, seat: Seat, step: moves.Mark | moves.Take | moves.Done) -> Step[Delve]:
    """Add a step to a player's plan, which stays their secret until the round closes."""
    was = turn_of(delve, seat)
    turn = was.after(step)
    after = changed(delve, f"plans.{seat}", turn.plan)
    if all(turn_of(after, each).done for each in after.living):
        return close(after)
    events: list[Event] = []
    if isinstance(step, moves.Mark):
        chosen = spot(turn.map, turn.sheet, turn.map.room_of[step.space])
        events.append(moves.Chose(seat, chosen, step.using, secret_of=seat))
    if isinstance(step, moves.Take):
        events.append(moves.Took(seat, step.ability, secret_of=seat))
    if turn.done and not was.done:
        events.append(moves.Finished(seat))
    return Step(after, tuple(events))


def take_back(delve: Delve, seat: Seat) -> Step[Delve]:
    if delve.phase == "number" and (numbers := delve.sheets[seat].numbers):
        return Step(delve.with_sheet(seat, numbers=numbers[:-1]), (moves.TookBack(seat),))
    if not delve.plans[seat]:
        raise IllegalAction("You have chosen nothing in this round, so there is nothing to take back.")
    return Step(changed(delve, f"plans.{seat}", delve.plans[seat][:-1]), (moves.TookBack(seat),))


def close(before: Delve) -> Step[Delve]:
    """Everyone's marks land together. All that a player did in the round counts, even if they die in it."""
    delve, events = replace(before, phase="roll", plans=((),) * len(before.names)), list[Event]()
    for seat in before.living:
        turn = turn_of(before, seat)
        events += _marks_told(before, seat)
        delve = changed(delve, f"sheets.{seat}", turn.sheet)
        for cause, damage in turn.costs:
            delve = _hurt(delve, seat, damage, cause, events)
    rewarded = reward(delve, before.living, before.sheets)
    events += rewarded.events
    news = tuple(event for event in events if isinstance(event, moves.Hurt | moves.Rewarded | moves.FreeDamage))
    return move_on(replace(rewarded.state, news=news)).after(*events)


def reward(delve: Delve, playing: Sequence[Seat], earlier: Sequence[Sheet]) -> Step[Delve]:
    """Rules 8, 9 and 12, for all that has been won since the `earlier` sheets.

    Monsters go first, in waves, because free damage can defeat one, and that can hurt the boss or complete a path.
    """
    map_, events = delve.map, list[Event]()
    monsters = range(len(map_.monsters))
    seen = earlier
    while True:
        wave = delve
        for prize in monsters:
            delve = _award(delve, prize, playing, seen, events)
        fresh = [prize for prize in monsters if delve.firsts[prize] and not wave.firsts[prize]]
        if not fresh:
            break
        seen = delve.sheets
        for prize in fresh:
            delve = _free_damage(delve, len(map_.spaces) + prize, playing, events)
    for prize in range(len(monsters), len(map_.prizes)):
        delve = _award(delve, prize, playing, earlier, events)
    return Step(delve, tuple(events))


def move_on(delve: Delve) -> Step[Delve]:
    """Between rounds. Rule 13: the game ends once every monster has been defeated by somebody, or all are dead."""
    if not delve.living or all(delve.firsts[: len(delve.map.monsters)]):
        return announced(replace(delve, phase="over", plans=((),) * len(delve.names)))
    return Step(replace(delve, phase="number" if any(blanks(delve, seat) for seat in delve.living) else "roll"))


def _award(delve: Delve, index: int, playing: Sequence[Seat], earlier: Sequence[Sheet], events: list[Event]) -> Delve:
    prize, first = delve.map.prizes[index], not delve.firsts[index]
    winners = tuple(
        seat
        for seat in playing
        if prize.won(delve.sheets[seat].marks) and (first or not prize.won(earlier[seat].marks))
    )
    if not winners:
        return delve
    earned: Reward = prize.first if first else prize.second
    events.append(moves.Rewarded(winners, prize.name, prize.monster is not None, first, earned))
    for seat in winners:
        delve = _noted(delve, _hurt(delve, seat, earned.damage, "reward", events), seat, prize.id)
    return changed(delve, f"firsts.{index}", winners) if first else delve


def _free_damage(delve: Delve, monster: Room, playing: Sequence[Seat], events: list[Event]) -> Delve:
    map_ = delve.map
    others = tuple(seat for seat in playing if not map_.full(monster, delve.sheets[seat].marks))
    if others:
        events.append(moves.FreeDamage(others, map_.monsters[monster].name))
    for seat in others:
        marked = delve.with_sheet(seat, marks=map_.marked(delve.sheets[seat].marks, monster))
        delve = _noted(delve, marked, seat, map_.monsters[monster].id)
    return delve


def _noted(before: Delve, after: Delve, seat: Seat, prize: str) -> Delve:
    was, now = before.sheets[seat], after.sheets[seat]
    if was == now:
        return after
    monsters = after.map.monsters.items()
    boxes = tuple(monster.id for room, monster in monsters for _ in range(now.marks[room] - was.marks[room]))
    brought = Brought(prize, boxes, now.damage - was.damage, was.shield - now.shield)
    return after.with_sheet(seat, brought=(*now.brought, brought))


def _hurt(delve: Delve, seat: Seat, damage: int, cause: moves.Cause, events: list[Event]) -> Delve:
    """Rules 5 and 10: extra life boxes go first, and then the top empty life box."""
    if not damage or delve.dead(seat):
        return delve
    sheet = delve.sheets[seat]
    shielded = min(damage, sheet.shield)
    marked = min(sheet.damage + damage - shielded, len(delve.map.dungeon.life))
    after = delve.with_sheet(seat, shield=sheet.shield - shielded, damage=marked)
    events.append(moves.Hurt(seat, cause, damage, shielded, after.dead(seat)))
    return after


def _marks_told(delve: Delve, seat: Seat) -> Iterator[Event]:
    """A plan made public, with one pairing that gives it."""
    map_ = delve.map
    pairs = turn_of(delve, seat).pairings[0][:2]
    for index, step in enumerate(turn_of(delve, seat).plan):
        if isinstance(step, moves.Take):
            yield moves.Took(seat, step.ability)
        elif isinstance(step, moves.Mark):
            room, was, now = map_.room_of[step.space], turn_of(delve, seat, index), turn_of(delve, seat, index + 1)
            faces = tuple(pair.faces for pair in pairs[was.used : now.used])
            left = map_.boxes[room] - now.sheet.marks[room]
            yield moves.Marked(seat, spot(map_, now.sheet, room), step.using, faces, left)
