"""Rules 12 to 18: the Epic phase as one pure function. Both ways to play, the forecast and the endpoint call it."""

from contextlib import suppress
from copy import copy
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from companion.engine import Event

from .position import District, Epic, Limits, Position, Tracks, clockwise, refuse_endless
from .symbols import TRACKS, Meaning, TrackName, meaning


class Happened(Event, frozen=True):
    """One step of the phase.

    by:       the Epic that caused it, or Steelheart
    district: where it happened
    amount:   how many, and `total` is how many there are now
    why:      the cause, where it is not simply a symbol left of a bracket
    """

    what: Literal[
        "arrives", "population", "fortify", "enforcement", "barricade", "base", "base-found", "track", "bracket",
        "moves",
    ]  # fmt: skip
    by: str
    district: int | None = None
    amount: int = 0
    total: int | None = None
    track: TrackName | None = None
    research: int | None = None
    health: int | None = None
    why: Literal["gift", "overflow", "no-enforcement", "no-barricade", "no-rise"] | None = None


class Outcome(NamedTuple):
    position: Position
    dice_lost: int
    lost: bool
    steps: tuple[Happened, ...]


class Cost(NamedTuple):
    """`hunts` counts the base symbols."""

    population: int
    dice: int
    hunts: int


def cost_of(position: Position, outcome: Outcome) -> Cost:
    hunts = sum(step.what in ("base", "base-found") for step in outcome.steps)
    return Cost(position.population - outcome.position.population, outcome.dice_lost, hunts)


def epic_phase(position: Position, die: int) -> Outcome:
    """If the population reaches 0, the position is as it stood at that moment."""
    city = Phase(position)
    with suppress(Lost):
        city.fill_empty_districts()
        for district in city.from_steelheart:
            city.activate_epic(district)
        for track in TRACKS:
            city.activate_track(track)
        city.move_steelheart(die)
    return city.outcome()


def prologue(position: Position, die: int) -> Outcome:
    """Rule 2: only his enforcement track, and his move."""
    city = Phase(position)
    with suppress(Lost):
        city.activate_track("enforcement")
        city.move_steelheart(die)
    return city.outcome()


class Lost(Exception):
    """The population has reached 0, which ends the phase at once."""


class Phase:
    """A working copy of a position, on which the phase is played."""

    def __init__(self, position: Position) -> None:
        self.start = position
        self.population, self.base, self.limits = position.population, position.base, position.limits
        self.epics = {index: each.epic for index, each in enumerate(position.districts) if each.epic}
        self.enforcement = [each.enforcement for each in position.districts]
        self.barricades = [each.barricades for each in position.districts]
        self.deck = list(position.deck)
        self.steelheart = position.steelheart.district
        self.tracks = position.steelheart.tracks.named()
        self.from_steelheart = clockwise(self.steelheart, len(position.districts))
        self.dice_lost = 0
        self.steps: list[Happened] = []
        self.acting = "Steelheart"

    def fork(self) -> "Phase":
        """A copy to play on from here, with no steps yet."""
        other = copy(self)
        other.epics, other.tracks, other.steps = dict(self.epics), dict(self.tracks), []
        other.enforcement, other.barricades = list(self.enforcement), list(self.barricades)
        return other

    def fill_empty_districts(self) -> None:
        """Rule 12."""
        for district in self.from_steelheart:
            if district not in self.epics:
                self.epics[district] = replace(self.deck.pop(0), bracket=1)
                self.steps.append(Happened("arrives", self.epics[district].name, district))

    def activate_epic(self, district: int) -> None:
        """Rules 13 and 14."""
        epic = self.epics[district]
        self.acting = epic.name
        for symbol in epic.slots[: epic.bracket]:
            self.resolve(symbol, district)
        spaces = 1 + self.enforcement[district]
        moved = min(spaces, len(epic.slots) - epic.bracket)
        if moved:
            self.epics[district] = replace(self.epics[district], bracket=epic.bracket + moved)
            self.steps.append(Happened("bracket", epic.name, district, moved, epic.bracket + moved))
        for _ in range(spaces - moved):
            self.resolve(epic.overflow or "population", district, "overflow")

    def activate_track(self, name: TrackName) -> None:
        """Rules 16 and 17."""
        self.acting = "Steelheart"
        track = self.tracks[name]
        times = sum(track.slots[: track.bracket])
        if name == "population":
            self.kill(times, None)
        elif name == "base":
            for _ in range(times):
                self.hunt(None)
        else:
            group = self.start.steelheart.group_size if name == "enforcement" else 1
            for turn, placed in enumerate(range(0, times, group)):
                district = self.from_steelheart[turn % len(self.from_steelheart)]
                self.place(name, min(group, times - placed), district, None)

    def move_steelheart(self, die: int) -> None:
        """Rule 18."""
        self.steelheart = (self.steelheart + die) % len(self.from_steelheart)
        self.steps.append(Happened("moves", "Steelheart", self.steelheart, die))

    def resolve(self, symbol: str, district: int, why: Any = None) -> None:
        """Rule 15."""
        means = meaning(symbol)
        if means.gift:
            for side in (1, -1):
                self.happen(means, (district + side) % len(self.from_steelheart), why or "gift")
        else:
            self.happen(means, district, why)

    def happen(self, means: Meaning, district: int, why: Any) -> None:
        match means.kind:
            case "population":
                self.kill(means.times, why)
            case "fortify":
                self.fortify(district, why)
            case "enforcement" | "barricade":
                self.place(means.kind, means.times, district, why)
            case "base":
                self.hunt(why)
            case "steelheart" if means.track:
                self.advance_track(means.track, why)

    def kill(self, people: int, why: Any) -> None:
        if people:
            self.population = max(0, self.population - people)
            self.steps.append(Happened("population", self.acting, None, people, self.population, why=why))
        if not self.population:
            raise Lost

    def fortify(self, district: int, why: Any) -> None:
        epic = self.epics[district]
        research = _risen(epic.research, self.limits.research)
        health = _risen(epic.health, self.limits.health)
        if epic.research is not None and not research and not health:
            return self.kill(1, "no-rise")
        self.epics[district] = replace(epic, research=research or epic.research, health=health or epic.health)
        return self.steps.append(Happened("fortify", self.acting, district, research=research, health=health, why=why))

    def place(self, piece: Any, wanted: int, district: int, why: Any) -> None:
        standing, supply = self.enforcement, self.limits.enforcement
        if piece == "barricade":
            standing, supply = self.barricades, self.limits.barricades
        placed = min(wanted, supply - sum(standing))
        if placed:
            standing[district] += placed
            self.steps.append(Happened(piece, self.acting, district, placed, standing[district], why=why))
        self.kill(wanted - placed, f"no-{piece}")

    def hunt(self, why: Any) -> None:
        found = self.base >= self.limits.base
        self.base = 0 if found else self.base + 1
        self.dice_lost += found
        self.steps.append(Happened("base-found" if found else "base", self.acting, total=self.base, why=why))

    def advance_track(self, name: TrackName, why: Any) -> None:
        track = self.tracks[name]
        if track.bracket == len(track.slots):
            refuse_endless(self.tracks)
            return self.resolve(track.overflow or "population", self.steelheart, "overflow")
        self.tracks[name] = replace(track, bracket=track.bracket + 1)
        return self.steps.append(Happened("track", self.acting, None, 1, track.bracket + 1, name, why=why))

    def outcome(self) -> Outcome:
        epics: list[Epic | None] = [self.epics.get(district) for district in range(len(self.enforcement))]
        position = replace(
            self.start,
            population=self.population,
            base=self.base,
            districts=tuple(map(District, self.enforcement, self.barricades, epics)),
            deck=tuple(self.deck),
            steelheart=replace(self.start.steelheart, district=self.steelheart, tracks=Tracks(*self.tracks.values())),
        )
        return Outcome(position, self.dice_lost, not self.population, tuple(self.steps))


def rises_left(epic: Epic, limits: Limits) -> int:
    """How many fortifies it can take before they cost population."""
    tracks = ((epic.research, limits.research), (epic.health, limits.health))
    room = (top - level for level, top in tracks if isinstance(level, int) and level)
    return 10**6 if epic.research is None else max(room, default=0)


def _risen(level: int | str | None, top: int) -> int | None:
    """One more, unless the track is at 0, infinite, full or not tracked."""
    return level + 1 if isinstance(level, int) and 0 < level < top else None
