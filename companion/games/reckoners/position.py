"""All that the Epic phase needs to know. It is also the endpoint's JSON."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from companion.engine import Invalid, Model, Name

from .symbols import TRACKS, TrackName, meaning

MOST_PIECES = 200
MOST_PEOPLE = 999
HIGHEST = 99

Pieces: TypeAlias = Annotated[int, Meta(ge=0, le=MOST_PIECES)]
Level: TypeAlias = Annotated[int, Meta(ge=0, le=HIGHEST)]
Positive: TypeAlias = Annotated[int, Meta(ge=1, le=HIGHEST)]
Health: TypeAlias = Positive | Literal["infinite"]
Symbol: TypeAlias = Annotated[str, Meta(max_length=60)]


class Limits(Model, frozen=True):
    enforcement: Pieces
    barricades: Pieces
    base: Level
    research: Positive
    health: Positive


class Epic(Model, frozen=True, kw_only=True, omit_defaults=True):
    name: Name
    research: Level | None
    health: Health | None
    weakened_health: Positive | UnsetType | None = UNSET
    slots: Annotated[tuple[Symbol, ...], Meta(min_length=1, max_length=40)]
    #: A card in the deck has no bracket.
    bracket: Level = 0
    overflow: Symbol | None = None


class District(Model, frozen=True):
    enforcement: Pieces
    barricades: Pieces
    epic: Epic | None


class Track(Model, frozen=True, omit_defaults=True):
    slots: Annotated[tuple[Level, ...], Meta(min_length=1, max_length=40)]
    bracket: Positive
    overflow: Symbol | None = None


class Tracks(Model, frozen=True):
    population: Track
    base: Track
    enforcement: Track
    barricade: Track

    def named(self) -> dict[TrackName, Track]:
        return {name: getattr(self, name) for name in TRACKS}


class Steelheart(Model, frozen=True):
    district: Level
    group_size: Positive
    tracks: Tracks


class Position(Model, frozen=True):
    population: Annotated[int, Meta(ge=1, le=MOST_PEOPLE)]
    base: Level
    limits: Limits
    districts: Annotated[tuple[District, ...], Meta(min_length=2, max_length=7)]
    deck: Annotated[tuple[Epic, ...], Meta(max_length=200)]
    steelheart: Steelheart


def clockwise(start: int, districts: int) -> list[int]:
    """Every district once, from `start`."""
    return [(start + ahead) % districts for ahead in range(districts)]


def with_plenty(position: Position) -> Position:
    """The same position, with a supply that never runs out."""
    return replace(position, limits=replace(position.limits, enforcement=10**6, barricades=10**6))


def endless_track(overflows: Mapping[TrackName, str | None]) -> TrackName | None:
    """Rule 14: a track whose overflow comes back round to move its own bracket."""
    for start in TRACKS:
        reached: TrackName | None = start
        for _ in TRACKS:
            reached = reached and meaning(overflows[reached] or "population").track
            if reached == start:
                return start
    return None


def refuse_endless(tracks: Mapping[TrackName, Track]) -> None:
    """Rule 14: a loop of overflows runs for ever only once none of its brackets has room."""
    full = {name: track.overflow if track.bracket == len(track.slots) else None for name, track in tracks.items()}
    if endless := endless_track(full):
        fault = "the overflows would move each other's brackets for ever"
        raise Invalid(f"The request, position.steelheart.tracks.{endless}.overflow: {fault}.")
