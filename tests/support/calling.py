"""The application on a real, temporary store, called without a socket."""

import json

from companion.app.machine import Machine
from companion.games import GAMES
from companion.table import Table, Throw
from tests.support.bids import BIDS
from tests.support.serving import CODE, Client
from vision import Die
from web import create_app


def _die(face, colour):
    value, symbol = (face, None) if isinstance(face, int) else (None, face)
    return Die(value=value, face=symbol, colour=colour, x=0, y=0, size=30, confidence=1.0)


def throw(*faces, doubt=None, colours=None):
    seen = map(_die, faces, colours or ["white"] * len(faces))
    return Throw(tuple(seen), doubt, b"marked", b"as taken")


class Caller(Client):
    """A bearer of the code, or a joined phone."""

    def __init__(self, app, bearer=True):
        self.http = app.test_client()
        if bearer:
            self.http.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {CODE}"
        else:
            self.http.get(f"/join/{CODE}")

    def call(self, path, body=None):
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        response = self.http.open(f"/api/v1/{path}", method="GET" if body is None else "POST", data=data)
        return response.status_code, response.json

    def post(self, game_id, version, action, **more):
        return self.call(f"games/{game_id}/actions", {"version": version, "action": action, **more})

    def undo(self, game_id, way="undo"):
        return self.api(f"games/{game_id}/{way}", {"version": self.game(game_id)["version"]})


class Home(Caller):
    def __init__(self, folder):
        self.folder = folder
        self._open()

    def _open(self):
        self.table = Table([*GAMES, BIDS], self.folder, CODE)
        self.app = create_app(self.table, Machine(self.table, "127.0.0.1"))
        super().__init__(self.app)

    def restart(self):
        self.table.close()
        self._open()

    def phone(self, game_id=None, *seats):
        phone = Caller(self.app, bearer=False)
        if game_id:
            phone.api(f"games/{game_id}/seats", {"seats": seats})
        return phone
