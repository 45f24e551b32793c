"""Picture -> reading; frames -> rolls. Knows dice, not games.

`__all__` is what programs may use. `calibration` builds what the reader knows, so it uses the modules too.
"""

from vision.decoder import PictureError
from vision.marking import snapshot
from vision.networks import Array
from vision.photo import with_photo
from vision.picture import open_picture, open_scaled
from vision.profile import WHOLE, Profile
from vision.reader import Reader
from vision.reading import Die, Expected, Reading
from vision.watcher import Watcher

__all__ = [
    "WHOLE",
    "Array",
    "Die",
    "Expected",
    "PictureError",
    "Profile",
    "Reader",
    "Reading",
    "Watcher",
    "open_picture",
    "open_scaled",
    "snapshot",
    "with_photo",
]
