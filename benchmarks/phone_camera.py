"""From rest to reading with a phone as the camera, and what it sends while idle: `python -m benchmarks.phone_camera`.

Chromium films drawn throws, behind a relay that holds back all that passes, each way. The baseline is the same frames
from a camera on the table's own machine.
"""

import asyncio
import statistics
import tempfile
import threading
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from companion.app.demo.film import Film, checked_throw
from hardware import Feed, Pace
from tests.support.cameras import filming, jpeg
from tests.support.phones import HOST
from tests.support.serving import CODE, Served

RATE, THROWS, REST, IDLE, DELAY = 30, 10, 1.5, 45, 0.05
#: A corner of the film is white while the dice rest, so that the page can note when they began to.
NOTE_RESTS = """() => {
    const video = document.querySelector("video"), context = document.createElement("canvas").getContext("2d");
    let was = false;
    window.rests = [];
    video.requestVideoFrameCallback(function look() {
        context.drawImage(video, 2, 2, 2, 2, 0, 0, 1, 1);
        const is = context.getImageData(0, 0, 1, 1).data[0] > 128;
        if (is && !was) rests.push(Date.now() / 1000);
        was = is;
        video.requestVideoFrameCallback(look);
    });
}"""


def film():
    drawn, resting = Film(1, RATE), round(REST * RATE)
    scenes = [[(drawn.still(), False) for _ in range(4 * RATE)]]
    for n in range(THROWS):
        frames = list(drawn.throw(checked_throw((n % 6 + 1, n % 5 + 1), None), REST))
        scenes.append([(frame, len(frames) - index <= resting + 1) for index, frame in enumerate(frames)])
    scenes.append([(drawn.still(), True) for _ in range(RATE)])
    for frame, rests in (each for scene in scenes for each in scene):
        frame[:8, :8] = 255 * rests
        yield frame, rests


class OwnCamera(Feed):
    def __init__(self, frames):
        self._frames, self._pace, self._was, self.rests = iter(frames), Pace(), False, []

    def open(self):
        return self

    def read(self):
        self._last = frame, rests = next(self._frames, None) or self._last
        self._pace.wait(1 / RATE)
        self.rests += [time.time()] * (rests and not self._was)
        self._was = rests
        return frame, time.monotonic()


class Relay:
    def __init__(self, to_port):
        self._to_port, self.passed, loop = to_port, 0, asyncio.new_event_loop()
        server = loop.run_until_complete(asyncio.start_server(self._join, "127.0.0.1", 0))
        self.port = server.sockets[0].getsockname()[1]
        threading.Thread(target=loop.run_forever, daemon=True).start()

    async def _join(self, near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._to_port)
        await asyncio.gather(
            self._pass(near_reader, far_writer), self._pass(far_reader, near_writer), return_exceptions=True
        )

    async def _pass(self, reader, writer):
        later = asyncio.get_running_loop().call_later
        while chunk := await reader.read(65536):
            self.passed += len(chunk)
            later(DELAY, writer.write, chunk)
        later(DELAY, writer.close)


def readings(server, seconds):
    times, offer = [], server.table.tray.offer
    server.table.tray.offer = lambda throw: (times.append(time.time()), offer(throw))
    time.sleep(seconds)
    return list(times)


def report(name, rests, read):
    waits = [at - max(rest for rest in rests if rest < at) for at in read]
    print(f"{name}: {len(waits)} of {THROWS} read; median {statistics.median(waits):.2f} s, slowest {max(waits):.2f} s")


def main():
    frames = list(film())
    seconds, pictures = len(frames) / RATE, [jpeg(frame) for frame, _ in frames]
    with tempfile.TemporaryDirectory() as folder:
        server = Served(Path(folder, "own"), source=(own := OwnCamera(frames)))
        report("baseline", own.rests, readings(server, seconds))
        server.stop()
        server = Served(Path(folder, "phone"), source="phone")
        relay, still = Relay(server.api("box")["phone_port"]), pictures[-RATE:] * (IDLE + 5)
        with sync_playwright() as tools, filming(tools.chromium, Path(folder, "film.mjpeg"), pictures + still) as page:
            page.goto(f"https://{HOST}:{relay.port}/camera/{CODE}")
            page.evaluate(NOTE_RESTS)
            read, busy = readings(server, seconds), relay.passed
            report("a phone", page.evaluate("rests"), read)
            time.sleep(IDLE)
            print(f"kB a second: {busy / seconds / 1000:.0f} in play, {(relay.passed - busy) / IDLE / 1000:.1f} idle")
        server.stop()


if __name__ == "__main__":
    main()
