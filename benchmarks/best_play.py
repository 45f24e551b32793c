"""How long Etchinstone's best play takes, beside a plain brute force on the same hands.

Run it from the project's root: python -m benchmarks.best_play
"""

import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import click

from tests.games.etchinstone.brute_force import unbeaten
from tests.games.etchinstone.hands import COLOURS, DRAGON, FINAL_JOURNEY, best, facing, random_position

MERITS = ("xp", "damage", "discarded", "trashed", "levels")
# A hand of one colour is the worst case, as any two of its cards can fuse.
CASES = (
    ("encounter", 1, 4, "prototype", COLOURS),
    ("encounter", 1, 4, "retail", COLOURS),
    ("encounter, one colour", 1, 4, "retail", COLOURS[:1]),
    ("final journey", FINAL_JOURNEY, 7, "retail", COLOURS),
    *(("dragon", DRAGON, size, "retail", COLOURS) for size in (4, 5, 6, 7)),
    ("dragon", DRAGON, 7, "prototype", COLOURS),
    ("dragon, one colour", DRAGON, 7, "retail", COLOURS[:1]),
)


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """The answer, and the milliseconds of CPU time that it took."""
    start = time.process_time()
    return work(*arguments), 1000 * (time.process_time() - start)


@click.command()
@click.option("--hands", type=click.IntRange(min=1), default=20, show_default=True, help="Random hands a row.")
@click.option("--seed", type=int, default=0, show_default=True)
def main(hands: int, seed: int) -> None:
    """Print a table of CPU times. The exit status is 1 if the two searches ever disagree."""
    rng, disagreed = random.Random(seed), False
    click.echo("| hand | edition | median ms | worst ms | brute force, median ms | agree |\n|---|---|---|---|---|---|")
    for name, stage, size, edition, colours in CASES:
        quick, slow, agreed = [], [], 0
        for _ in range(hands):
            foe, hand, setting = random_position(rng, size, stage, edition, colours)
            plans, ours = timed(best, facing(foe, *hand, **setting))
            expected, theirs = timed(unbeaten, foe, hand, setting)
            found = {tuple(plan[each] for each in MERITS) for plan in plans if plan["outcome"]["victory"] != "lost"}
            quick.append(ours)
            slow.append(theirs)
            agreed += found == expected
        disagreed |= agreed < hands
        times = f"{statistics.median(quick):.1f} | {max(quick):.1f} | {statistics.median(slow):.1f}"
        click.echo(f"| {size}, {name} | {edition} | {times} | {agreed} of {hands} |")
    raise SystemExit(disagreed)


if __name__ == "__main__":
    main()
