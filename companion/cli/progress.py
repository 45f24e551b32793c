"""A progress bar on a terminal's standard error, for work that has taken more than a moment."""

from collections.abc import Iterable
from typing import TypeVar

import click
from tqdm import tqdm

T = TypeVar("T")

_MOMENT = 0.5


def progress(things: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
    return tqdm(things, label, total, leave=False, delay=_MOMENT, disable=None, unit="")


def say(line: str) -> None:
    """Print above the bar."""
    with tqdm.external_write_mode():
        click.echo(line)
