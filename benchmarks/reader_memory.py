"""The server's memory over an hour of video, played as fast as it decodes. `reader.py memory` runs this.

Usage: reader_memory.py VIDEO PROFILE MINUTES
"""

import json
import shutil
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from companion.app import Server
from companion.app.small_files import PROFILE_FILE
from hardware import Feed, video_frames

CODE = "MEASURE"
SAMPLES = 6


class Loop(Feed):
    """One clip again and again, with a clock that runs on."""

    def __init__(self, video: Path) -> None:
        self._video, self._frames = video, self._play()
        self.seconds = 0.0

    def _play(self) -> Iterator[tuple[Any, float]]:
        while True:
            start = self.seconds + 0.05
            for frame, seconds in video_frames(self._video):
                self.seconds = start + seconds
                yield frame, self.seconds

    def open(self) -> Feed:
        return self

    def read(self) -> tuple[Any, float]:
        return next(self._frames)


def megabytes(field: str) -> float:
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[field].split()[0]) * 1024 / 1e6


def main(video: Path, profile: Path, minutes: float) -> None:
    camera, opener = Loop(video), urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(profile, Path(folder, PROFILE_FILE))
        companion = Server(Path(folder), "127.0.0.1", 0, code=CODE, source=camera)
        server = threading.Thread(target=companion.run, daemon=True)
        server.start()

        def call(path: str, body: Any = None) -> bytes:
            address, data = f"http://127.0.0.1:{companion.port}{path}", body and json.dumps(body).encode()
            with opener.open(urllib.request.Request(address, data, {"Authorization": f"Bearer {CODE}"})) as answer:
                return bytes(answer.read())

        game = json.loads(call("/api/v1/games", {"game": "deep-sea", "players": ["Ana", "Bo"]}))["id"]
        sizes, readings = [], set()
        for sample in range(1, SAMPLES + 1):
            while camera.seconds < 60 * minutes * sample / SAMPLES:
                call(f"/games/{game}")
                if pending := json.loads(call("/api/v1/tray"))["pending"]:
                    readings.add(pending["id"])
                time.sleep(1)
            sizes.append(f"{megabytes('VmRSS'):.0f}")
        companion.stop()
        server.join()
    print(f"server, resident MB every {minutes / SAMPLES:g} minutes of video: {' '.join(sizes)}")
    print(f"peak {megabytes('VmHWM'):.0f} MB; a page fetched each second saw {len(readings)} different readings")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]))
