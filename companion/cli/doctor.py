"""`companion doctor`."""

import json
import sys
from pathlib import Path

import click
import msgspec

from companion.app import examine

from .options import CAMERAS, data_option

_MARKS = {"ok": "ok    ", "absent": "absent", "failed": "FAILED"}


@click.command()
@data_option
@click.option("--camera", metavar=CAMERAS, help="By default, the one chosen in Settings.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--time", "timed", is_flag=True, help="Also time the reader and a page on this machine.")
def doctor(data: Path, camera: str | None, as_json: bool, timed: bool) -> None:
    """Check the camera, pins, voice, storage and network, and say how to mend each.

    The exit status is 1 if a check fails. An optional part that is absent is no failure.
    """
    checks = examine(data, camera, timed)
    healthy = all(check.status != "failed" for check in checks)
    if as_json:
        click.echo(json.dumps({"ok": healthy, "checks": msgspec.to_builtins(checks)}))
    else:
        for check in checks:
            click.echo(
                f"{_MARKS[check.status]} {check.name}: {check.detail}" + (f"\n       {check.fix}" * bool(check.fix))
            )
    sys.exit(0 if healthy else 1)
