"""The profile's file: one JSON object with a format version."""

import json
import os
from pathlib import Path

import msgspec

from companion.files import move_into_place, replace_file
from vision import Profile

KIND = "table-companion-profile"
FORMAT = 1
MOST_BYTES = 4_000_000


class ProfileError(ValueError):
    """A profile that cannot be read or written. The message names the file and the cause."""


def load_profile(path: str | os.PathLike[str]) -> Profile:
    path = Path(path)
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise ProfileError(f"The profile {path} cannot be opened: {_cause(error)}.") from error
    return read_profile(data, path)


def read_profile(data: bytes, path: Path) -> Profile:
    """The same for a file's content. `path` is for the message."""
    if len(data) > MOST_BYTES:
        raise ProfileError(f"{path} is too large to be a profile.")
    try:
        document = json.loads(data.rstrip(b"\x1a"))
    except UnicodeError as error:
        raise ProfileError(f"{path} is not a profile, or its text cannot be read. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise ProfileError(f"{path} is not a profile, or is damaged ({error}). Calibrate again.") from error
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise ProfileError(f"{path} is not a profile. Make one with `companion calibrate`.")
    if document.get("format") != FORMAT:
        raise ProfileError(
            f"The profile {path} has format {document.get('format')!r}, and this version reads format {FORMAT}. "
            "Update the companion, or calibrate again."
        )
    try:
        return msgspec.convert(document, Profile, strict=False)
    except msgspec.ValidationError as error:
        raise ProfileError(f"The profile {path} is damaged ({error}). Calibrate again.") from error


def save_profile(profile: Profile, path: str | os.PathLike[str]) -> None:
    """Replace the file in one step, so that a power cut leaves either the old profile or the new."""
    path = Path(path)
    document = {"kind": KIND, "format": FORMAT, **msgspec.to_builtins(profile)}
    try:
        replace_file(path, msgspec.json.format(msgspec.json.encode(document)) + b"\n")
    except OSError as error:
        raise ProfileError(f"The profile {path} cannot be written: {_cause(error)}.") from error


def sound_profile(path: Path) -> Profile | None:
    """None if the file is missing or cannot be used."""
    try:
        return load_profile(path)
    except ProfileError:
        return None


def previous_path(path: Path) -> Path:
    return path.with_name(f"{path.stem}.previous{path.suffix}")


def replace_profile(profile: Profile | None, path: Path) -> None:
    """Put this profile, or none, in the place of the saved one, which is kept as the previous."""
    old, draft = sound_profile(path), path.with_name(f".{path.name}.next")
    if profile:
        save_profile(profile, draft)  # first, so that a full disk costs neither of the other two
    if old:
        save_profile(old, previous_path(path))
    try:
        if profile:
            move_into_place(draft, path)
        else:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise ProfileError(f"The profile {path} cannot be written: {_cause(error)}.") from error


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
