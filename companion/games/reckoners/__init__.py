"""The Reckoners."""

from .game import Reckoners

GAME = Reckoners()

__all__ = ["GAME"]
