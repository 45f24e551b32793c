"""What a screen may see. A seat's choices show only on the phones that hold it, until the round closes."""

from statistics import median_low
from typing import Any

from msgspec.structs import asdict

from companion.engine import Seat

from .dice import Pair, distinct_pairings
from .map import Map, Room
from .moves import Mark
from .pack import Monster, Space
from .paper import next_total
from .round import blanks, spot
from .score import Score, score, sheet_score
from .state import Delve, Sheet
from .targets import live_numbers, number_in
from .turn import Turn, turn_of
from .words import gains, mark_label, named, tell


def view(delve: Delve, seen_by: frozenset[Seat]) -> dict[str, Any]:
    table = {
        "mode": delve.options.mode,
        "phase": delve.phase,
        "round": delve.round,
        "active": delve.active,
        "roller": delve.roller,
        "dice": delve.dice,
        "pairings": [
            {"pairs": [_pair(each.first), _pair(each.second)], "black": each.black}
            for each in distinct_pairings(delve.dice)
        ],
    }
    if delve.on_paper:
        papers = [
            {**asdict(paper), "score": _score(score(delve, seat)), "next_total": next_total(delve, seat)}
            for seat, paper in enumerate(delve.papers)
        ]
        return {**table, "mark_done": delve.options.mark_done, "papers": papers}
    prizes = [
        {"name": prize.name, "first": asdict(prize.first), "second": asdict(prize.second), "firsts": firsts}
        | {"monster": None if prize.monster is None else delve.map.rooms[prize.monster].id}
        for prize, firsts in zip(delve.map.prizes, delve.firsts, strict=True)
    ]
    sheets = [_sheet(delve, seat, seat in seen_by) for seat in delve.seats]
    news = [tell(event, delve.names) for event in delve.news]
    return {**table, "dungeon": drawing(delve.map), "prizes": prizes, "sheets": sheets, "news": news}


def drawing(map_: Map) -> dict[str, Any]:
    """The printed sheet: its rooms, a line for each door, and the box that holds them."""
    dungeon, rooms = map_.dungeon, map_.rooms
    left, top = min(each.x - each.width // 2 for each in rooms), min(each.y - each.height // 2 for each in rooms)
    right, bottom = max(each.x + each.width // 2 for each in rooms), max(each.y + each.height // 2 for each in rooms)
    return {
        "name": dungeon.name,
        "theme": dungeon.theme,
        "life": dungeon.life,
        "fists": dungeon.fist_race and dungeon.fist_race.fists,
        "unit": median_low(min(space.width, space.height) for space in dungeon.spaces),
        "box": (left, top, right - left, bottom - top),
        "spaces": [{**asdict(space), "gains": gains(space.reward)} for space in dungeon.spaces],
        "monsters": [asdict(monster) for monster in dungeon.monsters],
        "doors": [
            {"between": (rooms[one].id, rooms[other].id), "line": _door(rooms[one], rooms[other])}
            for one, others in enumerate(map_.beside)
            for other in sorted(others)
            if one < other
        ],
    }


def _door(one: Space | Monster, other: Space | Monster) -> tuple[int, int, int, int]:
    """Straight through the stretch of wall that two rooms share, or else from centre to centre."""
    if (x := _shared(one.x, one.width, other.x, other.width)) is not None:
        return x, one.y, x, other.y
    if (y := _shared(one.y, one.height, other.y, other.height)) is not None:
        return one.x, y, other.x, y
    return one.x, one.y, other.x, other.y


def _shared(centre: int, size: int, other_centre: int, other_size: int) -> int | None:
    low = max(centre - size // 2, other_centre - other_size // 2)
    high = min(centre + size // 2, other_centre + other_size // 2)
    return (low + high) // 2 if high - low >= min(size, other_size) // 3 else None


def _pair(pair: Pair) -> dict[str, Any]:
    return {"sum": pair.value[0], "double": pair.value[1], "dice": pair.faces, "black": pair.black}


def _score(counted: Score) -> dict[str, Any]:
    return {**asdict(counted), "parts": counted.parts, "total": counted.total}


def _sheet(delve: Delve, seat: Seat, held: bool) -> dict[str, Any]:
    map_, settled = delve.map, delve.sheets[seat]
    turn = turn_of(delve, seat) if delve.phase == "choose" and not delve.dead(seat) else None
    sheet = turn.sheet if turn and held else settled
    return {
        "dead": delve.dead(seat),
        "done": bool(turn and turn.done),
        "damage": sheet.damage,
        "shield": sheet.shield,
        "charges": sheet.charges,
        "torches": sheet.torches,
        "abilities": sheet.abilities,
        "fists": map_.count("fist", sheet.marks),
        "won": [prize.won(sheet.marks) for prize in map_.prizes],
        "score": _score(sheet_score(delve, seat, sheet)),
        "numbering": next((map_.rooms[room].id for room in blanks(delve, seat)), None),
        "rooms": {each.id: _room(map_, sheet, settled, room) for room, each in enumerate(map_.rooms)},
        "turn": _turn(turn) if turn and held else None,
    }


def _room(map_: Map, sheet: Sheet, settled: Sheet, room: Room) -> dict[str, Any]:
    marks = {
        "name": named(spot(map_, sheet, room)),
        "marks": sheet.marks[room],
        "settled": settled.marks[room],
        "boxes": map_.boxes[room],
    }
    if room in map_.spaces:
        return {**marks, "number": number_in(map_, sheet.numbers, room)}
    live = live_numbers(map_, sheet.marks, sheet.numbers, room)
    waiting = {*map_.monsters[room].dormant, *(number_in(map_, sheet.numbers, each) for each in map_.wakers[room])}
    return {**marks, "live": sorted(live), "dormant": sorted(each for each in waiting - live if isinstance(each, int))}


def _turn(turn: Turn) -> dict[str, Any]:
    ways: dict[str, list[dict[str, Any]]] = {}
    for room, using in turn.options:
        space, label = turn.map.rooms[room].id, mark_label(spot(turn.map, turn.sheet, room), using)
        ways.setdefault(space, []).append({"using": using, "action": Mark(space, using), "label": label})
    seconds = {each.second.value[0] for each in turn.pairings if turn.has_black or not each.black}
    return {
        "used": turn.used,
        "has_black": turn.has_black,
        "second_sums": sorted(seconds) if turn.used == 1 else [],
        "ways": ways,
    }
