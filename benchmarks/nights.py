"""What years of game nights cost in disk and in waiting: `python -m benchmarks.nights [NIGHTS]`."""

import random
import secrets
import sqlite3
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from companion.games import GAMES
from companion.games.score_pad.moves import Score
from companion.table import Move, NewGame, Table

#: The two games with the most to store.
EVENING = ("reckoners", "dungeons-dice-danger")
PLAYERS = ("Ana", "Bo", "Cy", "Di")
#: One every ten minutes, for three hours.
BACKUPS_AN_EVENING = 18


def evening(table: Table, rng: random.Random) -> Iterator[int]:
    """Plays as phones do, with a key on each tap. Gives the size of each new state as JSON."""
    for kind in EVENING:
        match = table.games.start(NewGame(kind, PLAYERS, seed=rng.getrandbits(32)))
        while not match.result:
            seat = rng.choice(match.active)
            action = match.game.bot(match.state, seat, match.questions[seat], rng)
            match = table.games.act(match.id, Move(match.version, action, seat, secrets.token_hex(8)))
            (row,) = table._records.steps(match).rows(match.last.n, match.last.n)
            yield sum(map(len, (row.action, row.events, row.draws, row.result, row.state)))


def written_by(job: Callable[[], object]) -> int:
    def written() -> int:
        return int(dict(line.split(": ") for line in Path("/proc/self/io").read_text().splitlines())["wchar"])

    before = written()
    job()
    return written() - before


def slowest_tap(table: Table, during: Callable[[], object]) -> tuple[float, float]:
    """The seconds that `during` took, and that the slowest tap did meanwhile."""
    (game,) = table.history.unfinished(1)
    job, slowest, began = threading.Thread(target=during), 0.0, time.perf_counter()
    job.start()
    while job.is_alive():
        tapped = time.perf_counter()
        with table._store.lock:
            table.games.act(game.id, Move(table.games.get(game.id).version, Score(1)))
        slowest = max(slowest, time.perf_counter() - tapped)
        job.join(0.25)
    return time.perf_counter() - began, slowest


def main(folder: Path, nights: int) -> None:
    table, rng = Table(GAMES, folder, "BENCH"), random.Random(1)
    table.games.start(NewGame("score-pad", (*PLAYERS, "Ed", "Flo", "Gus", "Hal")))
    empty = table.backups.as_file()
    table._store.rows("PRAGMA synchronous = OFF")
    steps = [size for _ in range(nights) for size in evening(table, rng)]
    table._store.rows("PRAGMA synchronous = FULL")
    table._store.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    database = folder / "table.sqlite3"
    print(f"{nights} nights, {len(steps):,} steps: the database is {database.stat().st_size / 1e6:.0f} MB;", end=" ")
    print(f"baseline, the same steps as plain JSON: {sum(steps) / 1e6:.0f} MB")

    def whole_copy() -> None:
        with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(folder / "copy")) as target:
            source.backup(target)
        (folder / "copy").unlink()

    took, slowest = slowest_tap(table, table.backups.keep_if_changed)
    print(f"the first backup of it all: {took:.1f} s, slowest tap {slowest:.2f} s")
    taps, ours, copies = evening(table, rng), 0, 0
    for left in reversed(range(BACKUPS_AN_EVENING)):
        sum(islice(taps, len(steps) // nights // BACKUPS_AN_EVENING if left else None))
        ours, copies = ours + written_by(table.backups.keep_if_changed), copies + written_by(whole_copy)
    print(f"an evening's backups write {ours / 1e6:.1f} MB; baseline, whole copies: {copies / 1e6:.0f} MB")

    with empty, table.backups.as_file() as full:
        jobs: dict[str, Callable[[], object]] = {
            "baseline, nothing": lambda: time.sleep(5),
            "the latest backup": lambda: table.backups.restore(table.backups.listing()[0].number),
            "a file that removes every game": lambda: table.backups.restore(table.backups.take_in(empty)),
            "a file that brings them all back": lambda: table.backups.restore(table.backups.take_in(full)),
        }
        for name, job in jobs.items():
            took, slowest = slowest_tap(table, job)
            print(f"restoring, {name}: {took:.1f} s, slowest tap {slowest:.2f} s")
    table.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 200)
