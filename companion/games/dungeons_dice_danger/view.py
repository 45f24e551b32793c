"""What a screen may see. A seat's choices show only on the phones that hold it, until the round closes."""

from functools import lru_cache

from msgspec.structs import asdict

from companion.engine import Model, Seat

from .dice import Pair, distinct_pairings
from .drawing import Drawing, drawing
from .map import Map, Room
from .moves import Ability, Mark, Total, Using
from .pack import Printed, Reward
from .paper import next_total
from .round import blanks, spot
from .score import Score, score, sheet_score
from .state import Delve, Paper, Phase, Sheet
from .targets import live_numbers, number_in
from .turn import Turn, turn_of
from .words import mark_label, named, tell


class PairView(Model, frozen=True):
    sum: int
    double: bool
    dice: tuple[int, int]
    black: bool


class PairingView(Model, frozen=True):
    pairs: tuple[PairView, PairView]
    black: bool


class PaperView(Paper, frozen=True, kw_only=True):
    score: Score
    next_total: Total | None


class RewardView(Reward, frozen=True, omit_defaults=False): ...


class PrizeView(Model, frozen=True):
    name: str
    first: RewardView
    second: RewardView
    firsts: tuple[Seat, ...]
    monster: str | None


class RoomMarks(Model, frozen=True):
    name: str
    marks: int
    #: The marks as the round began.
    settled: int
    boxes: int


class SpaceMarks(RoomMarks, frozen=True):
    number: Printed | None


class MonsterMarks(RoomMarks, frozen=True):
    live: list[int]
    dormant: list[int]


class Way(Model, frozen=True):
    using: Using
    action: Mark
    label: str


class TurnView(Model, frozen=True):
    used: int
    has_black: bool
    second_sums: list[int]
    ways: dict[str, list[Way]]


class SheetView(Model, frozen=True):
    dead: bool
    done: bool
    damage: int
    shield: int
    charges: int
    torches: int
    abilities: tuple[Ability, ...]
    fists: int
    won: list[bool]
    score: Score
    numbering: str | None
    rooms: dict[str, SpaceMarks | MonsterMarks]
    turn: TurnView | None


class RoundView(Model, frozen=True):
    mode: str
    phase: Phase
    round: int
    active: Seat
    roller: Seat
    dice: tuple[int, ...]
    pairings: list[PairingView]


class OnPaper(RoundView, frozen=True):
    mark_done: bool
    papers: list[PaperView]


class OnPhones(RoundView, frozen=True):
    dungeon: Drawing
    prizes: list[PrizeView]
    sheets: list[SheetView]
    news: list[str]


def view(delve: Delve, seen_by: frozenset[Seat]) -> OnPaper | OnPhones:
    round_ = (
        delve.options.mode,
        delve.phase,
        delve.round,
        delve.active,
        delve.roller,
        delve.dice,
        _pairings(delve.dice),
    )
    if delve.on_paper:
        papers = [
            PaperView(**asdict(paper), score=score(delve, seat), next_total=next_total(delve, seat))
            for seat, paper in enumerate(delve.papers)
        ]
        return OnPaper(*round_, delve.options.mark_done, papers)
    map_ = delve.map
    prizes = [
        PrizeView(
            prize.name,
            RewardView(**asdict(prize.first)),
            RewardView(**asdict(prize.second)),
            firsts,
            None if prize.monster is None else map_.rooms[prize.monster].id,
        )
        for prize, firsts in zip(map_.prizes, delve.firsts, strict=True)
    ]
    sheets = [_sheet(delve, seat, seat in seen_by) for seat in delve.seats]
    return OnPhones(*round_, drawing(map_), prizes, sheets, [tell(event, delve.names) for event in delve.news])


@lru_cache(maxsize=4)
def _pairings(dice: tuple[int, ...]) -> list[PairingView]:
    return [PairingView((_pair(each.first), _pair(each.second)), each.black) for each in distinct_pairings(dice)]


def _pair(pair: Pair) -> PairView:
    return PairView(*pair.value, pair.faces, pair.black)


def _sheet(delve: Delve, seat: Seat, held: bool) -> SheetView:
    map_, settled, dead = delve.map, delve.sheets[seat], delve.dead(seat)
    turn = turn_of(delve, seat) if delve.phase == "choose" and not dead else None
    sheet = turn.sheet if turn and held else settled
    return SheetView(
        dead=dead,
        done=bool(turn and turn.done),
        damage=sheet.damage,
        shield=sheet.shield,
        charges=sheet.charges,
        torches=sheet.torches,
        abilities=sheet.abilities,
        fists=map_.count("fist", sheet.marks),
        won=[prize.won(sheet.marks) for prize in map_.prizes],
        score=sheet_score(delve, seat, sheet),
        numbering=next((map_.rooms[room].id for room in blanks(delve, seat)), None),
        rooms=_rooms(map_, sheet, settled),
        turn=_turn(turn) if turn and held else None,
    )


@lru_cache(maxsize=32)
def _rooms(map_: Map, sheet: Sheet, settled: Sheet) -> dict[str, SpaceMarks | MonsterMarks]:
    return {each.id: _room(map_, sheet, settled, room) for room, each in enumerate(map_.rooms)}


def _room(map_: Map, sheet: Sheet, settled: Sheet, room: Room) -> SpaceMarks | MonsterMarks:
    marks = (named(spot(map_, sheet, room)), sheet.marks[room], settled.marks[room], map_.boxes[room])
    if room in map_.spaces:
        return SpaceMarks(*marks, number_in(map_, sheet.numbers, room))
    live = live_numbers(map_, sheet.marks, sheet.numbers, room)
    waiting = {*map_.monsters[room].dormant, *(number_in(map_, sheet.numbers, each) for each in map_.wakers[room])}
    return MonsterMarks(*marks, sorted(live), sorted(each for each in waiting - live if isinstance(each, int)))


@lru_cache(maxsize=32)
def _turn(turn: Turn) -> TurnView:
    ways: dict[str, list[Way]] = {}
    for room, using in turn.options:
        space, label = turn.map.rooms[room].id, mark_label(spot(turn.map, turn.sheet, room), using)
        ways.setdefault(space, []).append(Way(using, Mark(space, using), label))
    seconds = {each.second.value[0] for each in turn.pairings if turn.has_black or not each.black}
    return TurnView(turn.used, turn.has_black, sorted(seconds) if turn.used == 1 else [], ways)
