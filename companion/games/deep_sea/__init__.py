"""Deep Sea Adventure."""

from .game import DeepSea

GAME = DeepSea()

__all__ = ["GAME"]
