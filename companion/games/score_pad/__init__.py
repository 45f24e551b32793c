"""A score pad for every other box on the shelf."""

from .game import ScorePad

GAME = ScorePad()

__all__ = ["GAME"]
