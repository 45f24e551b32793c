"""Throws into the drawn tray whenever the table waits for pip dice, and does as calibration asks."""

import random
import time

from companion.table import Table
from web import Host

from .drawn_tray import DrawnTray

_PAUSE = 1.0
_PATIENCE = 10.0
#: How many dice each step of calibration wants in the tray.
_FOR_THE_WIZARD = {"frame": 0, "empty": 0, "dice": 5, "test": 3}


def throw_when_awaited(table: Table, tray: DrawnTray, host: Host) -> None:
    rng, thrown_for, thrown_at, was = random.Random(), None, 0.0, "idle"
    while not table.changes.closed:
        now = table.controls.snapshot()
        wanted, asking = now.wanted, (now.moment, now.readings["rejected"])
        if asking != thrown_for and wanted and wanted.any_number and "second" in now.buttons and not now.pending:
            thrown_for, thrown_at = asking, time.monotonic()  # a pad's player may score rather than throw
        due = asking != thrown_for or time.monotonic() - thrown_at > _PATIENCE
        step = host.wizard.step if host.wizard else "idle"
        if step != was and step in _FOR_THE_WIZARD:
            tray.throw([rng.randint(1, 6) for _ in range(_FOR_THE_WIZARD[step])])
        was = step
        if wanted and due and now.state == "waiting" and step == "idle":
            pips = [face for face in wanted.roll(rng).dice if isinstance(face, int)]
            if len(pips) == len(wanted.each) <= 12:
                tray.throw(pips, [die.colour or "white" for die in wanted.each])
            thrown_for, thrown_at = asking, time.monotonic()
        time.sleep(_PAUSE)
