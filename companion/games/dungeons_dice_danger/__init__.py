"""Dungeons, Dice & Danger."""

from .game import DungeonsDiceDanger

GAME = DungeonsDiceDanger()

__all__ = ["GAME"]
