"""A whole companion on loopback, in this process, and a plain client for its API."""

import json
import threading
import time
import urllib.error
import urllib.request

from companion.app import Server

CODE = "TESTING"


def until(condition, seconds=30):
    """Wait for something that another thread is about to make true."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


class Client:
    """A bearer of the code."""

    def __init__(self, port, code=CODE):
        self.port, self._code = port, code
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def open(self, path, body=None):
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        address = f"http://127.0.0.1:{self.port}{path}"
        return self._opener.open(
            urllib.request.Request(address, data, {"Authorization": f"Bearer {self._code}"}), timeout=30
        )

    def call(self, path, body=None):
        """The status and the JSON of a GET, or of a POST if there is a body."""
        try:
            with self.open(f"/api/v1/{path}", body) as response:
                return response.status, json.load(response)
        except urllib.error.HTTPError as refusal:
            with refusal:
                return refusal.code, json.load(refusal)

    def api(self, path, body=None):
        status, answer = self.call(path, body)
        assert status < 300, answer
        return answer

    def start(self, game, *players, seed=1, pack=None, **options):
        """Start a game, and give its id."""
        return self.api("games", {"game": game, "players": players, "seed": seed, "pack": pack, "options": options})[
            "id"
        ]

    def game(self, game_id):
        return self.api(f"games/{game_id}")

    def act(self, game_id, *actions):
        game = self.game(game_id)
        for action in actions:
            game = self.api(f"games/{game_id}/actions", {"version": game["version"], "action": action})
        return game

    def correct(self, game_id, field, new):
        (found,) = (each for each in self.api(f"games/{game_id}/corrections")["fields"] if each["name"] == field)
        return self.act(game_id, {"type": "correct", "field": field, "old": found["value"], "new": new})

    def amend(self, game_id, step, action, **more):
        """With a `step` of None, the action corrects a printed fact from where it last mattered."""
        asked = {"version": self.game(game_id)["version"], "step": step, "action": action}
        return self.api(f"games/{game_id}/amend", asked | more)


class Served(Client):
    """Takes `Server`'s options: `source` for a camera, `pin_factory` for buttons and LEDs, `games`."""

    def __init__(self, folder, **options):
        self._folder, self._options = folder, options
        super().__init__(0)
        self.resume()

    def resume(self):
        self.companion = Server(self._folder, "127.0.0.1", self.port, code=CODE, **self._options)
        self.table, self.port = self.companion.table, self.companion.port
        self._thread = threading.Thread(target=self.companion.run, daemon=True)
        self._thread.start()

    def stop(self):
        self.companion.stop()
        self._thread.join()
