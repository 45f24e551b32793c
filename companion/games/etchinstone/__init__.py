"""Dragons of Etchinstone."""

from ._game import Etchinstone as _Etchinstone

GAME = _Etchinstone()

__all__ = ["GAME"]
