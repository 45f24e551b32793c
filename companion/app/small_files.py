"""The data folder's files that belong in its backups, beside the database."""

from collections.abc import Callable
from pathlib import Path

from calibration import ProfileError, read_profile
from companion.table import SmallFile
from hardware import PinsError, read_pins

PINS_FILE = "pins.toml"
PROFILE_FILE = "profile.json"


def _opens(read: Callable[[bytes], object]) -> Callable[[bytes], bool]:
    def is_sound(content: bytes) -> bool:
        try:
            read(content)
        except (PinsError, ProfileError):
            return False
        return True

    return is_sound


SMALL_FILES = {
    PINS_FILE: SmallFile(f"the pins ({PINS_FILE})", 65_536, _opens(read_pins)),
    PROFILE_FILE: SmallFile(
        f"the calibration ({PROFILE_FILE})",
        4_000_000,
        _opens(lambda content: read_profile(content, Path(PROFILE_FILE))),
    ),
}
