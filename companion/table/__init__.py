"""Running games: the log, undo, seats, listeners, the pending roll, and the SQLite store behind them.

These names are for `web` and `companion.cli`. Programs outside the project use the HTTP API.
"""

from companion.engine import Dice, IllegalAction, Invalid, Refusal, Stale, Unreadable, read_json

from ._errors import Damaged, DiskFull, Forbidden, NotFound, StoreError
from ._folder import Folder
from ._match import Match
from ._phones import BEARER, Caller
from ._table import Table
from ._throws import SeenDie, Throw

__all__ = [
    "BEARER", "Caller", "Damaged", "Dice", "DiskFull", "Folder", "Forbidden", "IllegalAction", "Invalid", "Match",
    "NotFound", "Refusal", "SeenDie", "Stale", "StoreError", "Table", "Throw", "Unreadable", "read_json",
]  # fmt: skip
