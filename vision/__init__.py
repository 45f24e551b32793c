"""Picture -> reading; frames -> rolls. Knows dice, not games."""

from vision._decoder import PictureError
from vision._photo import with_photo
from vision._picture import open_picture
from vision._profile import Profile
from vision._reader import Reader
from vision._reading import Die, Expected, Reading
from vision._snapshot import snapshot
from vision._watcher import Watcher

__all__ = [
    "Die",
    "Expected",
    "PictureError",
    "Profile",
    "Reader",
    "Reading",
    "Watcher",
    "open_picture",
    "snapshot",
    "with_photo",
]
