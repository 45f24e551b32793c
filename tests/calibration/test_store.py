import json

import pytest

from calibration import ProfileError, load_profile, save_profile
from tests.vision.drawing import profile


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "new folder" / "profile.json"
    save_profile(profile(), path)
    return path


def test_a_saved_profile_has_a_format_version_and_loads_the_same(path):
    assert json.loads(path.read_text())["format"] == 1
    assert load_profile(path) == profile()
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_profile_saved_again_by_an_editor_loads_the_same(path, encoding):
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode(encoding))
    assert load_profile(path) == profile()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "has format 2, and this version reads format 1"),
        ({"kind": "game"}, "not a profile"),
        ({"width": -3}, r"damaged.*\$.width"),
        ({"empty": "AAAA"}, "empty tray has the wrong size"),
        ({"edge": 0}, r"\$.edge"),
        ({"region": [0.9, 0, 0.1, 1]}, "frame"),
        ({"symbols": {"plan": ["AAAA"]}}, r"\$.symbols"),
        ({"camera": {"gain": -1}}, r"\$.camera"),
    ],
)
def test_a_wrong_field_is_named(path, change, cause):
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(ProfileError, match=cause):
        load_profile(path)


@pytest.mark.parametrize(
    "data", [b"", b"[]", b'{"kind": "table-', b"\xff\xd8\xff\xe0", b"[" * 99_999, bytes(5_000_000)], ids=len
)
def test_a_file_that_is_no_profile_is_refused_by_name(path, data):
    path.write_bytes(data)
    with pytest.raises(ProfileError, match=r"profile\.json"):
        load_profile(path)


def test_a_path_that_cannot_be_used_is_refused(path):
    with pytest.raises(ProfileError, match="no such file"):
        load_profile(path.with_name("other.json"))
    with pytest.raises(ProfileError, match="cannot be written"):
        save_profile(profile(), path.parent)
    assert load_profile(path) == profile()
