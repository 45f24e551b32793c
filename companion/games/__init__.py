"""The games on the shelf, in the lobby's order: ours, then those that other packages offer. Each is called `GAME`."""

import logging
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any

from companion.engine import Game

_FOLDERS = [
    "deep_sea",
    "reckoners",
    "dungeons_dice_danger",
    "etchinstone",
    "talisman_dungeon",
    "score_pad",
]


def _shelved() -> tuple[Game[Any], ...]:
    """Another package's fault costs only its own game."""
    games = {game.id: game for game in (import_module(f"{__name__}.{folder}").GAME for folder in _FOLDERS)}
    for entry in sorted(entry_points(group="table_companion.games"), key=lambda entry: entry.name):
        try:
            if not isinstance(game := entry.load(), Game):
                raise TypeError("it is not an instance of Game")
            if games.setdefault(game.id, game) is not game:
                raise ValueError(f"another game has the id {game.id}")
        except Exception as error:
            logging.getLogger(__name__).warning("The game %s is left off the shelf: %s.", entry.value, error)
    return tuple(games.values())


GAMES = _shelved()

__all__ = ["GAMES"]
