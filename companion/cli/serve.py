"""`companion serve`."""

import io
import re
import signal
import sys
from pathlib import Path
from typing import Any

import click
import segno

from companion.app import Server
from companion.table import MISSING, DiskFull, StoreError
from hardware import CameraError, choose_source

from .options import CAMERAS, data_option, host_option, port_option


def _code(_context: click.Context, _option: click.Parameter, code: str | None) -> str | None:
    if code is not None and not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", code):
        raise click.BadParameter("a code is 1 to 64 letters, digits, hyphens or underscores.")
    return code


@click.command()
@data_option
@host_option
@port_option
@click.option(
    "--code",
    callback=_code,
    metavar="CODE",
    help="The join code, until somebody makes a new one in Settings. By default the table keeps one of its own.",
)
@click.option(
    "--camera",
    metavar=CAMERAS,
    help="auto takes a Pi camera if there is one, never a webcam. By default: the choice in Settings, at first auto.",
)
@click.option("--may-shut-down", is_flag=True, help="Let the two buttons, and Settings, power this machine off.")
def serve(data: Path, host: str, port: int, code: str | None, camera: str | None, may_shut_down: bool) -> None:
    """Run the table, and print its address and QR code."""
    try:
        if camera is not None:
            choose_source(camera)
    except CameraError as error:
        raise click.BadParameter(str(error), param_hint="--camera") from None
    run(opened(data, host, port, code=code, source=camera, may_shut_down=may_shut_down))


def opened(data: Path, host: str, port: int, **how: Any) -> Server:
    try:
        return Server(data, host, port, **how)
    except (StoreError, DiskFull) as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        raise click.ClickException(f"Cannot listen on {host}:{port}: {error.strerror}. Try --port.") from None


def run(server: Server) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: server.stop())
    code = server.table.phones.code
    link = f"{server.origin}/join/{code}"
    click.echo(f"Table Companion is at {link}\nThe code is {code}. Ctrl-C stops it.")
    if loss := server.table.backups.damaged:
        what = "is missing" if loss == MISSING else f"was damaged, and is set aside in {loss}"
        click.echo(f"The database {what}. The backups are untouched, and the lobby offers the newest.", err=True)
    picture = io.StringIO()
    segno.make(link, micro=False).terminal(picture, compact="utf" in sys.stdout.encoding.lower(), border=2)
    click.echo(picture.getvalue(), color=True)
    server.run()
