"""Opens a picture file, however a phone or a program saved it."""

import io
import threading
import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision._networks import Array

MOST_PIXELS = 52_000_000  # a "50 megapixel" sensor has a little over 50 million
MOST_BYTES = 320_000_000  # such a picture, uncompressed, at 16 bits
LONGEST = 2048  # a longer picture is shrunk by a whole factor
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")
_TOO_LARGE = "The picture is larger than 50 megapixels. Take it at a lower resolution."
_ONE_AT_A_TIME = threading.Lock()  # a large picture needs hundreds of megabytes while it is decoded


class PictureError(ValueError):
    """A file that cannot be used as a picture. The message is a sentence for the player."""


def open_picture(source: bytes | Path) -> Array:
    """An upright 8-bit B, G, R picture, at most 2,048 pixels long. Its content decides the format, not its name."""
    return open_scaled(source)[0]


def open_scaled(source: bytes | Path) -> tuple[Array, float]:
    """As `open_picture`, with the factor by which the picture was shrunk."""
    try:
        with io.BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb") as file:
            return _decode(file if file.seekable() else io.BytesIO(file.read(MOST_BYTES + 1)))
    except OSError as error:
        raise PictureError(f"The file cannot be opened: {(error.strerror or str(error)).lower()}.") from error


def _decode(file: BinaryIO) -> tuple[Array, float]:
    length = file.seek(0, io.SEEK_END)
    if not length:
        raise PictureError("The file is empty.")
    if length > MOST_BYTES:
        raise PictureError(f"The file is larger than {MOST_BYTES // 1_000_000} MB, which is too large for a picture.")
    try:
        with _ONE_AT_A_TIME, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of odd EXIF and of sizes that are refused below
            image = _identify(file)
            if image.width * image.height > MOST_PIXELS:
                raise PictureError(_TOO_LARGE)
            full = max(image.size)
            picture = _pixels(image)
    except PictureError:
        raise
    except Image.DecompressionBombError as error:
        raise PictureError(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise PictureError("This is not a JPEG, PNG, WebP or HEIC picture.") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise PictureError("The picture is damaged or cut short. Take it or copy it again.") from error
    return picture, full / max(picture.shape[:2])


def _identify(file: BinaryIO) -> Image.Image:
    file.seek(0)
    if file.read(8)[4:] != b"ftyp":
        return Image.open(file, formats=_FORMATS)
    import pillow_heif  # loaded on first use: its codecs take memory that most tables never need

    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False)
    return Image.open(file, formats=("HEIF",))


def _pixels(image: Image.Image) -> Array:
    if max(image.size) > LONGEST:
        shrink = max(image.size) / (LONGEST / 2)
        image.draft(None, (max(1, round(image.width / shrink)), max(1, round(image.height / shrink))))
    image.load()
    exif = image.getexif()
    if image.mode.startswith(("I", "F")):
        deep = np.asarray(image)
        peak = float(deep.max())
        white = 1 if image.mode == "F" and peak <= 1 else 255 if peak <= 255 and image.mode in ("I", "F") else 65535
        image = Image.fromarray(cv2.convertScaleAbs(deep.astype(np.float32), alpha=255 / white))
    elif image.mode not in ("L", "RGB", "RGBA") or "transparency" in image.info:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image = image.reduce(-(-max(image.size) // LONGEST))
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image)
    image = image.convert("RGB")
    image.info = {}
    image.getexif()[0x0112] = exif.get(0x0112, 1)  # only the rotation: other tags may be too broken to write back
    return cv2.cvtColor(np.asarray(ImageOps.exif_transpose(image) or image), cv2.COLOR_RGB2BGR)
