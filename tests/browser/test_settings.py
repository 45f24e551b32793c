import json
from io import BytesIO
from pathlib import Path

import zxingcpp
from PIL import Image

from tests.support.phones import Wires
from tests.support.playing import roll
from tests.support.serving import until

TAKE = {"type": "take"}


def test_a_backup_is_restored_while_phones_are_connected(serve, phone):
    server = serve()
    game_id = server.act(server.start("deep-sea", "Ana", "Bo"), roll(1, 2), TAKE)["id"]
    owner, bo = phone(server).tap("Settings").fits(), phone(server).sit(game_id, "Bo")
    with owner.page.expect_download() as saving:
        owner.tap("Save a backup of everything")
    bo.tap_in(3, 3).sees("Take the level 1 chip?")
    owner.tap("Restore a backup").page.locator("[type=file]").set_input_files(saving.value.path())
    owner.sees("Will go back").settle().tap(owner.page.locator("[data-post$='/restore']"))
    bo.sees("Roll to swim down.", within="#dock").tap_in(1, 1).sees("Bo rolls 1 + 1")


def test_the_panel_test_lights_each_led_and_keeps_presses_from_the_game(serve, phone):
    wires = Wires()
    server = serve(pin_factory=wires.factory)
    game_id = server.start("deep-sea", "Ana", "Bo")
    owner = phone(server).tap("Settings").tap("Test them for 20 seconds")
    wires.press(server, "confirm")
    owner.sees("Pressed: Confirm")
    until(lambda: wires.lit() == [4])
    assert server.game(game_id)["version"] == 1


def test_new_pins_work_at_once_and_redraw_the_wiring(serve, phone):
    wires = Wires()
    server = serve(pin_factory=wires.factory)
    server.start("deep-sea", "Ana", "Bo")
    owner = phone(server).tap("Settings").tap("Change the pins").fits()
    owner.type("Seat 1", "17").tap("Save the pins").sees("Pin 17 is used twice", within="#toast")
    owner.type("Seat 1", "").tap("Save the pins").sees("Seat 1 has no pin", within="#toast")
    owner.type("Seat 1", "21").type("Seat 6", "").tap("Save the pins").sees("LEDs are on 21, 6, 13, 19, 26.")
    until(lambda: wires.factory.pin(21).state)
    assert "Seat 1 LED GPIO 21" in owner.tap("Parts and wiring").fits().page.locator(".drawing").text_content()


def test_the_manuals_wiring_drawing_is_the_pages(home):
    drawing = (Path(__file__).parents[2] / "docs/pictures/wiring.svg").read_text(encoding="utf-8")
    assert drawing.strip() in home.http.get("/build").text


def test_the_camera_is_chosen_on_the_phone_and_the_choice_lasts(serve, phone):
    server = serve(source=None)
    owner = phone(server).tap("Settings")
    owner.page.get_by_label("Camera", exact=True).select_option("pi")
    owner.sees("needs picamera2", within="#toast").settle()
    owner.page.get_by_label("Camera", exact=True).select_option("none")
    until(lambda: server.api("box")["camera"] == "none")
    owner.tap("Check everything").sees("There is no camera, so dice are tapped in")
    server.stop()
    server.resume()
    assert server.api("box")["camera"] == "none"
    assert server.call("box/camera", {"camera": "tray.mp4"})[0] == 422


def test_a_new_code_locks_out_the_other_phones_and_its_card_scans(serve, phone):
    server = serve()
    hotspot = {"format": 1, "ssid": "Table; 2", "password": "0123456789ab", "address": "10.42.0.1"}
    (server.table.folder / "hotspot.json").write_text(json.dumps(hotspot))
    owner, guest = phone(server, width=800, height=900), phone(server)
    owner.tap("Settings").tap("Change the join code").tap("Make a new code").sees("Scan to join the table")
    guest.sees("Join the table first")
    pictures = (Image.open(BytesIO(qr.screenshot())) for qr in owner.page.locator(".qr").all())
    read = [code.text for picture in pictures for code in zxingcpp.read_barcodes(picture)]
    link = f":{server.port}/join/{server.table.phones.code}"
    assert read[0].endswith(f".local{link}")
    assert read[1:] == [
        f"http://table.test{link}",
        "WIFI:T:WPA;S:Table\\; 2;P:0123456789ab;;",
        f"http://10.42.0.1{link}",
    ]
    guest.open(link.partition("/")[2]).sees("Start a game")
