"""`companion demo`."""

import random
import tempfile
import threading
from pathlib import Path

import click

from companion.app.demo import DrawnTray, throw_when_awaited
from companion.table import NewGame

from .options import host_option, port_option
from .serve import opened, run


@click.command()
@host_option
@port_option
def demo(host: str, port: int) -> None:
    """Run a table whose camera is a drawn tray. It throws whenever pip dice are awaited, and keeps nothing."""
    tray = DrawnTray(random.randrange(2**32))
    with tempfile.TemporaryDirectory(prefix="companion-demo-") as folder:
        server = opened(Path(folder), host, port, source=tray)
        server.table.games.start(NewGame("deep-sea", ("Red", "Blue", "Green")))
        threading.Thread(target=throw_when_awaited, args=(server.table, tray, server.machine), daemon=True).start()
        run(server)
