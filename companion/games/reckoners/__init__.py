"""The Reckoners."""

from ._game import Reckoners as _Reckoners

GAME = _Reckoners()

__all__ = ["GAME"]
