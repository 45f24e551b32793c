import pytest

from hardware import Pins, PinsError, load_pins, pins_file

TEXT = "# Zoë’s box\nconfirm = 22\nseats = [5, 6]\n"


def test_a_missing_file_gives_the_wiring_in_the_manual(tmp_path):
    assert load_pins(tmp_path / "pins.toml") == Pins(confirm=17, second=27, status=18, seats=(5, 6, 13, 19, 26, 16))


@pytest.mark.parametrize("pins", [Pins(2, 3, 12, (20, 21)), Pins(seats=())])
def test_saved_pins_come_back(tmp_path, pins):
    (path := tmp_path / "pins.toml").write_bytes(pins_file(pins))
    assert load_pins(path) == pins
    assert "format = 1" in path.read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "pins.toml"
    path.write_bytes(TEXT.replace("\n", newline).replace("= 22", "=\N{NO-BREAK SPACE}22").encode(encoding))
    assert load_pins(path) == Pins(confirm=22, seats=(5, 6))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("confrim = 4", "Unknown key 'confrim'"),
        ("confirm = 13", "Pin 13 is used twice: for confirm and for seat 3"),
        ("status = 40", "Pin 40 for status is out of range"),
        ("seats = [5, 1]", "Pin 1 for seat 2 is out of range"),
        ('second = "27"', "second must be a whole number"),
        ("second = true", "second must be a whole number"),
        ("seats = 5", "seats must be a list"),
        ('format = "1"', "format must be a whole number"),
        ("format = 2", "reads only format 1"),
        ("\nconfirm 17", "not valid TOML.*line 2"),
        pytest.param("seats = " + "[" * 5000, "too deeply nested", id="nested"),
        pytest.param("#" * 70_000, "at most 64 kB", id="huge"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, text, cause):
    path = tmp_path / "pins.toml"
    path.write_text(text)
    with pytest.raises(PinsError, match=f"pins.toml: .*{cause}"):
        load_pins(path)


def test_a_folder_is_not_read(tmp_path):
    (folder := tmp_path / "pins.toml").mkdir()
    with pytest.raises(PinsError, match="cannot be read"):
        load_pins(folder)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1250"])
def test_other_text_is_refused_with_the_remedy(tmp_path, encoding):
    (path := tmp_path / "pins.toml").write_bytes(TEXT.encode(encoding))
    with pytest.raises(PinsError, match="Save it as UTF-8"):
        load_pins(path)
