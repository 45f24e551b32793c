"""Dungeons, Dice & Danger."""

from ._game import DungeonsDiceDanger as _DungeonsDiceDanger

GAME = _DungeonsDiceDanger()

__all__ = ["GAME"]
