"""What the finished games add up to. A player is known from game to game by name, whatever its case."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import permutations
from typing import Any

from companion.engine import Result

from ._chapters import throws_in
from ._database import Database
from ._records import Records, Summary
from ._shelf import Shelf

#: With fewer rolls a side, the test below is neither valid nor able to see a fault.
ROLLS_A_SIDE = 10
UNLIKELY = 0.01


class Statistics:
    def __init__(self, db: Database, shelf: Shelf, records: Records) -> None:
        self._db, self._shelf, self._records = db, shelf, records

    def results(self) -> list[dict[str, Any]]:
        """One row for each player of each finished game, oldest first."""
        return [
            {
                **{name: getattr(game, name) for name in ("id", "game", "title", "started")},
                "ending": result.ending,
                "seat": seat,
                "player": player,
                "score": result.scores[seat],
                "won": seat in result.winners,
            }
            for game, result in self._finished()
            for seat, player in enumerate(game.players)
        ]

    def players(self) -> list[dict[str, Any]]:
        """Each player's games, wins, best scores and record against each other player, most wins first."""
        players: dict[str, dict[str, Any]] = defaultdict(lambda: {"played": 0, "won": 0, "games": {}, "against": {}})
        for game, result in self._finished():
            best = min if self._shelf[game.game].low_wins(game.options) else max
            scores, winners = result.scores, result.winners
            for seat, name in enumerate(game.players):
                player = players[name.casefold()]
                record = player["games"].setdefault(
                    (game.title.casefold(), best),
                    {"title": game.title, "played": 0, "won": 0, "best": scores[seat]},
                )
                player["name"], record["best"] = name, best(record["best"], scores[seat])
                for tally in (player, record):
                    tally["played"] += 1
                    tally["won"] += seat in winners
            for (seat, name), (other_seat, other) in permutations(enumerate(game.players), 2):
                record = players[name.casefold()]["against"].setdefault(
                    other.casefold(), Counter(played=0, won=0, lost=0)
                )
                record["played"] += 1
                record["won"] += seat in winners and other_seat not in winners
                record["lost"] += other_seat in winners and seat not in winners
        table = [
            {
                **player,
                "games": list(player["games"].values()),
                "against": [{"name": players[other]["name"], **record} for other, record in player["against"].items()],
            }
            for player in players.values()
        ]
        return sorted(table, key=lambda player: (-player["won"], player["played"], player["name"]))

    def dice(self) -> list[dict[str, Any]]:
        """A histogram and a verdict for each set of real dice. The app's rolls and undone ones do not count."""
        sets: dict[tuple[str, str, tuple[Any, ...]], Counter[Any]] = defaultdict(Counter)
        for game in reversed(self._records.summaries()):
            query = "SELECT throws, head FROM chapters JOIN games ON chapters.game = id WHERE id = ?"
            for blob, head in self._db.rows(query, game.id):
                for throw in throws_in(blob):
                    for die in throw.dice if throw.n <= head and throw.source != "app" else ():
                        sets[game.title, die.label, die.sides][die.face] += 1
        return [
            {"title": title, "dice": label, **fairness(sides, seen)} for (title, label, sides), seen in sets.items()
        ]

    def _finished(self) -> list[tuple[Summary, Result]]:
        """Oldest first. Of a game and its imported copies, only the first to have come here counts."""
        firsts: dict[str, tuple[Summary, Result]] = {}
        for game in reversed(self._records.summaries()):
            if game.result:
                firsts.setdefault(game.origin, (game, game.result))
        return list(firsts.values())


def fairness(sides: Sequence[Any], seen: Counter[Any]) -> dict[str, Any]:
    """Pearson's chi-squared test of these counts against a die with these sides."""
    rolls, needed = seen.total(), ROLLS_A_SIDE * len(sides)
    expected = {face: rolls * copies / len(sides) for face, copies in Counter(sides).items()}
    chance = None
    if rolls >= needed and len(expected) > 1:
        chance = _as_uneven(sum((seen[face] - due) ** 2 / due for face, due in expected.items()), len(expected) - 1)
    return {
        "rolls": rolls,
        "needed": needed,
        "faces": [{"face": face, "seen": seen[face], "expected": round(due, 1)} for face, due in expected.items()],
        "p": chance,
        "verdict": "too few" if chance is None else "uneven" if chance < UNLIKELY else "fair",
    }


def _as_uneven(statistic: float, freedom: int) -> float:
    """The upper tail of the chi-squared distribution, by its recurrence over the degrees of freedom."""
    half = statistic / 2
    tail = math.erfc(math.sqrt(half)) if freedom % 2 else 0.0
    for degrees in range(freedom % 2, freedom, 2):
        tail += half ** (degrees / 2) * math.exp(-half) / math.gamma(degrees / 2 + 1)
    return min(tail, 1.0)
