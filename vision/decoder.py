"""Decodes a picture file, however a phone or a program saved it, in as little memory as its format allows.

It is also a program, which `_photo` runs. So it imports only Pillow: the rest of `vision` would treble its memory.
"""

import io
import json
import re
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from PIL import Image, ImageOps, UnidentifiedImageError

MOST_PIXELS = 52_000_000  # a "50 megapixel" sensor has a little over 50 million
MOST_BYTES = 320_000_000  # such a picture, uncompressed, at 16 bits
LONGEST = 2048  # a longer picture is shrunk by a whole factor
DAMAGED = "The picture is damaged or cut short. Take it or copy it again."
NO_MEMORY = "The picture is too large for the memory that is free. Take it at a lower resolution."
#: How Python, OpenCV, the codecs and the C++ runtime put it.
OUT_OF_MEMORY = re.compile(
    r"memory ?(allocation|error)|(out of|insufficient|allocate) memory|bad_alloc|system_error", re.I
)
_TOO_LARGE = "The picture is larger than 50 megapixels. Take it at a lower resolution."
_UNKNOWN = "This is not a JPEG, PNG, WebP or HEIC picture."
_ORIENTATION = 0x0112
_BAND = 32  # rows of the shrunken picture that are made at a time
# Bytes that decoding takes for each pixel, as measured. WebP keeps four copies, and a TIFF may be one strip, or turned.
_COSTS = {"JPEG": 4, "PNG": 4, "WEBP": 16, "BMP": 4, "TIFF": 12}
_SPARE = 12_000_000  # for a band, and a codec's own tables


class PictureError(ValueError):
    """A file that cannot be used as a picture. The message is a sentence for the player."""


class Decoded(NamedTuple):
    width: int
    height: int
    scale: float  # the factor by which it was shrunk
    pixels: bytes  # B, G, R, row by row


class _Opened(NamedTuple):
    """A file of which only the header has been read."""

    size: tuple[int, int]
    cost: float  # bytes, while it is decoded
    shrink: Callable[[], Image.Image]


def decode(file: BinaryIO, at_hand: float) -> Decoded:
    """Upright, and at most `LONGEST`. A picture that would take more than `at_hand` bytes is refused by its header."""
    length = file.seek(0, io.SEEK_END)
    if not length:
        raise PictureError("The file is empty.")
    if length > MOST_BYTES:
        raise PictureError(f"The file is larger than {MOST_BYTES // 1_000_000} MB, which is too large for a picture.")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of odd EXIF and of sizes that are refused below
            image, longest = _shrunken(file, length, at_hand)
            ImageOps.exif_transpose(image, in_place=True)
        return Decoded(*image.size, longest / max(image.size), image.tobytes("raw", "BGR"))
    except PictureError:
        raise
    except Image.DecompressionBombError as error:
        raise PictureError(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise PictureError(_UNKNOWN) from error
    except MemoryError as error:
        raise PictureError(NO_MEMORY) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise PictureError(NO_MEMORY if OUT_OF_MEMORY.search(str(error)) else DAMAGED) from error


def _shrunken(file: BinaryIO, length: int, at_hand: float) -> tuple[Image.Image, int]:
    """With the long side that it had. The whole picture is let go on return, before this one is turned and copied."""
    file.seek(0)
    start = file.read(12)
    file.seek(0)
    heif = start[4:8] == b"ftyp"
    held = 2 * length if heif or start[8:] == b"WEBP" else 0  # these are read whole, and then copied
    _claim(held, at_hand)
    opened = _open_heif(file) if heif else _open(file)
    width, height = opened.size
    if width * height > MOST_PIXELS:
        raise PictureError(_TOO_LARGE)
    small = width * height / _factor(opened.size) ** 2
    _claim(held + max(opened.cost + 4 * small, 10 * small) + _SPARE, at_hand)
    return opened.shrink(), max(opened.size)


def _claim(cost: float, at_hand: float) -> None:
    """Ask first, since libjpeg and libwebp report a lack of memory as a broken file."""
    if cost > at_hand:
        raise MemoryError
    bytes(int(cost))  # fails under a limit on this process, and otherwise touches no page


def _open(file: BinaryIO) -> _Opened:
    image = Image.open(file, formats=tuple(_COSTS))
    size = width, height = image.size
    if max(size) > LONGEST:
        by = max(size) / (LONGEST / 2)
        image.draft(None, (max(1, round(width / by)), max(1, round(height / by))))
    cost = _COSTS.get(str(image.format), 4) * image.width * image.height + _coefficients(image) * width * height

    def shrink() -> Image.Image:
        image.load()
        peak: Any = image.getextrema()[1] if image.mode in ("I", "F") else 65535
        white = 1 if image.mode == "F" and peak <= 1 else 255 if peak <= 255 else 65535
        small = _in_bands(image.size, lambda top, bottom: image.crop((0, top, image.width, bottom)), white)
        # Only the rotation: other tags may be too broken to write back.
        small.getexif()[_ORIENTATION] = image.getexif().get(_ORIENTATION, 1)
        return small

    return _Opened(size, cost, shrink)


def _coefficients(image: Image.Image) -> float:
    """Bytes for each pixel. A progressive JPEG keeps two for every sample, however small it is drawn."""
    if not image.info.get("progressive"):
        return 0
    samples: list[int] = [across * down for _, across, down, _ in getattr(image, "layer", ())]
    return 2 * sum(samples) / max([1, *samples])


def _open_heif(file: BinaryIO) -> _Opened:
    """Not through Pillow's plugin, which makes a second copy of the whole picture. libheif turns it upright."""
    import pillow_heif  # loaded on first use: its codecs take memory that most pictures never need

    try:
        if not pillow_heif.get_file_mimetype(file).startswith("image/hei"):
            raise PictureError(_UNKNOWN)
        heif = pillow_heif.open_heif(file, remove_stride=False)
    except (ValueError, SyntaxError, EOFError) as error:
        raise PictureError(NO_MEMORY if OUT_OF_MEMORY.search(str(error)) else _UNKNOWN) from error

    def shrink() -> Image.Image:
        data = memoryview(heif.data)
        mode, stride, (width, _) = heif.mode, heif.stride, heif.size  # decoding can change them

        def band(top: int, bottom: int) -> Image.Image:
            rows = bytes(data[top * stride : bottom * stride])
            return Image.frombytes(mode, (width, bottom - top), rows, "raw", mode, stride)

        return _in_bands(heif.size, band, 65535)

    samples = (1.5 if heif.info.get("chroma") == 420 else 3) + heif.has_alpha
    planes = samples * (1 if heif.info["bit_depth"] <= 8 else 2)
    return _Opened(heif.size, (3 + heif.has_alpha + planes) * heif.size[0] * heif.size[1], shrink)


def _factor(size: tuple[int, int]) -> int:
    return max(1, -(-max(size) // LONGEST))


def _in_bands(size: tuple[int, int], band: Callable[[int, int], Image.Image], white: int) -> Image.Image:
    """The picture shrunk to 8-bit colour, a few rows at a time, so that no conversion copies all of it."""
    (width, height), factor = size, _factor(size)
    small = Image.new("RGB", (-(-width // factor), -(-height // factor)), "grey")
    for top in range(0, height, _BAND * factor):
        rows = _eight_bit(band(top, min(top + _BAND * factor, height)), white).reduce(factor)
        small.paste(rows, (0, top // factor), rows if rows.mode == "RGBA" else None)
    return small


def _eight_bit(image: Image.Image, white: int) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        return image.convert("F").point(lambda level: level * (255 / white) + 0.5).convert("L")
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def main(at_hand: float) -> None:
    """Decode standard input, which is a file. Writes a line of JSON, and after it the pixels unless it is a refusal."""
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")  # if memory runs out after all, end this and not the table
    try:
        *head, pixels = decode(sys.stdin.buffer, at_hand)
    except PictureError as error:
        print(json.dumps(str(error)))
    else:
        sys.stdout.buffer.writelines([json.dumps(head).encode(), b"\n", pixels])


if __name__ == "__main__":
    main(float(sys.argv[1]))
