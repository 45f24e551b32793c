"""Cameras on loopback: an MJPEG server, a Chromium that films a file, and a plain sender of a phone's frames."""

import http.client
import ssl
import threading
import time
from collections import deque
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2

from hardware import video_frames
from tests.support.phones import launch
from tests.support.serving import CODE


def jpeg(frame):
    return cv2.imencode(".jpg", frame)[1].tobytes()


def jpegs(video):
    return [jpeg(frame) for frame, _ in video_frames(video)]


@contextmanager
def filming(chromium, path, frames):
    """A page whose camera shows these JPEGs over and over, 30 a second."""
    path.write_bytes(b"".join(frames))
    fakes = ("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream")
    with closing(launch(chromium, *fakes, f"--use-file-for-fake-video-capture={path}")) as browser:
        yield browser.new_page(viewport={"width": 360, "height": 740}, ignore_https_errors=True)


def to_the_camera_port(port, path, body=None):
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with closing(http.client.HTTPSConnection("127.0.0.1", port, context=context, timeout=30)) as line:
        line.request("GET" if body is None else "POST", path, body)
        answer = line.getresponse()
        return answer.status, answer.read().decode()


def send_frame(port, frame, sender="one"):
    time.sleep(0.04)
    return to_the_camera_port(port, f"/camera/{CODE}/{sender}", frame)


class Mjpeg:
    """Sends what is in `frames`, and then repeats the last. It sends nothing while `stalled`."""

    def __init__(self, first, rate=15):
        self.frames, self.stalled, self.port, self._rate = deque([first]), False, 0, rate
        self.start()

    def start(self):
        camera = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                camera.authorization = self.headers["Authorization"]
                self.send_response(200 if camera.authorization else 401)
                self.send_header("WWW-Authenticate", 'Basic realm="camera"')
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                with suppress(OSError):
                    while camera.authorization and not stopped.wait(1 / camera._rate):
                        if not camera.stalled:
                            frame = camera.frames.popleft() if len(camera.frames) > 1 else camera.frames[0]
                            head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(frame)
                            self.wfile.write(head + frame + b"\r\n")

            def log_message(self, *_):
                pass

        self._stopped = stopped = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.port = self._server.server_port
        self.address = f"http://ana:hunter2@127.0.0.1:{self.port}/video?token=hunter2"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        self._stopped.set()
        self._server.shutdown()
        self._server.server_close()
