"""Each fault is injected, and the test looks at what a player sees."""

import shutil
import sys
import time
from functools import partial
from types import SimpleNamespace

import pytest

import hardware
from tests.hardware.picamera2_stand_in import RIBBON, Picamera2
from tests.support.phones import Wires
from tests.support.playing import RANDOM, roll
from tests.support.serving import until

TAKE = {"type": "take"}


def seated(server, phone):
    game_id = server.start("deep-sea", "Ana", "Bo")
    return game_id, phone(server).sit(game_id, "Everyone")


@pytest.mark.parametrize(
    ("fault", "from_the_start", "sentence"),
    [
        ({"attached": ()}, True, "No Pi camera was found"),
        ({"busy": True}, True, "Another program may be using it"),
        ({"hung": True}, False, "Meanwhile, tap the dice in"),
        ({"hung": True, "attached": ()}, False, "No Pi camera was found"),
    ],
    ids=["missing", "busy", "frozen", "unplugged"],
)
def test_play_goes_on_by_hand_and_the_camera_comes_back(serve, phone, monkeypatch, fault, from_the_start, sentence):
    class Attached(Picamera2):
        def _next_frame(self, *arguments):
            time.sleep(0.1)
            return super()._next_frame(*arguments)

    def become(state):
        for name, value in state.items():
            setattr(Attached, name, value)

    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Attached))
    become(fault if from_the_start else {})
    _, player = seated(serve(source="pi"), phone)
    become(fault)
    player.sees(sentence, within="#dock").tap_in(1, 2).tap("Take it")
    become({"attached": (RIBBON,), "busy": False, "hung": False})
    player.sees("Throw 2 dice in the tray.", within="#dock")


def test_a_bouncing_button_is_one_press_and_a_stuck_one_is_named(serve, phone, monkeypatch):
    monkeypatch.setattr("companion.app.wired_panel.open_panel", partial(hardware.open_panel, stuck_after=2, bounce=0.3))
    wires = Wires()
    server = serve(pin_factory=wires.factory)
    game_id, player = seated(server, phone)
    server.act(game_id, roll(1, 2), TAKE, roll(1, 2), TAKE, roll(1, 2))
    for _ in range(5):
        wires.pin("second").drive_low()
        wires.pin("second").drive_high()
    player.sees("Turn back, or roll", within="#dock").sees("Bo", within="#prompt")
    wires.pin("second").drive_low()
    player.sees("The second button is stuck down")
    wires.pin("second").drive_high()
    until(lambda: server.api("tray")["panel"]["trouble"] is None)
    assert server.game(game_id)["undo"] == "Ana leaves the space as it is."


def test_a_full_disk_is_named_and_play_goes_on_once_there_is_room(serve, phone):
    server = serve()
    game_id, player = seated(server, phone)
    server.table._store.rows("PRAGMA max_page_count = 1")
    game, status = server.game(game_id), 200
    while status == 200:
        action = RANDOM if game["view"]["phase"] == "roll" else {"type": "stay"}
        status, answer = server.call(
            f"games/{game_id}/actions", {"version": game["version"], "action": action, "key": None}
        )
        game = answer if status == 200 else game
    step = "Let the app roll" if action == RANDOM else "Leave it"
    player.catch_up().tap(step, within="#dock").sees("The disk is full, so nothing was saved", within="#toast")
    server.table._store.rows("PRAGMA max_page_count = 100000")
    player.tap(step, within="#dock")
    assert server.game(game_id)["version"] == game["version"] + 1


def test_a_jumping_clock_changes_neither_play_nor_the_order_of_games(serve, phone, monkeypatch):
    server, real = serve(), time.time
    _, player = seated(server, phone)
    for names, jump in ((("Cy", "Di"), 10 * 365 * 86400), (("Ed", "Flo"), 86400 - real())):
        monkeypatch.setattr(time, "time", lambda jump=jump: real() + jump)
        player.sit(server.start("deep-sea", *names), "Everyone").tap_in(1, 2).sees(f"{names[0]} rolls 1 + 2")
        server.table.backups.keep_if_changed()
        assert (
            server.open("/api/v1/box/backup").read()[:2] == server.open("/api/v1/tray/misreads.zip").read()[:2] == b"PK"
        )
    assert player.open("/games").page.locator("main a bdi").all_inner_texts() == ["Ed", "Flo", "Cy", "Di", "Ana", "Bo"]
    assert "1970" in player.page.locator("main a").first.inner_text()


def test_after_a_power_cut_in_mid_write_phones_carry_on_from_the_last_acknowledged_step(serve, phone, tmp_path):
    server = serve()
    game_id, player = seated(server, phone)
    folder, log = server.table.folder, "table.sqlite3-wal"
    server.act(game_id, roll(1, 2))
    acknowledged = (folder / log).stat().st_size
    server.act(game_id, TAKE)
    card = shutil.copytree(folder, tmp_path / "card")
    (card / log).write_bytes((card / log).read_bytes()[: acknowledged + 5000])  # the last write is torn
    server.stop()
    player.sees("Disconnected")
    shutil.rmtree(folder)
    card.rename(folder)
    server.resume()
    player.sees("Take the level 1 chip?").tap("Take it").sees("Ana takes a level 1 chip.")


def test_a_damaged_database_is_set_aside_and_the_newest_backup_is_on_offer(serve, phone):
    server = serve()
    game_id, player = seated(server, phone)
    server.act(game_id, roll(1, 2), TAKE)
    server.stop()
    (server.table.folder / "table.sqlite3").write_bytes(b"\0" * 9999)
    server.resume()
    player.sees("Join the table first").type("Code", "testing").tap("Join").sees("memory was damaged").fits()
    player.tap("Restore the newest backup").sees("Will come back").fits().tap("Restore it").tap("To the lobby")
    player.tap(player.page.locator(f"#game-{game_id}")).sees("Ana takes a level 1 chip.")
