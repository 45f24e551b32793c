"""`companion calibrate`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from calibration import Calibration, CalibrationError, ProfileError, save_profile
from companion.cli.read import BadInput
from vision import PictureError, open_picture

_FILE = click.Path(path_type=Path)


def _faces(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> list[tuple[str, Path]]:
    faces = []
    for value in values:
        name, _, picture = value.partition("=")
        if not name or not picture:
            raise click.BadParameter(f"{value!r} is not NAME=PICTURE, such as money=money.jpg.")
        faces.append((name, Path(picture).expanduser()))
    return faces


@click.command()
@click.option("--empty", required=True, type=_FILE, metavar="PICTURE", help="The empty tray.")
@click.option("--sample", "samples", multiple=True, type=_FILE, metavar="PICTURE", help="Some pip dice in the tray.")
@click.option("--face", "faces", multiple=True, callback=_faces, metavar="NAME=PICTURE", help="Dice with NAME up.")
@click.option("--out", required=True, type=_FILE, metavar="FILE", help="Where to write the profile.")
def calibrate(empty: Path, samples: tuple[Path, ...], faces: list[tuple[str, Path]], out: Path) -> None:
    """Make a profile from pictures of the tray, and say what to mend in light, focus and distance."""
    pictures = (empty, *samples, *(path for _, path in faces))
    if out.exists() and any(path.exists() and out.samefile(path) for path in pictures):
        raise BadInput(f"{out} is one of the pictures. Give --out another name, such as profile.json.")
    advice = []
    with _blaming(empty):
        calibration = Calibration(open_picture(empty))
    for path in samples:
        with _blaming(path):
            advice += calibration.sample(open_picture(path))
    for name, path in faces:
        with _blaming(path):
            advice += calibration.teach(name, open_picture(path))
    profile = calibration.profile()
    try:
        save_profile(profile, out)
    except ProfileError as error:
        raise BadInput(str(error)) from error
    if profile.edge is None:
        advice.append("No picture showed dice in this tray. Add --sample for faster reading and surer cocked dice.")
    for sentence in dict.fromkeys(advice):
        click.echo(sentence)
    taught = f", with the symbols {', '.join(profile.symbols)}" if profile.symbols else ""
    click.echo(f"Saved {click.format_filename(out)}{taught}.")


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except (PictureError, CalibrationError) as error:
        raise BadInput(f"{click.format_filename(path)}: {error}") from error
