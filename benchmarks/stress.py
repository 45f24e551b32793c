"""The table under stress, on loopback: `python -m benchmarks.stress [kills] [latency] [leaks] [scale] [input]`."""

import http.client
import json
import os
import random
import re
import resource
import socket
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from companion.games import GAMES
from companion.table import Folder, NewGame, Table
from tests.support.calling import Home
from tests.support.process import serving
from tests.support.serving import CODE, Client
from tests.support.video import write_throws

NAMES = list("ABCDEF")


def endless_step(client: Client, game: dict[str, Any]) -> dict[str, Any]:
    """Deep Sea never ends while nobody takes anything."""
    action = {"type": "random" if game["view"]["phase"] == "roll" else "stay"}
    return client.api(f"games/{game['id']}/actions", {"version": game["version"], "action": action})


def kills(folder: Path, times: int = 200) -> None:
    rng, game, acknowledged, lost = random.Random(1), None, 0, 0
    for _ in range(times + 1):
        with serving(folder) as (process, client):
            if game:
                found = client.game(game["id"])
                lost += not (found == game or found["version"] == game["version"] + 1)
                game = found
            killer = threading.Timer(rng.uniform(0, 0.3), process.kill)
            killer.start()
            with suppress(OSError, http.client.HTTPException, json.JSONDecodeError):
                while True:
                    if not game or game["result"]:
                        game = client.game(client.start("deep-sea", *NAMES))
                    move = {"version": game["version"], "action": rng.choice(game["actions"])}
                    game, acknowledged = client.api(f"games/{game['id']}/actions", move), acknowledged + 1
    aside = len(list(folder.glob("damaged-*")))
    print(f"kills: {times} checked; {acknowledged} actions acknowledged, {lost} lost;", end=" ")
    print(f"{aside} stores set aside; the store is {Folder(folder).condition()}")


def latency(folder: Path, taps: int = 200) -> None:
    """From sending a tap until a phone has heard of it, and until it has the redrawn page."""
    video = write_throws(folder / "throws.mp4", [(1, 2), (3, 3), (2, 1)] * 12)
    for name, phones, camera in (("baseline: 1 phone, no camera", 1, "none"), ("12 phones, camera reading", 12, video)):
        with serving(folder / str(phones), "--camera", camera) as (_, client):
            game = client.game(client.start("deep-sea", *NAMES))
            arrivals: list[tuple[int, float, float]] = []
            for seat in range(phones):
                threading.Thread(target=_phone, args=(client, game["id"], seat % 6, arrivals), daemon=True).start()
            time.sleep(2)
            sent = {}
            for _ in range(taps):
                sent[game["version"] + 1] = time.perf_counter()
                game = endless_step(client, game)
                time.sleep(0.25)
            heard = [1000 * max(at - sent[version], 0) for version, at, _ in arrivals if version in sent]
            drawn = [1000 * (at - sent[version]) for version, _, at in arrivals if version in sent]
            print(f"latency, {name}: heard {_spread(heard)}; page fetched {_spread(drawn)}; {len(drawn)} arrivals")


def _phone(client: Client, game_id: str, seat: int, arrivals: list[tuple[int, float, float]]) -> None:
    """Does what a page does: holds the stream, and fetches itself on each change."""
    with suppress(OSError, http.client.HTTPException):
        pages, stream = (http.client.HTTPConnection("127.0.0.1", client.port) for _ in range(2))

        def fetch(path: str, body: str | None = None) -> http.client.HTTPResponse:
            pages.request("POST" if body else "GET", path, body, cookie)
            return pages.getresponse()

        cookie: dict[str, str] = {}
        with fetch(f"/join/{CODE}") as joined:
            cookie["Cookie"] = joined.headers["Set-Cookie"].partition(";")[0]
            joined.read()
        fetch(f"/api/v1/games/{game_id}/seats", json.dumps({"seats": [seat]})).read()
        stream.request("GET", "/live", headers=cookie)
        shown, mark = 0, ""
        for line in stream.getresponse():
            if line.startswith(b"data: ") and line[6:].strip().decode() != mark:
                heard, page = time.perf_counter(), fetch(f"/games/{game_id}").read().decode()
                mark, version = re.findall(r'data-(?:mark|version)="([^"]+)"', page)[:2]
                arrivals += [(each, heard, time.perf_counter()) for each in range(shown + 1, int(version) + 1)]
                shown = int(version)


def leaks(folder: Path) -> None:
    with serving(folder) as (process, client), ExitStack() as open_streams:
        game = client.game(client.start("deep-sea", *NAMES))
        events = f"/api/v1/games/{game['id']}/events"

        def report(when: str) -> None:
            nonlocal game
            time.sleep(1)
            taps = []
            for _ in range(100):
                began, game = time.perf_counter(), endless_step(client, game)
                taps.append(1000 * (time.perf_counter() - began))
            threads, files = (len(os.listdir(f"/proc/{process.pid}/{kind}")) for kind in ("task", "fd"))
            memory = _memory(process.pid, "VmRSS")
            print(f"leaks, {when}: {threads} threads, {files} open files, {memory} MB; a tap {_spread(taps)}")

        report("baseline")
        deaf = open_streams.enter_context(socket.socket())
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", client.port))
        deaf.sendall(f"GET {events} HTTP/1.1\r\nHost: table\r\nAuthorization: Bearer {CODE}\r\n\r\n".encode())
        streams = [open_streams.enter_context(client.open(events)) for _ in range(30)]
        for _ in range(500):
            with client.open(events) as stream:
                stream.readline()
        report("30 streams and one that never reads, after 500 reconnects")
        newest = f'data: {{"version": {game["version"]}}}\n'.encode()
        print(f"leaks: {sum(newest in stream for stream in streams)} of the 30 streams got the last change")
        open_streams.close()
        report("all closed")


def scale(folder: Path) -> None:
    homes = {}
    for actions, games in ((500, 100), (5000, 1000)):
        table = Table(GAMES, folder / str(games), CODE)
        table._store.rows("PRAGMA synchronous = OFF")
        rng = random.Random(1)
        for _ in range(games):
            match = table.games.start(NewGame("deep-sea", tuple(NAMES[:3])))
            while not match.result:
                ((seat, question),) = match.questions.items()
                match = table.games.perform(match, rng.choice(question.offered).action, seat)
        table.close()
        home = Home(folder / str(games))
        game = home.game(home.start("deep-sea", *NAMES))
        for _ in range(actions):
            game = endless_step(home, game)
        homes[home] = game["id"]

    def start(home: Home) -> None:
        home.restart()
        assert home.http.get("/").status_code == home.http.get(f"/games/{homes[home]}").status_code == 200

    jobs: dict[str, Callable[[Home], object]] = {
        "acting": lambda home: endless_step(home, home.game(homes[home])),
        "undoing": lambda home: home.undo(homes[home]),
        "starting, to the first pages": start,
    }
    for name, job in jobs.items():
        times: dict[Home, list[float]] = {home: [] for home in homes}
        for home in list(homes) * 40:
            began = time.perf_counter()
            job(home)
            times[home].append(1000 * (time.perf_counter() - began))
        small, large = map(statistics.median, times.values())
        print(f"scale, {name}: {small:.1f} ms at a tenth, {large:.1f} ms at full size: {large / small:.2f} times")


def bad_input(folder: Path) -> None:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))  # half of it is the threads' untouched stacks

    bodies = {
        "baseline: a small bad request": ("games", b"{}"),
        "1 MB of brackets": ("games", b"[" * 10**6),
        "100 MB request": ("games", b" " * 10**8),
        "32 MB of brackets, as a saved game": ("games/import", b"[" * 32 * 10**6),
        "32 MB of empty objects, as a saved game": ("games/import", b"[" + b"{}," * 10_600_000 + b"{}]"),
        "32 MB of short texts, as a saved game": ("games/import", b"[" + b'"ab",' * 6_300_000 + b"0]"),
        "100 MB of noise, as a backup": ("box/restore", random.randbytes(10**8)),
    }
    with serving(folder, preexec_fn=cap) as (process, client):
        for name, (path, body) in bodies.items():
            began = time.perf_counter()
            status, _ = client.call(path, body)
            seconds = time.perf_counter() - began
            print(f"input, {name}: {status} in {seconds:.2f} s; peak {_memory(process.pid, 'VmHWM')} MB")


def _memory(pid: int, kind: str) -> int:
    return int(re.findall(rf"{kind}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) // 1000


def _spread(ms: list[float]) -> str:
    return f"p50 {statistics.median(ms):.0f} ms, p95 {statistics.quantiles(ms, n=20)[-1]:.0f} ms"


PARTS = {"kills": kills, "latency": latency, "leaks": leaks, "scale": scale, "input": bad_input}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(__doc__)
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[part](Path(scratch))
