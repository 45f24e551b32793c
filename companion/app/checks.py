"""The doctor's checks. One that does not pass says how to mend it."""

import os
import shutil
from pathlib import Path

from calibration import ProfileError, load_profile
from companion.games import GAMES
from companion.table import Folder, Table
from hardware import Frame, can_speak
from web import Check

from .network import AVAHI, local_name
from .small_files import PROFILE_FILE

_LOW_SPACE = 100_000_000
_DARK = 12


def camera(present: bool, trouble: str | None, frame: Frame | None) -> Check:
    if not present:
        fix = "Connect a Pi camera while the Pi is off, or choose a phone or a webcam in Settings."
        return Check("camera", "absent", "There is no camera, so dice are tapped in or photographed.", fix)
    if frame is None:
        fix = "Check its cable at both ends, close any other program that uses it, or choose another in Settings."
        return Check("camera", "failed", trouble or "The camera has sent no picture.", fix)
    if frame.mean() < _DARK:
        return Check("camera", "failed", "The picture is black.", "Take the film off the lens, and light the tray.")
    return Check("camera", "ok", f"It gives pictures of {frame.shape[1]} × {frame.shape[0]}.")


def calibration(folder: Path) -> Check:
    fix = "Open Settings on a phone, and choose “Calibrate the camera”."
    if not os.path.exists(folder / PROFILE_FILE):
        return Check("calibration", "absent", "There is none. The reader learns from confirmed throws.", fix)
    try:
        load_profile(folder / PROFILE_FILE)
    except ProfileError as error:
        return Check("calibration", "failed", str(error), fix)
    return Check("calibration", "ok", "A profile is saved.")


def pins(present: bool, trouble: str | None) -> Check:
    if trouble:
        return Check(
            "pins", "failed", trouble, "Compare the wires with the drawing in Settings, or change the pins there."
        )
    if not present:
        return Check(
            "pins", "absent", "This machine has no pins; the pages' panel stands in.", "Run it on a Raspberry Pi."
        )
    return Check("pins", "ok", "The buttons and LEDs are claimed. Settings has a test for their wires.")


def voice() -> Check:
    if can_speak():
        return Check("voice", "ok", "espeak-ng is installed. A speaker can say what the table says.")
    return Check("voice", "absent", "Without espeak-ng, only a screen can speak.", "Install Debian's espeak-ng.")


def storage(folder: Path, running: Table | None = None) -> Check:
    nearest = next(path for path in (folder.absolute(), *folder.absolute().parents) if os.path.exists(path))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        fix = "Run this as the user who owns it, or choose another folder with --data."
        return Check("storage", "failed", f"{nearest} is not a folder that can be written.", fix)
    if (free := shutil.disk_usage(nearest).free) < _LOW_SPACE:
        fix = "Delete other files, or save a backup from Settings and restore it on a larger card."
        return Check("storage", "failed", f"Only {free // 10**6} MB are free.", fix)
    condition = "sound" if running else Folder(folder).condition()
    if condition == "missing" or (running and running.backups.damaged):
        return Check("storage", "failed", "The database was lost.", "The table's lobby offers the newest backup.")
    if condition == "newer":
        return Check("storage", "failed", "The database is a newer release's.", "Upgrade the companion.")
    if condition == "damaged":
        fix = "Start the table: within a minute it sets the file aside, and the lobby offers the newest backup."
        return Check("storage", "failed", "The database is damaged.", fix)
    if damage := running.backups.damage() if running else Folder(folder).damage(GAMES):
        fix = "Restoring the newest backup mends whatever it has a sound copy of. All else is unharmed."
        return Check("storage", "failed", f"Damaged: {'; '.join(damage)}.", fix)
    return Check("storage", "ok", f"{folder} has {free / 10**9:.1f} GB free.")


def network(address: str | None) -> Check:
    if address is None:
        fix = "Join a Wi-Fi network or plug in a cable, and serve without --host; or install with --hotspot."
        return Check("network", "failed", "Phones cannot reach this machine.", fix)
    if AVAHI.exists():
        return Check("network", "ok", f"Phones find it at {local_name()} or {address}.")
    return Check("network", "ok", f"Phones find it at {address}.", "Install avahi-daemon to give it a .local name too.")
