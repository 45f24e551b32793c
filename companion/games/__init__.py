"""The games on the shelf, in the lobby's order. Each folder offers one name, `GAME`."""

from importlib import import_module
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

GAMES: tuple[Game[Any], ...] = tuple(import_module(f"{__name__}.{folder}").GAME for folder in _FOLDERS)

__all__ = ["GAMES"]
