"""`companion demo`."""

import random
import tempfile
import threading
import time
from pathlib import Path

import click

from companion.table import NewGame, Table
from hardware import DrawnTray

from ._options import host_option, port_option
from ._serve import opened, run

_PAUSE = 1.0
_PATIENCE = 10.0


@click.command()
@host_option
@port_option
def demo(host: str, port: int) -> None:
    """Run a table whose camera is a drawn tray. It throws whenever pip dice are awaited, and keeps nothing."""
    tray = DrawnTray(random.randrange(2**32))
    with tempfile.TemporaryDirectory(prefix="companion-demo-") as folder:
        companion = opened(Path(folder), host, port, source=tray)
        companion.table.games.start(NewGame("deep-sea", ("Red", "Blue", "Green")))
        threading.Thread(target=_throw_when_awaited, args=(companion.table, tray), daemon=True).start()
        run(companion)


def _throw_when_awaited(table: Table, tray: DrawnTray) -> None:
    rng, thrown_for, thrown_at = random.Random(), None, 0.0
    while not table.changes.closed:
        wanted, now = table.tray.wanted(), table.controls.document()
        asking = (now["moment"], now["readings"]["rejected"])
        due = asking != thrown_for or time.monotonic() - thrown_at > _PATIENCE
        if wanted and due and now["state"] == "waiting":
            pips = [face for face in wanted.roll(rng).dice if isinstance(face, int)]
            if len(pips) == len(wanted.each) <= 12:
                tray.throw(pips, [die.colour or "white" for die in wanted.each])
            thrown_for, thrown_at = asking, time.monotonic()
        time.sleep(_PAUSE)
