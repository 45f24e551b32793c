"""The server's memory while it reads photographs beside a running camera: `python -m benchmarks.photo_memory`."""

import io
import os
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import cv2
import numpy as np
import pillow_heif
from PIL import Image

from tests.support.process import serving
from tests.support.serving import Client, until
from tests.support.video import write_throws
from tests.vision.drawing import scatter, tray

TWELVE, FORTY_EIGHT = (4032, 3024), (8064, 6048)
#: The baseline: Pillow opens and shrinks each photograph on its request's own thread.
PLAIN = """
import io, numpy, pillow_heif, vision
from PIL import Image
pillow_heif.register_heif_opener()
def plain(file, use):
    image = Image.open(io.BytesIO(file.read()))
    image.draft(None, (1000, 750))
    return use(numpy.asarray(image.reduce(-(-image.width // 2048)))[..., ::-1].copy())
vision.with_photo = plain
"""
#: A stand-in for a small machine.
SHORT = "import vision._photo; vision._photo.memory_at_hand = lambda: 200e6"


def photograph(size: tuple[int, int], kind: str) -> bytes:
    """Two dice, with enough grain that the file is as long as a phone's. A HEIC is in tiles, as theirs are."""
    picture = cv2.resize(tray(scatter([2, 3])), size, interpolation=cv2.INTER_CUBIC)
    picture = cv2.add(picture, np.random.default_rng(1).integers(0, 14, picture.shape, np.uint8))
    image, file = Image.fromarray(picture[..., ::-1]), io.BytesIO()
    if kind == "HEIC":
        pillow_heif.from_pillow(image).save(file, quality=70, tile_size=512, enc_params={"preset": "ultrafast"})
    else:
        image.save(file, kind, quality=95)
    return file.getvalue()


def status(pid: int, field: str) -> int:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return sum(1024 * int(line.split()[1]) for line in lines if line.startswith(f"{field}:"))


def resident(pid: int) -> float:
    """Megabytes of a process and its children. A library that they share counts twice."""
    total = status(pid, "VmRSS")
    for task in Path(f"/proc/{pid}/task").iterdir():
        with suppress(OSError):  # it has just ended
            for child in map(int, (task / "children").read_text().split()):
                # Until it has started its own program, a child lives in its parent's memory.
                if Path(f"/proc/{child}/cmdline").read_bytes() != Path(f"/proc/{pid}/cmdline").read_bytes():
                    total += status(child, "VmHWM")
    return total / 1e6


@contextmanager
def watching(pid: int) -> Iterator[list[float]]:
    sizes, done = [resident(pid)], threading.Event()

    def watch() -> None:
        while not done.wait(0.005):
            sizes.append(resident(pid))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield sizes
    finally:
        done.set()
        watcher.join()


@contextmanager
def table(folder: Path, video: Path, change: str) -> Iterator[tuple[int, Client, str]]:
    """A server whose camera has read some throws, and the path that takes a photograph."""
    command = (sys.executable, "-c", f"{change}\nfrom companion.cli import main; main()")
    with serving(folder, "--camera", video, command=command) as (process, client):
        game = client.start("deep-sea", "Ana", "Bo")
        until(lambda: client.api("tray")["pending"])
        time.sleep(8)
        yield process.pid, client, f"games/{game}/photo"
        print("  the camera at the end:", client.api("tray")["camera"])


def send(name: str, pid: int, client: Client, path: str, files: list[bytes]) -> None:
    began = time.perf_counter()
    with watching(pid) as sizes:
        answers = [client.call(path, file) for file in files]
    seconds = (time.perf_counter() - began) / len(files)
    time.sleep(2)
    said = {
        f"{code} {body.get('error') or sorted(d['value'] for d in body['pending']['dice'])}" for code, body in answers
    }
    print(f"  {name}: {sizes[0]:.0f} MB, peak {max(sizes):.0f}, then {resident(pid):.0f}; {seconds:.2f} s each;", *said)


def main(folder: Path) -> None:
    heic, jpeg = photograph(TWELVE, "HEIC"), photograph(FORTY_EIGHT, "JPEG")
    large = photograph(FORTY_EIGHT, "HEIC")
    print(
        f"{os.cpu_count()} cores; files of {len(heic) / 1e6:.1f}, {len(jpeg) / 1e6:.1f} and {len(large) / 1e6:.1f} MB"
    )
    video = write_throws(folder / "throws.mp4", [(1, 2), (3, 3), (2, 1)] * 16)
    for name, change in {"baseline": PLAIN, "the server": "", "told that 200 MB are free": SHORT}.items():
        print(name)
        with table(folder / name, video, change) as server:
            send("ten 12-megapixel HEIC", *server, [heic] * 10)
            send("a 48-megapixel JPEG", *server, [jpeg])
            send("a 48-megapixel HEIC", *server, [large])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
