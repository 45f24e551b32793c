"""Makes, learns and stores the profile that vision reads with: tray, light, die size, colours, symbols."""

from calibration.calibration import Calibration, CalibrationError
from calibration.learner import Learner
from calibration.store import ProfileError, load_profile, read_profile, save_profile
from calibration.wizard import Lens, Wizard

__all__ = [
    "Calibration",
    "CalibrationError",
    "Learner",
    "Lens",
    "ProfileError",
    "Wizard",
    "load_profile",
    "read_profile",
    "save_profile",
]
