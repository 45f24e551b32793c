"""Talisman on the Dungeon! board."""

from ._game import TalismanDungeon as _TalismanDungeon

GAME = _TalismanDungeon()

__all__ = ["GAME"]
