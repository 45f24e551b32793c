"""A table with no hardware: a drawn tray, and a hand that throws into it."""

from .drawn_tray import DrawnTray
from .thrower import throw_when_awaited

__all__ = ["DrawnTray", "throw_when_awaited"]
