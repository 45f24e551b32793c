import io
import struct
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image

from tests.vision.drawing import scatter, shown, tray
from vision import PictureError, Reader, open_picture

PICTURE = tray(scatter([2, 5, 6]))
IMAGE = Image.fromarray(PICTURE[..., ::-1])
GREY = cv2.cvtColor(PICTURE, cv2.COLOR_BGR2GRAY)


def saved(image, kind, **options):
    file = io.BytesIO()
    if kind == "HEIF":
        pillow_heif.from_pillow(image).save(file, enc_params={"preset": "ultrafast"}, **options)
    else:
        image.save(file, kind, **options)
    return file.getvalue()


def difference(one, other):
    assert (one.shape, one.dtype) == (other.shape, np.uint8)
    return cv2.absdiff(one, other).mean()


FILES = {
    "JPEG": lambda: saved(IMAGE, "JPEG"),
    "progressive JPEG": lambda: saved(IMAGE, "JPEG", progressive=True),
    "CMYK JPEG": lambda: saved(IMAGE.convert("CMYK"), "JPEG"),
    "JPEG with a second picture": lambda: saved(IMAGE, "MPO", save_all=True, append_images=[IMAGE.rotate(90)]),
    "JPEG with a video after it": lambda: saved(IMAGE, "JPEG") + b"\0\0\0\x18ftypmp42" * 50,
    "JPEG with broken EXIF": lambda: saved(IMAGE, "JPEG", exif=b"Exif\0\0II*\0\xff\xff\xff\x7f"),
    "PNG": lambda: saved(IMAGE, "PNG"),
    "PNG with alpha": lambda: saved(IMAGE.convert("RGBA"), "PNG"),
    "PNG with a palette": lambda: saved(IMAGE.quantize(), "PNG"),
    "16-bit PNG": lambda: cv2.imencode(".png", PICTURE.astype(np.uint16) * 257)[1].tobytes(),
    "WebP": lambda: saved(IMAGE, "WEBP"),
    "HEIC": lambda: saved(IMAGE, "HEIF", quality=80),
    "BMP": lambda: saved(IMAGE, "BMP"),
    "TIFF": lambda: saved(IMAGE, "TIFF"),
}
GREY_FILES = {
    "JPEG": lambda: saved(Image.fromarray(GREY), "JPEG"),
    "PNG with alpha": lambda: saved(Image.fromarray(GREY).convert("LA"), "PNG"),
    "16-bit PNG": lambda: cv2.imencode(".png", GREY.astype(np.uint16) * 257)[1].tobytes(),
}


@pytest.mark.parametrize("kind", FILES)
def test_every_kind_of_file_gives_the_same_picture(kind):
    assert difference(open_picture(FILES[kind]()), PICTURE) < 4


@pytest.mark.parametrize("kind", GREY_FILES)
def test_a_grey_file_gives_a_grey_picture_of_three_channels(kind):
    assert difference(open_picture(GREY_FILES[kind]()), cv2.merge([GREY] * 3)) < 2


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "TIFF"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(2, "FLIP_LEFT_RIGHT"), (3, "ROTATE_180"), (5, "TRANSPOSE"), (6, "ROTATE_90"), (8, "ROTATE_270")],
)
def test_a_picture_taken_on_its_side_is_turned_upright(kind, orientation, stored):
    exif, small = Image.Exif(), IMAGE.reduce(2)
    exif[0x0112] = orientation
    data = saved(
        small.transpose(Image.Transpose[stored]), kind, exif=exif.tobytes(), **{"quality": 90} if kind != "TIFF" else {}
    )
    assert difference(open_picture(data), np.asarray(small)[..., ::-1].copy()) < 4


def test_what_is_transparent_is_not_seen():
    image = IMAGE.convert("RGBA")
    image.putalpha(0)
    assert np.ptp(open_picture(saved(image, "PNG"))) == 0


def test_the_name_of_a_file_does_not_matter(tmp_path):
    path = tmp_path / "Würfel 骰子 (1).txt"
    path.write_bytes(saved(IMAGE, "PNG"))
    assert np.array_equal(open_picture(path), PICTURE)


def test_a_50_megapixel_photograph_is_shrunk_and_read():
    picture = open_picture(cv2.imencode(".jpg", cv2.resize(PICTURE, (8192, 6144)))[1].tobytes())
    assert picture.shape == (768, 1024, 3)
    assert shown(Reader().read(picture)) == [2, 5, 6]


def claiming(width, height):
    """A PNG whose header gives this size."""
    data = saved(IMAGE, "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"4 5 6\n", "not a JPEG, PNG, WebP or HEIC"),
        (lambda: b"\0\0\0\x18ftypmp42" + bytes(99), "not a JPEG, PNG, WebP or HEIC"),
        (lambda: FILES["JPEG"]()[:5000], "cut short"),
        (lambda: FILES["PNG"]()[:5000], "cut short"),
        (lambda: claiming(9000, 7000), "larger than 50 megapixels"),
        (lambda: claiming(60_000, 60_000), "larger than 50 megapixels"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(PictureError, match=cause):
        open_picture(data())


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(PictureError, match="no such file"):
        open_picture(tmp_path / "gone.jpg")
    with pytest.raises(PictureError, match="is a directory"):
        open_picture(tmp_path)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "TIFF", "BMP"])
def test_a_damaged_file_gives_a_picture_or_a_picture_error(kind):
    rng, whole, refused = np.random.default_rng(5), saved(IMAGE.reduce(8), kind), 0
    for _ in range(60):
        data = bytearray(whole[: rng.choice([len(whole), rng.integers(20, len(whole))])])
        for place in rng.integers(min(len(data), 400), size=3):
            data[place] = rng.integers(256)
        try:
            assert open_picture(bytes(data)).shape[2] == 3
        except PictureError:
            refused += 1
    assert refused > 5
