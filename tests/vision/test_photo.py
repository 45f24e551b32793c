"""Photographs in a server: decoded apart, and refused when memory is short."""

import io
import math
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.vision.test_picture import FILES, IMAGE, claiming, saved
from vision import PictureError, open_picture, with_photo
from vision.memory import memory_at_hand
from vision.photo import _DECODER

NO_MEMORY = "too large for the memory that is free"
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to a limit on its data")


def photo(data, use=np.copy):
    return with_photo(io.BytesIO(data), use)


def free(monkeypatch, megabytes):
    monkeypatch.setattr("vision.photo.memory_at_hand", lambda: megabytes * 1e6)


@pytest.mark.parametrize("kind", ["JPEG", "HEIC", "PNG with alpha"])
def test_a_photograph_is_the_picture_that_open_picture_gives(kind):
    data = FILES[kind]()
    assert np.array_equal(photo(data), open_picture(data))


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "empty"), (b"4 5 6", "not a JPEG"), (claiming(9000, 7000), "50 mega")]
)
def test_a_bad_photograph_is_refused_with_its_cause(data, cause):
    with pytest.raises(PictureError, match=cause):
        photo(data)


def test_shrinking_in_bands_gives_what_shrinking_the_whole_would():
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (331, 4101, 3), np.uint8))
    assert np.array_equal(photo(saved(noise, "BMP")), np.asarray(noise.reduce(3))[..., ::-1])


def test_photographs_from_many_threads_are_all_read_on_one():
    data = FILES["JPEG"]()
    with ThreadPoolExecutor(4) as phones:
        threads = set(phones.map(lambda _: photo(data, lambda _: threading.get_ident()), range(4)))
    assert len(threads) == 1


def test_a_picture_too_large_for_the_free_memory_is_refused_by_its_header(monkeypatch):
    free(monkeypatch, 150)
    with pytest.raises(PictureError, match=NO_MEMORY):
        photo(claiming(8000, 6000))  # had it been decoded, it would be called damaged


def test_a_48_megapixel_jpeg_needs_little_memory_unless_it_is_progressive(monkeypatch):
    free(monkeypatch, 60)
    large = IMAGE.resize((8000, 6000), Image.Resampling.NEAREST)
    assert photo(saved(large, "JPEG")).shape == (1500, 2000, 3)
    with pytest.raises(PictureError, match=NO_MEMORY):
        photo(saved(large, "JPEG", progressive=True))


@linux
def test_a_limit_on_the_process_is_named_as_a_lack_of_memory(monkeypatch):
    monkeypatch.setattr("vision.photo._DECODER", ("sh", "-c", 'ulimit -d 120000; exec "$@"', "sh", *_DECODER))
    with pytest.raises(PictureError, match=NO_MEMORY):
        photo(claiming(8000, 6000))
    assert photo(FILES["JPEG"]()).shape == (480, 640, 3)


@pytest.mark.parametrize(
    ("end", "cause"),
    [("kill -KILL $$", NO_MEMORY), ("echo std::bad_alloc >&2; exit 1", NO_MEMORY), ("exit 1", "damaged")],
)
def test_the_end_of_the_decoder_is_a_refusal_and_the_next_photograph_is_read(monkeypatch, end, cause):
    with monkeypatch.context() as patch, pytest.raises(PictureError, match=cause):
        patch.setattr("vision.photo._DECODER", ("sh", "-c", end))
        photo(FILES["JPEG"]())
    assert photo(FILES["JPEG"]()).shape == (480, 640, 3)


@pytest.mark.parametrize(
    "greedy",
    [lambda _: np.empty(2**60, np.uint8), lambda _: bytes(2**60), lambda seen: cv2.resize(seen, (2**29, 2**29))],
)
def test_running_out_of_memory_while_reading_is_a_refusal(greedy):
    with pytest.raises(PictureError, match=NO_MEMORY):
        photo(FILES["JPEG"](), greedy)


def test_the_table_answers_a_lack_of_memory_with_a_422(monkeypatch, serve):
    server = serve()
    game_id = server.start("deep-sea", "Ana", "Bo")
    free(monkeypatch, 150)
    status, answer = server.call(f"games/{game_id}/photo", claiming(8000, 6000))
    assert (status, NO_MEMORY in answer["error"]) == (422, True)


def machine(root, files):
    for name, text in {"proc/meminfo": "MemTotal: 500000 kB\nMemAvailable: 300000 kB\n", **files}.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def test_the_memory_at_hand_is_what_the_machine_has_free(tmp_path):
    assert memory_at_hand(tmp_path) == math.inf
    assert memory_at_hand(machine(tmp_path, {"proc/self/cgroup": "0::/\n"})) == 300_000 * 1024


def test_a_control_group_above_the_process_limits_it_and_its_cached_files_make_way(tmp_path):
    files = {
        "proc/self/cgroup": "0::/system.slice/table.service\n",
        "sys/fs/cgroup/system.slice/table.service/memory.max": "max\n",
        "sys/fs/cgroup/system.slice/memory.max": "1000\n",
        "sys/fs/cgroup/system.slice/memory.current": "900\n",
        "sys/fs/cgroup/system.slice/memory.stat": "active_file 200\ninactive_file 100\nfile_mapped 50\n",
    }
    assert memory_at_hand(machine(tmp_path, files)) == 1000 - 900 + 250
