"""Whole games played by bots, with the game's invariants checked after every action."""

import random
from collections.abc import Iterator
from typing import Any

from .game import Game
from .model import S
from .playing import Position, awaited, begin, play, questions

MOST_ACTIONS = 20_000


def playout(
    game: Game[S], players: int, seed: int, options: Any = None, *, sensible: bool = True
) -> Iterator[Position[S]]:
    """Every position of one game. It stops unfinished after `MOST_ACTIONS`."""
    rng = random.Random(f"bot/{seed}")
    position = begin(game, [f"Bot {seat + 1}" for seat in range(players)], options, seed)
    for _ in range(MOST_ACTIONS):
        game.check(position.state)
        yield position
        asked = questions(game, position.state)
        if not asked:
            return
        seat = rng.choice(awaited(asked))
        question = asked[seat]
        action = game.bot(position.state, seat, question, rng) if sensible else rng.choice(question.offered).action
        position = play(game, position, action, seat)
