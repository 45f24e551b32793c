"""A score pad for every other box on the shelf."""

from ._game import ScorePad as _ScorePad

GAME = _ScorePad()

__all__ = ["GAME"]
