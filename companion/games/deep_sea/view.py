"""What every screen shows. A face-down chip has no value yet, so there is no secret to keep."""

from companion.engine import Model, Seat

from .state import Dive, Diver, Haul, Heading, Phase, Treasure


class TreasureView(Model, frozen=True):
    levels: Treasure


class DiverView(Model, frozen=True):
    position: int
    heading: Heading
    carrying: list[TreasureView]
    kept: tuple[int, ...]
    score: int


class DiveView(Model, frozen=True):
    dive: int
    air: int
    phase: Phase
    turn: Seat
    last_roll: tuple[int, ...]
    trail: list[TreasureView]
    divers: list[DiverView]
    between: tuple[Haul, ...]


def view(dive: Dive, seen_by: frozenset[Seat]) -> DiveView:
    trail, divers = list(map(TreasureView, dive.trail)), list(map(_diver, dive.divers))
    return DiveView(dive.number, dive.air, dive.phase, dive.turn, dive.last_roll, trail, divers, dive.between)


def _diver(diver: Diver) -> DiverView:
    carrying = list(map(TreasureView, diver.carrying))
    return DiverView(diver.position, diver.heading, carrying, diver.kept, sum(diver.kept))
