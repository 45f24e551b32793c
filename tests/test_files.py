import os
import stat

import pytest

from companion.files import replace_file


def test_the_file_is_synced_before_it_is_in_place_and_its_folder_after(tmp_path, monkeypatch):
    path, synced = tmp_path / "new folder" / "file", []
    monkeypatch.setattr(os, "fsync", lambda its: synced.append((stat.S_ISDIR(os.fstat(its).st_mode), path.exists())))
    replace_file(path, b"content")
    assert (synced, path.read_bytes()) == ([(False, False), (True, True)], b"content")


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(IsADirectoryError):
        replace_file(tmp_path / "folder", b"content")
    assert [each.name for each in tmp_path.iterdir()] == ["folder"]
