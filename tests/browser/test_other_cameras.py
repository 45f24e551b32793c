"""A phone, and a stream, over the tray of a table with no Pi."""

from contextlib import closing

from tests.support.cameras import Mjpeg, filming, jpegs
from tests.support.serving import until
from tests.vision.drawing import SHARED, needs_shared

pytestmark = needs_shared


def clip():
    return jpegs(SHARED / "dice-photos/clips/wooden.mp4")


def shows_the_roll(player):
    player.page.locator(".pending").wait_for()
    assert sorted(player.server.api("tray")["pending"]["roll"]) == [2, 3, 6]


def test_a_new_table_leads_to_a_throw_that_a_spare_phone_films(browser, serve, phone, tmp_path):
    frames, server = clip(), serve(source=None)
    owner = phone(server)
    owner.tap(owner.page.get_by_role("link", name="No camera yet")).fits().tap("Use a spare phone")
    link = owner.sees("warns once").fits().page.locator("#camera-link").get_attribute("href")
    assert link.startswith("https://table.test:")
    with filming(browser.browser_type, tmp_path / "clip.mjpeg", frames[:1] * 45 + frames + frames[-1:] * 60) as spare:
        spare.goto(link)
        owner.sees("It read these").fits()
        until(lambda: owner.page.evaluate("document.getElementById('preview').naturalWidth"))
        player = phone(server).open(f"/games/{server.start('score-pad', 'Ana', dice=3)}")
        shows_the_roll(player)

        server.stop()
        spare.get_by_text("out of reach").wait_for()
        server.resume()
        spare.get_by_text("This phone is the camera").wait_for()
        until(lambda: not server.api("tray")["camera"]["trouble"])
    player.sees("asleep or out of reach")


def test_a_stream_that_stalls_and_restarts_is_read_and_its_password_is_nowhere(serve, phone, capfd, caplog):
    frames = clip()
    with closing(Mjpeg(frames[0], rate=30)) as camera:
        server = serve(source=camera.address)
        player = phone(server).open(f"/games/{server.start('score-pad', 'Ana', dice=3)}")
        until(lambda: server.companion.machine.feed.camera.latest() is not None)
        camera.stalled = True
        player.sees(f"The stream from 127.0.0.1:{camera.port}")
        camera.stalled = False
        player.sees("in the tray")
        camera.close()
        player.sees("cannot be opened")
        told = [
            player.page.content(),
            *(server.open(path).read().decode() for path in ("/settings?check=1", "/api/v1/box")),
        ]
        camera.start()
        player.sees("in the tray")
        camera.frames.extend(frames)
        shows_the_roll(player)
    assert "hunter2" not in "".join([*told, *capfd.readouterr(), caplog.text])
    assert server.call("box/camera", {"camera": camera.address})[0] == 422
