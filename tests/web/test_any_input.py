"""Whatever is sent: never a 500, and never a change after a refusal. `FUZZ=20` runs twenty times as many examples."""

import contextlib
import json
import os
import random
import re

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.internal.constants_ast import Constants

from calibration import Calibration, ProfileError, load_profile, save_profile
from companion.engine import plain
from companion.games import GAMES
from hardware import Pins, PinsError, load_pins, pins_file, video_frames
from tests.support.calling import throw
from tests.support.spoiling import JSON, LEAVES, shaped_like, spoiled, spoiled_bytes
from tests.support.video import write_throws
from vision import Reader

EACH_WAY = [pytest.param(game, mode, id=f"{game.id}-{mode}") for game in GAMES for mode in game.modes]


def fuzz(examples):
    """Runs the function at once. Its examples share one table, so they are not shrunk."""
    plan = settings(
        max_examples=examples * int(os.environ.get("FUZZ", 1)),
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    return lambda check: plan(given(st.data())(check))()


def everything(home):
    queries = (
        "* FROM games",
        "* FROM chapters",
        "* FROM versions",
        "* FROM packs",
        "* FROM settings",
        "* FROM seats",
        "* FROM keys",
    )
    return [[tuple(row) for row in home.table._store.rows(f"SELECT {query}")] for query in queries]


def attempt(caller, home, method, path, body=b""):
    before = everything(home)
    with caller.http.open(path, method=method, data=body if isinstance(body, bytes) else json.dumps(body)) as response:
        assert response.status_code < 500, (path, body)
        if response.status_code >= 400:
            assert everything(home) == before
            assert not path.startswith("/api/") or response.json["error"]
        return response.json if response.status_code < 300 and response.is_json else None


@pytest.fixture(autouse=True)
def quick_and_repeatable(home, monkeypatch):
    # Hypothesis also tries constants from whichever of our modules are loaded, which differs from run to run.
    monkeypatch.setattr("hypothesis.internal.conjecture.providers._get_local_constants", Constants)
    home.table._store.rows("PRAGMA synchronous = OFF")
    home.app.testing = True  # a fault is raised, with its traceback


def under_way(home, game, mode, steps):
    rng, now = random.Random(steps), home.game(home.start(game.id, *"ABCDEF"[: min(game.max_players, 2)], mode=mode))
    for _ in range(steps):
        if now["actions"]:
            now = home.act(now["id"], rng.choice(now["actions"]))
    return now


def test_every_route(home):
    game_id = home.start("deep-sea", "Ana", "Bo")
    pack = home.api("packs", {"format": 1, "game": "bids", "name": "Mine"})
    phone = home.phone(game_id, 0)
    known = {"game_id": game_id, "kind": "reckoners", "tool": "epic-phase", "pack_id": pack["id"], "topic": "odds"}
    rules = [rule for rule in home.app.url_map.iter_rules() if rule.endpoint.split(".")[0] not in ("streams", "access")]

    def sound_body(rule):
        version = home.api(f"games/{game_id}/bring-back", {})["version"]
        home.api("tray/move", {"game": game_id})
        home.table.tray.offer(throw(1, 2))
        tray = home.api("tray")
        return {
            "games": {"game": "score-pad", "players": ["Ana"], "options": {"dice": 2}, "seed": 1, "key": "k"},
            "actions": {"version": version, "action": {"type": "roll", "dice": [1, 2], "seat": 0}, "key": "k"},
            "undo": {"version": version},
            "redo": {"version": version},
            "seats": {"seats": [0]},
            "phone": {"name": "Ana"},
            "confirm": {"reading": (tray["pending"] or {"id": "x"})["id"], "dice": [1, 2]},
            "correct": {"reading": (tray["pending"] or {"id": "x"})["id"], "dice": [None, 3]},
            "press": {"button": "confirm", "moment": tray["moment"]},
            "move": {"game": game_id},
            "settings": {"keep_pictures": True},
            "pins": {"confirm": 17, "second": 27, "status": 18, "seats": [5, 6]},
            "save": {"version": 1, "pack": pack["pack"]},
            "merge": {"base": pack["draft"], "draft": pack["draft"] | {"prizes": [{"name": "Cup", "~": "k"}]}},
            "rename": {"old": "Bo", "new": "Cy"},
        }.get(rule.rule.rpartition("/")[2], {})

    def drive(rule):
        @fuzz(12)
        def check(data):
            odd = st.sampled_from(["0", "x", "9" * 30, "%00", "é", "..", "practice-"])
            path = re.sub(
                r"<(?:\w+:)?(\w+)>", lambda name: data.draw(st.just(known.get(name[1], "1")) | odd), rule.rule
            )
            name = data.draw(st.sampled_from(["seat", "before", "step", "page", "game"]))
            query = data.draw(st.sampled_from(["", *(f"?{name}={value}" for value in (0, -1, 9, "x", "9" * 30))]))
            if "POST" in rule.methods:
                body = data.draw(spoiled(sound_body(rule)) | JSON | st.binary(max_size=20))
                attempt(data.draw(st.sampled_from([home, phone])), home, "POST", path + query, body)
            else:
                attempt(data.draw(st.sampled_from([home, phone])), home, "GET", path + query)

    for rule in sorted(rules, key=lambda rule: rule.rule.endswith(("delete", "restore"))):
        if not rule.rule.endswith("new-code"):  # it takes no input, and would lock the rest out
            drive(rule)


@pytest.mark.parametrize(("game", "mode"), EACH_WAY)
def test_every_action_and_correction(home, game, mode):
    rng, now = random.Random(1), under_way(home, game, mode, 0)
    phone, shapes = home.phone(), st.one_of(*map(shaped_like, game.action_types))

    @fuzz(80)
    def check(data):
        nonlocal now
        if now["result"]:
            now = under_way(home, game, mode, 0)
        field = rng.choice(home.api(f"games/{now['id']}/corrections")["fields"])
        correction = LEAVES.map(
            lambda new: {"type": "correct", "field": field["name"], "old": field["value"], "new": new}
        )
        shaped = shapes.map(lambda action: {"seat": now["active"][0]} | action)
        action = data.draw(shaped | spoiled(rng.choice(now["actions"])) | correction)
        if after := attempt(
            home, home, "POST", f"/api/v1/games/{now['id']}/actions", {"version": now["version"], "action": action}
        ):
            attempt(phone, home, "GET", f"/games/{now['id']}")
            now = after
        if now["actions"]:
            now = home.act(now["id"], rng.choice(now["actions"]))


@pytest.mark.parametrize(("game", "mode"), EACH_WAY)
def test_a_saved_game(home, game, mode):
    saved = home.api(f"games/{under_way(home, game, mode, 12)['id']}/export")
    state = plain(home.table.games.get(saved["origin"]).state)
    pack = state.pop("pack", None)
    last = saved["steps"][-1] | {"changes": [], "state": state, "pack": pack}
    saved |= {"head": 0, "steps": [last, last | {"state": None, "changes": [[["names", 0], "Z"]]}]}
    phone = home.phone()

    @fuzz(50)
    def check(data):
        states = spoiled(last["state"]).map(lambda state: saved | {"steps": [saved["steps"][0] | {"state": state}]})
        if copy := attempt(home, home, "POST", "/api/v1/games/import", data.draw(spoiled(saved) | states)):
            attempt(phone, home, "POST", f"/api/v1/games/{copy['id']}/seats", {"seats": copy["active"]})
            for page in ("", "/fix", "/chart"):
                attempt(phone, home, "GET", f"/games/{copy['id']}{page}")
            for action in copy["actions"][:1]:
                attempt(home, home, "POST", f"/api/v1/games/{copy['id']}/actions", {"version": 1, "action": action})


@pytest.mark.parametrize("game", [game for game in GAMES if game.practice_pack], ids=lambda game: game.id)
def test_a_pack(home, game):
    practice, rng = home.api(f"packs/practice-{game.id}")["pack"], random.Random(1)

    @fuzz(40)
    def check(data):
        if owned := attempt(home, home, "POST", "/api/v1/packs", data.draw(spoiled(practice))):
            new = {"game": game.id, "players": list("ABCDEF"[: game.min_players]), "pack": owned["id"], "seed": 1}
            now = attempt(home, home, "POST", "/api/v1/games", new)
            for _ in range(8):
                now = now and now["actions"] and home.act(now["id"], rng.choice(now["actions"]))
            home.api(f"packs/{owned['id']}/delete", {})


def test_a_backup(home):
    home.start("deep-sea", "Ana", "Bo")
    with home.http.get("/api/v1/box/backup") as response:
        backup = response.data
    fuzz(40)(lambda data: attempt(home, home, "POST", "/api/v1/box/restore", data.draw(spoiled_bytes(backup))) and None)


def test_a_pins_file(tmp_path):
    path, sound = tmp_path / "pins.toml", pins_file(Pins())

    @fuzz(100)
    def check(data):
        path.write_bytes(data.draw(spoiled_bytes(sound)))
        with contextlib.suppress(PinsError):
            assert 2 <= load_pins(path).confirm <= 27


def test_a_profile(tmp_path):
    frames = [frame for frame, _ in video_frames(write_throws(tmp_path / "throw.mp4", [(2, 3, 5)]))]
    save_profile(Calibration(frames[0]).profile(), path := tmp_path / "profile.json")
    sound = path.read_bytes()

    @fuzz(60)
    def check(data):
        path.write_bytes(data.draw(spoiled_bytes(sound) | spoiled(json.loads(sound)).map(json.dumps).map(str.encode)))
        with contextlib.suppress(ProfileError):
            assert Reader(load_profile(path)).read(frames[-1]).status in ("ok", "unsure")
