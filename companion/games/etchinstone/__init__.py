"""Dragons of Etchinstone."""

from .game import Etchinstone

GAME = Etchinstone()

__all__ = ["GAME"]
