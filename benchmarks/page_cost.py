"""The processor time of a tap and all its screens' pages: `python -m benchmarks.page_cost [GAME...]`.

Each game has its most players, a phone for every seat and a table screen. The baseline is a request for `/health`.
"""

import http.client
import json
import random
import sys
import tempfile
from pathlib import Path

from companion.engine import begin, plain, play, questions
from companion.games import GAMES
from tests.support.process import serving
from tests.support.serving import CODE

TAPS = 200


class Screen:
    def __init__(self, port: int) -> None:
        self._line = http.client.HTTPConnection("127.0.0.1", port)
        self._headers = {"Accept-Encoding": "gzip"}
        self._headers["Cookie"] = self.ask(f"/join/{CODE}").headers["Set-Cookie"].partition(";")[0]

    def ask(self, path: str, body: object = None) -> http.client.HTTPResponse:
        self._line.request("GET" if body is None else "POST", path, body and json.dumps(body), self._headers)
        with self._line.getresponse() as response:
            response.read()
        assert response.status < 400, (path, response.status)
        return response


def processor_ms(pid: int) -> float:
    return sum(int(each.read_text().split()[0]) for each in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e6


def main(folder: Path, wanted: list[str]) -> None:
    print("| game | screens | a tap and its pages | a bare request | ratio |\n|---|---|---|---|---|")
    with serving(folder, "--camera", "none") as (process, client):
        for game, mode in [(each, mode) for each in GAMES if each.id in (wanted or [each.id]) for mode in each.modes]:
            names, rng = list("ABCDEFGH"[: game.max_players]), random.Random(1)
            screens = [Screen(client.port) for _ in range(len(names) + 1)]
            taps, bare, asked = [], [], {}
            while len(taps) < TAPS + 10:
                if not asked:
                    empty = mode == "box" and game.practice_pack and client.api("packs/new", {"game": game.id})["id"]
                    now = client.game(client.start(game.id, *names, mode=mode, seed=len(taps), pack=empty or None))
                    position, version, page = begin(game, names, {"mode": mode}, len(taps)), 1, f"/games/{now['id']}"
                    for seat, screen in enumerate(screens[:-1]):
                        screen.ask(f"/api/v1{page}/seats", {"seats": [seat]})
                    asked = questions(game, position.state)
                seat = rng.choice([seat for seat, question in asked.items() if question.waiting])
                action = game.bot(position.state, seat, asked[seat], rng)
                position = play(game, position, action, seat)
                asked = questions(game, position.state)
                began = processor_ms(process.pid)
                screens[seat].ask(
                    f"/api/v1{page}/actions", {"version": version, "action": plain(action) | {"seat": seat}}
                )
                version += 1
                for screen in screens:
                    screen.ask(page)
                drawn = processor_ms(process.pid)
                for screen in screens:
                    screen.ask("/api/v1/health")
                taps.append(drawn - began)
                bare.append((processor_ms(process.pid) - drawn) / len(screens))
            tap, request = (sum(each[10:]) / TAPS for each in (taps, bare))  # the first compile the templates
            print(f"| {game.title}, {mode} | {len(screens)} | {tap:.1f} ms | {request:.2f} ms | {tap / request:.0f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1:])
