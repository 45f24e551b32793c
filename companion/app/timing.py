"""How long this machine takes over a tray's frame, and over a page."""

import statistics
import tempfile
import timeit
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from companion.games import GAMES
from companion.table import NewGame, Table
from vision import Reader
from web import Check, create_app

from .demo.film import Film, checked_throw
from .machine import Machine

_TRIES = 15


def speed() -> Check:
    """On a drawn tray and a table of its own, so that no real game is touched."""
    *_, frame = Film(1, 5).throw(checked_throw((1, 2, 3, 4, 5), None), rest=0)
    reader = Reader()
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Table(GAMES, Path(folder))) as table,
        closing(Machine(table, "127.0.0.1", pin_factory=MockFactory())) as machine,
    ):
        phone, game = create_app(table, machine).test_client(), table.games.start(NewGame("deep-sea", tuple("ABCDEF")))
        phone.get(f"/join/{table.phones.code}")
        reading, page = _median(lambda: reader.read(frame)), _median(lambda: phone.get(f"/games/{game.id}"))
    return Check("speed", "ok", f"Reading five dice takes {reading:.0f} ms, and drawing a game's page {page:.0f} ms.")


def _median(work: Callable[[], object]) -> float:
    return 1000 * statistics.median(timeit.repeat(work, number=1, repeat=_TRIES))
