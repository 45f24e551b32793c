"""Throws into the drawn tray whenever the table waits for pip dice."""

import random
import time

from companion.table import Table

from .drawn_tray import DrawnTray

_PAUSE = 1.0
_PATIENCE = 10.0


def throw_when_awaited(table: Table, tray: DrawnTray) -> None:
    rng, thrown_for, thrown_at = random.Random(), None, 0.0
    while not table.changes.closed:
        now = table.controls.snapshot()
        wanted, asking = now.wanted, (now.moment, now.readings["rejected"])
        due = asking != thrown_for or time.monotonic() - thrown_at > _PATIENCE
        if wanted and due and now.state == "waiting":
            pips = [face for face in wanted.roll(rng).dice if isinstance(face, int)]
            if len(pips) == len(wanted.each) <= 12:
                tray.throw(pips, [die.colour or "white" for die in wanted.each])
            thrown_for, thrown_at = asking, time.monotonic()
        time.sleep(_PAUSE)
