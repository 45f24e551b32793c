"""What the finished games add up to. A player is known from game to game by name, whatever its case."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import permutations
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.engine import Face, Model, Result, Seat

from .chapters import Chapters
from .database import Database
from .records import Records, Summary
from .shelf import Shelf
from .splices import Splices, rows_of, step_of
from .stored import FAULTS

#: With fewer rolls a side, the test below is neither valid nor able to see a fault.
ROLLS_A_SIDE = 10
UNLIKELY = 0.01


class Placing(Model, frozen=True):
    """One player's part in one finished game."""

    id: str
    game: str
    title: str
    started: str
    ending: str
    seat: Seat
    player: str
    score: int
    won: bool
    mended: bool


class AtGame(Struct):
    title: str
    best: int
    played: int = 0
    won: int = 0


class Against(Struct):
    name: str
    played: int = 0
    won: int = 0
    lost: int = 0


class Player(Model, frozen=True):
    name: str
    played: int
    won: int
    games: list[AtGame]
    against: list[Against]


class Count(Model, frozen=True):
    face: Face
    seen: int
    expected: float


class DiceSet(Model, frozen=True):
    title: str
    dice: str
    rolls: int
    needed: int
    faces: list[Count]
    p: float | None
    verdict: Literal["too few", "uneven", "fair"]
    #: Of the throws that had the usual number of these dice, where that is more than one.
    sums: list[Count] = []  # noqa: RUF012
    summed: int = 0


class Statistics:
    def __init__(self, db: Database, shelf: Shelf, records: Records) -> None:
        self._db, self._shelf, self._records = db, shelf, records

    def results(self) -> list[Placing]:
        """Oldest first."""
        return [
            Placing(
                game.id,
                game.game,
                game.title,
                game.started,
                result.ending,
                seat,
                name,
                score,
                seat in result.winners,
                game.mended,
            )
            for game, result in self._finished()
            for seat, (name, score) in enumerate(zip(game.players, result.scores, strict=True))
        ]

    def players(self) -> list[Player]:
        """Most wins first."""
        finished = self._finished()
        spelled = {name.casefold(): name for game, _ in finished for name in game.players}
        games: dict[str, dict[object, AtGame]] = defaultdict(dict)
        against: dict[str, dict[str, Against]] = defaultdict(dict)
        for game, result in finished:
            best = min if self._shelf[game.game].low_wins(game.options) else max
            won = {spelled[name.casefold()]: seat in result.winners for seat, name in enumerate(game.players)}
            for name, score in zip(won, result.scores, strict=False):
                record = games[name].setdefault((game.title.casefold(), best), AtGame(game.title, score))
                record.best = best(record.best, score)
                record.played += 1
                record.won += won[name]
            for name, other in permutations(won, 2):
                meetings = against[name].setdefault(other, Against(other))
                meetings.played += 1
                meetings.won += won[name] and not won[other]
                meetings.lost += won[other] and not won[name]

        def player(name: str) -> Player:
            own = list(games[name].values())
            played, won = sum(each.played for each in own), sum(each.won for each in own)
            return Player(name, played, won, own, list(against[name].values()))

        return sorted(map(player, games), key=lambda each: (-each.won, each.played, each.name))

    def dice(self) -> list[DiceSet]:
        """A histogram and a verdict for each set of real dice, in the story as it now stands."""
        sets: dict[tuple[str, str, tuple[Face, ...]], Counter[Face]] = defaultdict(Counter)
        sums: dict[object, dict[int, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
        for game in reversed(self._records.summaries()):
            head, stored = self._db.row("SELECT head, splices FROM games WHERE id = ?", game.id)
            with suppress(*FAULTS):
                splices = msgspec.json.decode(stored, type=Splices)
                for throw in Chapters(self._db, game.id).throws(rows_of(splices, 0, step_of(splices, head))):
                    thrown = defaultdict(list)
                    for die in throw.dice if throw.source != "app" else ():
                        thrown[game.title, die.label, die.sides].append(die.face)
                    for which, faces in thrown.items():
                        sets[which].update(faces)
                        if len(numbers := [face for face in faces if isinstance(face, int)]) > 1:
                            sums[which][len(numbers)][sum(numbers)] += 1
        return [_with_sums(fairness(*which, seen), which[2], sums[which]) for which, seen in sets.items()]

    def _finished(self) -> list[tuple[Summary, Result]]:
        """Oldest first. Of a game and its imported copies, only the first to have come here counts."""
        firsts: dict[str, tuple[Summary, Result]] = {}
        for game in reversed(self._records.summaries()):
            if game.result:
                firsts.setdefault(game.origin, (game, game.result))
        return list(firsts.values())


def fairness(title: str, label: str, sides: Sequence[Face], seen: Counter[Face]) -> DiceSet:
    """Pearson's chi-squared test of these counts against a die with these sides."""
    rolls, needed = seen.total(), ROLLS_A_SIDE * len(sides)
    expected = {face: rolls * copies / len(sides) for face, copies in Counter(sides).items()}
    chance = None
    if rolls >= needed and len(expected) > 1:
        chance = _as_uneven(sum((seen[face] - due) ** 2 / due for face, due in expected.items()), len(expected) - 1)
    faces = [Count(face, seen[face], round(due, 1)) for face, due in expected.items()]
    if chance is None:
        return DiceSet(title, label, rolls, needed, faces, None, "too few")
    return DiceSet(title, label, rolls, needed, faces, chance, "uneven" if chance < UNLIKELY else "fair")


def _with_sums(dice: DiceSet, sides: Sequence[Face], by_number: Mapping[int, Counter[int]]) -> DiceSet:
    if not by_number:
        return dice
    many, ways = max(by_number, key=lambda each: by_number[each].total()), Counter({0: 1})
    for _ in range(many):
        ways = sum((Counter({total + int(face): each for total, each in ways.items()}) for face in sides), Counter())
    seen = by_number[many]
    due = {total: seen.total() * each / len(sides) ** many for total, each in sorted(ways.items())}
    sums = [Count(total, seen[total], round(each, 1)) for total, each in due.items() if seen[total] or each >= 0.05]
    return replace(dice, sums=sums, summed=many)


def _as_uneven(statistic: float, freedom: int) -> float:
    """The upper tail of the chi-squared distribution, by its recurrence over the degrees of freedom."""
    half = statistic / 2
    tail = math.erfc(math.sqrt(half)) if freedom % 2 else 0.0
    for degrees in range(freedom % 2, freedom, 2):
        tail += half ** (degrees / 2) * math.exp(-half) / math.gamma(degrees / 2 + 1)
    return min(tail, 1.0)
