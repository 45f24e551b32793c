"""The `companion` command, which only parses arguments and prints."""

from importlib import import_module

import click

#: Each command's module is imported only when it runs, so that `simulate` does not wait for OpenCV.
_MODULES = {
    "serve": "serve",
    "demo": "demo",
    "read": "read",
    "watch": "read",
    "calibrate": "calibrate",
    "simulate": "simulate",
    "doctor": "doctor",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{_MODULES[cmd_name]}"), cmd_name)
        return command


@click.group(cls=_Commands)
@click.version_option(package_name="table-companion")
def main() -> None:
    """Table Companion reads the dice and does the bookkeeping beside a real board game."""


__all__ = ["main"]
