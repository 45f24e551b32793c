"""What the table says."""

import io
import shutil
import wave
import zipfile

import pytest

from hardware import Speaker
from tests.support.bids import bid
from tests.support.calling import throw
from tests.support.playing import roll
from tests.support.serving import until
from tests.support.tools import needed


def say(home):
    return home.api("tray")["say"]


def text(home):
    return say(home)["text"]


def confirm(home):
    home.api("tray/confirm", {"reading": home.api("tray")["pending"]["id"]})


@pytest.fixture
def dive(home):
    home.table.tray.report_camera(None)
    return home.start("deep-sea", "Red", "Blue")


def test_it_calls_the_reading_what_followed_and_who_is_next(home, dive):
    assert text(home).endswith("Red. Air twenty-five. Roll.")
    home.table.tray.offer(throw(3, 2))
    assert text(home) == "Three and two."
    confirm(home)
    assert text(home) == "Swim five. Take it, or leave?"
    home.act(dive, {"type": "take"})
    assert text(home) == "Blue. Air twenty-five. Roll."
    home.act(dive, roll(1, 1))
    assert text(home) == "One and one. Swim two. Take it, or leave?"
    home.act(dive, {"type": "stay"})
    assert text(home) == "Red. Air twenty-four. Second turns back."
    home.undo(dive)
    assert text(home) == "Undone. Blue. Take it, or leave?"


def test_it_gives_a_doubt_a_correction_a_rejection_and_a_camera_that_is_out(home, dive):
    home.table.tray.offer(throw(3, 2, doubt="A die is cocked."))
    assert text(home) == "Unsure. A die is cocked. Three and two. Confirm, or reject?"
    reading = home.api("tray")["pending"]["id"]
    home.api("tray/correct", {"reading": reading, "dice": [None, 1]})
    assert text(home) == "Corrected. Three and one."
    home.api("tray/reject", {"reading": reading})
    assert text(home) == "Rejected. Red. Air twenty-five. Roll."
    home.table.tray.offer(throw(3))
    assert text(home) == "This roll takes 2 dice, and I see 1. Throw again."
    home.act(dive, roll(1, 1))
    home.table.tray.report_camera("It is unplugged.")
    assert text(home) == "The camera is out. Tap the dice in."


def test_a_roll_that_needs_no_confirm_is_called_too(home, dive):
    home.api("tray/settings", {"auto_accept": True})
    home.table.tray.offer(throw(3, 2))
    assert text(home) == "Three and two. Swim five. Take it, or leave?"


def test_only_something_new_or_say_it_again_has_a_new_id(home, dive):
    home.act(dive, roll(1, 1))
    said = say(home)
    home.phone(dive, 0)
    assert say(home) == said
    home.restart()
    assert say(home)["id"] == said["id"]
    home.table.tray.report_camera(None)
    home.act(dive, {"type": "take"})
    said = say(home)
    for again in (lambda: home.api("tray/say-again", {}), lambda: home.table.controls.press("confirm")):
        again()
        assert say(home)["id"] != said["id"] and text(home) == said["text"]
        said = say(home)


def test_the_full_voice_has_whole_sentences_and_names_the_buttons(home, dive):
    home.api("tray/voice", {"full": True})
    home.act(dive, roll(1, 1))
    assert text(home).startswith("Red rolls 1 + 1") and text(home).endswith(
        "Confirm: Take it. Second button: Leave it."
    )


@pytest.mark.parametrize("full", [False, True])
def test_it_says_no_secret(home, full):
    game_id = home.start("bids", "Ana", "Bo", "Cy")
    home.api("tray/voice", {"full": full})
    heard = []
    for deed in (
        lambda: home.act(game_id, bid(3, 2)),
        lambda: home.act(game_id, roll(3, 3) | {"seat": 1}),
        lambda: home.undo(game_id),
    ):
        deed()
        heard.append(text(home))
    assert not any(secret in " ".join(heard).lower() for secret in ("3", "three"))


def test_a_name_is_never_markup_and_no_game_means_silence(home):
    assert say(home) is None
    home.start("deep-sea", "<speak>[[h@l'oU]]", "Bo")
    assert not set("<>[]") & set(text(home))


def test_one_screen_speaks_and_no_backup_holds_its_token(home, dive):
    one, other = home.phone(), home.phone()
    for speaker, silent in ((one, other), (other, one)):
        speaker.api("tray/voice", {"source": "screen"})
        assert ["data-say=" in each.http.get(f"/games/{dive}").text for each in (speaker, silent)] == [True, False]
    with home.http.get("/api/v1/box/backup") as backup:
        database = zipfile.ZipFile(io.BytesIO(backup.data)).read("table.sqlite3")
    assert other.http.get_cookie("table_phone").value.encode() not in database


def test_the_speaker_speaks_through_espeak_and_takes_no_name_for_an_option(serve, tmp_path, monkeypatch):
    needed(shutil.which("espeak-ng"), "espeak-ng")
    monkeypatch.chdir(tmp_path)
    sound = tmp_path / "said.wav"
    server = serve(speaker=Speaker(["-w", str(sound)]))
    server.start("deep-sea", "-w stolen.wav", "Bo")
    assert not sound.exists()
    server.api("tray/voice", {"source": "speaker"})

    def seconds():
        with wave.open(str(sound)) as file:
            return file.getnframes() / file.getframerate()

    until(lambda: sound.exists() and sound.stat().st_size > 44 and 2 < seconds() < 20)  # its length is written last
    assert not (tmp_path / "stolen.wav").exists()
