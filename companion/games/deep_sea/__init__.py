"""Deep Sea Adventure."""

from ._game import DeepSea as _DeepSea

GAME = _DeepSea()

__all__ = ["GAME"]
