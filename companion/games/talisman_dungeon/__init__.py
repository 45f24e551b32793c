"""Talisman on the Dungeon! board."""

from .game import TalismanDungeon

GAME = TalismanDungeon()

__all__ = ["GAME"]
