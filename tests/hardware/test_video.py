"""Video files and the drawn tray. Pips are counted here as dark spots in white shapes, apart from the real reader."""

from itertools import pairwise
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.app.demo import DrawnTray
from hardware import CameraError, choose_source, video_frames
from tests.support.video import SteppedVideo, write_throws


def white_dice(frame):
    contours, tree = cv2.findContours((frame.min(axis=2) > 130).astype(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    holders = [tree[0][index][3] for index, contour in enumerate(contours) if cv2.contourArea(contour) > 40]
    return sorted(holders.count(die) for die in set(holders) - {-1})


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    """At 10 frames a second: 3 empty, 14 of the first throw and 17 of the second."""
    return write_throws(tmp_path_factory.mktemp("video") / "würfel 100%d.mp4", [[1, 3], [2, 6]], rest=0.3)


@pytest.fixture
def clock(monkeypatch):
    """Sleeping takes no time, and is counted."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr("hardware.source.time", clock)
    return clock


def test_a_video_gives_every_frame_with_its_own_time(video):
    shots = list(video_frames(video))
    assert [seconds for _, seconds in shots] == pytest.approx([frame / 10 for frame in range(34)])
    assert [white_dice(shots[frame][0]) for frame in (2, 16, 33)] == [[], [1, 3], [2, 6]]


def test_a_video_as_a_camera_keeps_its_own_pace_and_then_rests(video, clock):
    feed = choose_source(str(video)).open()
    shots = [feed.read() for _ in range(40)]
    feed.close()
    assert clock.now == pytest.approx(3.9) == shots[-1][1]
    assert np.array_equal(shots[-1][0], shots[33][0])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.mp4", None, "There is no file"),
        ("empty.mp4", b"", "is empty"),
        ("page.mp4", b"<html>Not found</html>", "not a video"),
        pytest.param("notes.txt", b"Ana 12, Bo 9\n" * 500, "not a video", id="text"),
    ],
)
def test_what_is_no_video_is_refused_at_once(tmp_path, capfd, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(CameraError, match=cause):
        video_frames(tmp_path / name)
    assert "WARN" not in capfd.readouterr().err


def test_a_mistyped_camera_lists_the_choices():
    assert choose_source(" None") is None
    with pytest.raises(CameraError, match=r"no file usb\. The camera is auto, pi, phone, none"):
        choose_source("usb")
    with pytest.raises(CameraError, match="from 0 to 99"):
        choose_source("700")


def test_a_stepped_video_shows_one_throw_for_each_call(video, watch):
    source = SteppedVideo(video)
    watched = watch(source)
    assert [white_dice(watched.frame()[0]) for _ in range(4)] == [[]] * 4
    for expected in ([1, 3], [2, 6]):
        assert source.next_throw().wait(20)
        assert white_dice(watched.camera.latest()) == expected
    with pytest.raises(IndexError, match="no throw left"):
        source.next_throw()
    times = [watched.frame()[1] for _ in range(31)]
    assert [after - before for before, after in pairwise(times)] == pytest.approx([0.1] * 30)


def test_drawn_dice_leave_tumble_and_rest_as_told(clock):
    tray = DrawnTray(seed=3)
    feed = tray.open()
    tray.throw([1, 2, 3, 4, 5, 6] * 2)
    first = [feed.read()[0] for _ in range(45)]
    assert first[-1].shape == (600, 800, 3)
    assert white_dice(first[-1]) == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]
    assert cv2.absdiff(first[10], first[11]).max() > 100
    assert 0 < cv2.absdiff(first[-1], first[-2]).max() < 8

    tray.throw([4, 5], ["white", "red"])
    second = [feed.read()[0] for _ in range(25)]
    assert white_dice(second[5]) == []
    assert (second[-1][..., 2].astype(int) - second[-1][..., 1] > 120).sum() > 2000


def test_a_seed_fixes_the_picture(clock):
    one, same, other = (DrawnTray(seed).open().read()[0] for seed in (1, 1, 2))
    assert np.array_equal(one, same)
    assert not np.array_equal(one, other)


def test_a_throw_that_cannot_be_drawn_is_refused():
    tray = DrawnTray()
    for values, colours, cause in [
        ([7], None, "1 to 6, not 7"),
        ([1] * 13, None, "at most 12"),
        ([1], ["mauve"], "not 'mauve'"),
        ([1, 2], ["red"], "one colour a die"),
    ]:
        with pytest.raises(ValueError, match=cause):
            tray.throw(values, colours)
