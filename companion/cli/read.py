"""`companion read` and `companion watch`."""

import json
from pathlib import Path
from typing import Any

import click

from calibration import ProfileError, load_profile
from hardware import CameraError, frame_count, video_frames
from vision import Die, Expected, PictureError, Reader, Reading, Watcher, open_scaled

from .progress import progress, say

_profile = click.option("--profile", type=click.Path(path_type=Path), help="A file made by `companion calibrate`.")
_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


class BadInput(click.ClickException):
    exit_code = 2


@click.command()
@click.argument("pictures", nargs=-1, required=True, type=click.Path(readable=False), metavar="PICTURE...")
@_profile
@click.option("--expect", type=click.IntRange(min=1), metavar="N", help="Be unsure unless there are N dice.")
@_json
def read(pictures: tuple[str, ...], profile: Path | None, expect: int | None, as_json: bool) -> None:
    """Read the dice in pictures, one line each.

    The exit status is 2 if a file is not a picture; the others are still read.
    """
    reader, failed = _reader(profile), False
    for name in progress(pictures, "Reading"):
        try:
            picture, scale = open_scaled(Path(name))
        except PictureError as error:
            failed = True
            fields = {"status": "error", "reason": str(error), "ms": 0.0, "dice": []}
        else:
            fields = _fields(reader.read(picture, Expected(count=expect)), scale)
        say(json.dumps({"file": name, **fields}) if as_json else _line(click.format_filename(name), fields))
    if failed:
        raise click.exceptions.Exit(2)


@click.command()
@click.argument("video", type=click.Path(path_type=Path))
@_profile
@_json
def watch(video: Path, profile: Path | None, as_json: bool) -> None:
    """Read the rolls in a video, one line each, as fast as it decodes."""
    watcher = Watcher(_reader(profile))
    try:
        for number, (frame, seconds) in enumerate(progress(video_frames(video), "Watching", frame_count(video))):
            if (reading := watcher.feed(frame, seconds)) is not None:
                fields = _fields(reading, 1)
                say(json.dumps({"frame": number, **fields}) if as_json else _line(f"frame {number}", fields))
    except CameraError as error:
        raise BadInput(str(error)) from error


def _reader(profile: Path | None) -> Reader:
    try:
        return Reader(None if profile is None else load_profile(profile))
    except ProfileError as error:
        raise BadInput(str(error)) from error


def _fields(reading: Reading, scale: float) -> dict[str, Any]:
    dice = [_die(die, scale) for die in reading.dice]
    return {"status": reading.status, "reason": reading.reason, "ms": reading.ms, "dice": dice}


def _die(die: Die, scale: float) -> dict[str, Any]:
    """Places are in pixels of the upright file, however much it was shrunk to be read."""
    shows = {"face": die.face} if die.value is None else {"value": die.value}
    x, y, size = (round(length * scale) for length in (die.x, die.y, die.size))
    return {**shows, "colour": die.colour, "x": x, "y": y, "size": size, "confidence": die.confidence}


def _line(source: str, fields: dict[str, Any]) -> str:
    dice = ", ".join(f"{die['colour']} {die.get('value') or die['face'] or '?'}" for die in fields["dice"])
    doubt = f"{fields['status']}: {fields['reason']}" if fields["reason"] else ""
    return f"{source}: {dice} ({doubt})" if dice and doubt else f"{source}: {dice or doubt}"
