"""Opens a picture file in this process."""

import io
import threading
from pathlib import Path

import numpy as np

from vision.decoder import MOST_BYTES, Decoded, PictureError, decode
from vision.memory import memory_at_hand
from vision.networks import Array

_ONE_AT_A_TIME = threading.Lock()  # a large picture needs hundreds of megabytes while it is decoded


def open_picture(source: bytes | Path) -> Array:
    """An upright 8-bit B, G, R picture, at most 2,048 pixels long. Its content decides the format, not its name."""
    return open_scaled(source)[0]


def open_scaled(source: bytes | Path) -> tuple[Array, float]:
    """As `open_picture`, with the factor by which the picture was shrunk."""
    try:
        with io.BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb") as file:
            whole = file if file.seekable() else io.BytesIO(file.read(MOST_BYTES + 1))
            with _ONE_AT_A_TIME:
                decoded = decode(whole, memory_at_hand())
    except OSError as error:
        raise PictureError(f"The file cannot be opened: {(error.strerror or str(error)).lower()}.") from error
    return as_array(decoded).copy(), decoded.scale


def as_array(decoded: Decoded) -> Array:
    """Read-only."""
    return np.frombuffer(decoded.pixels, np.uint8).reshape(decoded.height, decoded.width, 3)
