"""Setting a sheet's marks by hand, and taking back the prizes that rested on them."""

from msgspec.structs import replace

from companion.engine import IllegalAction, Seat, Stale, Step, changed

from .map import Room
from .moves import Amend, Amended
from .round import spot
from .state import EXTRA_LIFE, Delve
from .words import named


def amend(delve: Delve, edit: Amend) -> Step[Delve]:
    if delve.on_paper or edit.player not in delve.seats or edit.space not in delve.map.room_of:
        raise IllegalAction("This game has no such sheet or space.")
    room, sheet = delve.map.room_of[edit.space], delve.sheets[edit.player]
    where = spot(delve.map, sheet, room)
    if sheet.marks[room] != edit.old:
        raise Stale(f"Somebody else has just changed the marks on {named(where)}.")
    if edit.new > delve.map.boxes[room]:
        raise IllegalAction(f"There is no room for {edit.new} marks on {named(where)}.")
    return Step(set_marks(edit.player, room, delve, edit.new), (Amended(edit.player, where, edit.old, edit.new),))


def set_marks(seat: Seat, room: Room, delve: Delve, marks: int) -> Delve:
    """A free box that its player has rubbed out, or a defeat that they have set themselves, is not taken back later."""
    sheet, room_id = delve.sheets[seat], delve.map.rooms[room].id
    if marks < sheet.marks[room] or sheet.marks[room] < marks == delve.map.boxes[room]:
        delve = delve.with_sheet(
            seat, brought=tuple(each for each in sheet.brought if each.prize != room_id or not each.boxes)
        )
    return _marked(delve, seat, room, marks)


def set_firsts(index: int, delve: Delve, firsts: tuple[Seat, ...]) -> Delve:
    if not firsts and (winners := _winners(delve, index)):
        raise IllegalAction(f"{delve.names[winners[0]]}'s sheet shows that this was won, so somebody was first.")
    return changed(delve, f"firsts.{index}", firsts)


def _marked(delve: Delve, seat: Seat, room: Room, marks: int) -> Delve:
    was = delve.sheets[seat].marks
    delve = changed(delve, f"sheets.{seat}.marks.{room}", marks)
    now = delve.sheets[seat].marks
    for index, prize in enumerate(delve.map.prizes):
        if prize.won(was) and not prize.won(now):
            delve = _lost(replace(delve, news=()), seat, index)
    return delve


def _lost(delve: Delve, seat: Seat, index: int) -> Delve:
    """A first reward passes to whoever has won it without its free damage. If nobody has, that damage goes too."""
    prize = delve.map.prizes[index].id
    delve = _undone(delve, seat, prize, free=False)
    if seat not in delve.firsts[index]:
        return delve
    unaided = tuple(
        other
        for other in _winners(delve, index)
        if not any(each.prize == prize and each.boxes for each in delve.sheets[other].brought)
    )
    firsts = tuple(other for other in delve.firsts[index] if other != seat) or unaided
    delve = changed(delve, f"firsts.{index}", firsts)
    for other in () if firsts else delve.seats:
        delve = _undone(delve, other, prize, free=True)
    return delve


def _undone(delve: Delve, seat: Seat, prize: str, free: bool) -> Delve:
    """Take back a prize's free damage, or else the life that its reward cost."""
    sheet = delve.sheets[seat]
    gone = [each for each in sheet.brought if each.prize == prize and bool(each.boxes) == free]
    delve = delve.with_sheet(
        seat,
        brought=tuple(each for each in sheet.brought if each not in gone),
        damage=max(sheet.damage - sum(each.damage for each in gone), 0),
        shield=min(sheet.shield + sum(each.shield for each in gone), EXTRA_LIFE),
    )
    for box in (box for each in gone for box in each.boxes if box in delve.map.room_of):
        room = delve.map.room_of[box]
        delve = _marked(delve, seat, room, max(delve.sheets[seat].marks[room] - 1, 0))
    return delve


def _winners(delve: Delve, index: int) -> tuple[Seat, ...]:
    return tuple(seat for seat in delve.seats if delve.map.prizes[index].won(delve.sheets[seat].marks))
