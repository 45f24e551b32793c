"""Amending the first step of a long game, beside the rules alone: `python -m benchmarks.amend`."""

import random
import tempfile
import time
from pathlib import Path

from companion.engine import Played, Replay
from companion.games import GAMES
from companion.table import Amend, NewGame, Table

STEPS = 800


def main(table: Table) -> None:
    print("| game | steps | baseline: the rules alone | amended and stored |\n|---|---|---|---|")
    for game in GAMES:
        longest = None
        for seed in range(5):
            rng = random.Random(seed)
            match = table.games.start(NewGame(game.id, tuple("ABCDEF"[: game.max_players]), seed=seed))
            opening, story = match.position, []
            while match.active and len(story) < STEPS:
                seat = rng.choice(match.active)
                question = match.questions[seat]
                endless = game.id in ("deep-sea", "score-pad")  # while nobody takes anything, or stops
                action = (
                    question.offered[-(game.id == "deep-sea")].action
                    if endless
                    else game.bot(match.state, seat, question, rng)
                )
                match = table.games.perform(match, action, seat)
                story.append(Played(match.position.action, seat, match.last.source == "app"))
            longest = max(longest or (match, opening, story), (match, opening, story), key=lambda each: len(each[2]))
            if len(story) == STEPS:
                break
        match, opening, story = longest
        began, replay = time.perf_counter(), Replay(game, opening)
        for played in story:
            replay.play(played)
        alone, began = time.perf_counter() - began, time.perf_counter()
        table.games.amend(match.id, Amend(match.version, 1, story[0].action, story[0].seat, drop=True))
        print(f"| {game.title} | {len(story)} | {alone:.2f} s | {time.perf_counter() - began:.2f} s |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Table(GAMES, Path(scratch)))
