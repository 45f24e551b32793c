"""The table and its parts."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from companion.engine import Game

from .backups import Backups
from .changes import Changes
from .controls import Controls
from .games import Games
from .history import History
from .lessons import Lessons
from .library import Library
from .merging import Merging
from .phones import Phones
from .pictures import Pictures
from .records import Records
from .setup import Setups
from .shelf import Shelf
from .statistics import Statistics
from .store import Store
from .tray import Tray


class Table:
    """Everything that runs on one data folder. Without `code`, the folder's own lasting join code is used."""

    def __init__(self, games: Iterable[Game[Any]], folder: Path, code: str | None = None) -> None:
        self.folder = folder
        self.changes = changes = Changes()
        self._store = store = Store(folder, changes)
        self.shelf = Shelf(games)
        self.phones = Phones(store, code)
        self._records = records = Records(store, self.shelf)
        self.packs = Library(store, self.shelf)
        self.pictures = Pictures(store)
        self.merging = Merging(store, self.packs)
        self.setups = Setups(self.shelf, records, self.packs)
        self.games = Games(
            store, self.shelf, records, self.phones, self.setups, Lessons(records, self.packs, self.merging)
        )
        self.history = History(store, self.shelf, records, self.phones)
        self.tray = Tray(store, self.games)
        self.controls = Controls(changes, self.games, self.tray)
        self.backups = Backups(store, self.shelf)
        self.statistics = Statistics(store, self.shelf, records)
        self.setting, self.set = store.setting, store.set
        store.on_replaced = self._start_over

    def _start_over(self) -> None:
        with self.changes.making():
            self._records.forget()
            self.tray.forget()

    def close(self) -> None:
        self.changes.close()
        self._store.close()
