from pathlib import Path

import cv2
import pytest
from click.testing import CliRunner

from companion.cli.calibrate import calibrate
from companion.cli.read import read
from tests.vision.drawing import Drawn, scatter, tray


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cv2.imwrite("empty.jpg", tray())
    cv2.imwrite("sample.jpg", tray(scatter([1, 3, 4, 6])))
    cv2.imwrite("a=b.jpg", tray(scatter(["arrow"] * 3)))


def run(command, line):
    return CliRunner().invoke(command, line.split(), catch_exceptions=False)


def test_a_profile_made_from_files_reads_the_taught_symbol():
    result = run(calibrate, "--empty empty.jpg --sample sample.jpg --face plan=a=b.jpg --out p.json")
    assert (result.exit_code, result.stdout) == (0, "Saved p.json, with the symbols plan.\n")
    cv2.imwrite("roll.jpg", tray([Drawn("arrow", 200, 200, "red", angle=133), Drawn(5, 400, 300)]))
    assert run(read, "roll.jpg --profile p.json").stdout == "roll.jpg: red plan, white 5\n"


def test_the_empty_tray_alone_is_enough():
    assert "Add --sample" in run(calibrate, "--empty empty.jpg --out p.json").stdout
    assert run(read, "sample.jpg --profile p.json").stdout.count("white") == 4


def test_advice_is_printed_once():
    cv2.imwrite("far.jpg", tray(scatter([1, 3, 4], edge=21)))
    result = run(calibrate, "--empty empty.jpg --sample far.jpg --sample far.jpg --out p.json")
    assert (result.exit_code, result.stdout.count("Lower the camera")) == (0, 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--empty gone.jpg --out p.json", "gone.jpg: The file cannot be opened"),
        ("--empty sample.jpg --out p.json", "sample.jpg: There are dice in the tray"),
        ("--empty empty.jpg --sample empty.jpg --out p.json", "empty.jpg: No die is in clear view"),
        ("--empty empty.jpg --face sample.jpg --out p.json", "is not NAME=PICTURE"),
        ("--empty empty.jpg --out empty.jpg", "is one of the pictures"),
        ("--empty empty.jpg --out empty.jpg/p.json", "cannot be written"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(line, cause):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = run(calibrate, line)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
