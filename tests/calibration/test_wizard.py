import json

import pytest

from calibration import CalibrationError, ProfileError, Wizard, load_profile
from tests.vision.drawing import scatter, shown, slid, tray
from vision import Reader, open_picture


class Table:
    """A wizard, with a stand-in for its camera and its clock."""

    def __init__(self, path):
        self.path, self.picture, self.settings, self.seconds, self.changes = path, tray(), None, 0.0, []
        self.wizard = Wizard(self, path, self.changes.append, lambda: self.seconds)

    def latest(self):
        return self.picture

    def lock(self, settings=None):
        self.settings = dict(settings or {"exposure": 100 + self.seconds})
        return self.settings

    def unlock(self):
        self.settings = None

    def show(self, picture):
        self.picture = picture
        self.seconds += 1
        return self.wizard

    def up_to_symbols(self):
        self.show(tray()).begin()
        self.wizard.frame((0.02, 0.02, 0.98, 0.98))
        self.wizard.framed()
        self.wizard.empty()
        self.show(tray(scatter([1, 3, 4, 6]))).sample()
        return self.wizard


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path / "profile.json")


def test_the_steps_end_in_a_saved_profile_with_the_locked_exposure(table):
    wizard = table.up_to_symbols()
    table.show(tray(scatter(["arrow"] * 2))).teach("plan")
    wizard.test()
    view = json.loads(json.dumps(table.show(tray(scatter(["arrow", 5], seed=2))).view()))
    assert (view["step"], view["symbols"], view["reading"]["status"], view["advice"]) == ("test", ["plan"], "ok", [])
    assert wizard.busy
    assert not table.path.exists()
    wizard.save()
    saved = load_profile(table.path)
    assert table.changes == [saved]
    assert saved.camera == table.settings == {"exposure": 101}
    assert shown(Reader(saved).read(table.picture)) == [5, "plan"]
    assert not wizard.busy


def test_the_live_picture_and_advice_follow_the_camera(table):
    assert open_picture(table.wizard.picture()).shape == (480, 640, 3)
    assert table.show(tray(scatter([2, 4], edge=21))).view()["advice"][0].startswith("Distance")
    assert table.show(tray(scatter([2, 4]))).view()["advice"] == []


def test_a_refused_step_can_be_taken_again(table):
    table.show(tray(scatter([2]))).begin()
    table.wizard.framed()
    with pytest.raises(CalibrationError, match="should be empty"):
        table.wizard.empty()
    table.show(tray()).empty()
    assert table.wizard.view()["step"] == "dice"


@pytest.mark.parametrize("step", ["framed", "back", "empty", "sample", "test", "save"])
def test_a_step_out_of_turn_is_refused(table, step):
    with pytest.raises(CalibrationError, match="another step"):
        getattr(table.wizard, step)()


def test_without_a_picture_it_says_so(table):
    assert table.show(None).view()["reading"] is None
    with pytest.raises(CalibrationError, match="no picture"):
        table.wizard.begin()


@pytest.mark.parametrize("way", ["cancelled", "left", "abandoned"])
def test_an_unfinished_calibration_leaves_the_old_profile_and_exposure(table, way):
    table.up_to_symbols().save()
    saved = load_profile(table.path)
    wizard = table.up_to_symbols()
    assert table.settings != saved.camera
    if way == "cancelled":
        wizard.cancel()
    elif way == "left":
        wizard.leave()
        table.show(tray()).view()  # a look that was on its way when the page closed
        table.seconds += 5
    else:
        table.seconds += 301
    assert not wizard.busy
    assert (table.settings, load_profile(table.path), table.changes) == (saved.camera, saved, [saved])


def test_a_page_that_stays_keeps_the_calibration_that_another_has_left(table):
    wizard = table.up_to_symbols()
    wizard.leave()
    assert wizard.view()["leaving"]
    wizard.stay()
    table.seconds += 60
    assert wizard.busy


def test_calibrating_again_keeps_the_symbols_that_are_not_removed(table):
    wizard = table.up_to_symbols()
    for name in ("arrow", "cross"):
        table.show(tray(scatter([name] * 2))).teach(name)
    wizard.save()
    restarted = Table(table.path)
    restarted.up_to_symbols().unteach("cross")
    restarted.wizard.save()
    assert list(load_profile(table.path).symbols) == ["arrow"]


def test_the_page_is_told_when_the_camera_has_moved(table):
    table.up_to_symbols().save()
    assert "moved since calibration" in table.show(slid(tray(), 90, 70)).view()["reading"]["reason"]


def test_a_save_that_fails_can_be_tried_again(table):
    wizard = table.up_to_symbols()
    table.path.mkdir()
    with pytest.raises(ProfileError, match="cannot be written"):
        wizard.save()
    table.path.rmdir()
    wizard.save()
    assert table.changes == [load_profile(table.path)]


def test_forgetting_removes_the_profile_and_frees_the_exposure(table):
    table.up_to_symbols().save()
    table.wizard.forget()
    assert (table.path.exists(), table.settings, table.changes[-1]) == (False, None, None)


def test_a_forgotten_profile_comes_back_with_its_exposure_even_after_a_restart(table):
    table.up_to_symbols().save()
    saved = load_profile(table.path)
    table.wizard.forget()
    table.wizard.forget()
    restarted = Table(table.path)
    restarted.wizard.bring_back()
    assert (load_profile(table.path), restarted.changes, restarted.settings) == (saved, [saved], saved.camera)
    assert restarted.wizard.view()["previous"] is None


def test_a_replaced_profile_and_the_new_one_change_places(table):
    with pytest.raises(CalibrationError, match="no previous"):
        table.wizard.bring_back()
    table.up_to_symbols().save()
    table.up_to_symbols().save()
    first, second = table.changes
    assert first != second
    for wanted in (first, second):
        table.wizard.bring_back()
        assert (load_profile(table.path), table.settings) == (wanted, wanted.camera)


def test_a_damaged_profile_does_not_push_out_a_sound_previous_one(table):
    table.up_to_symbols().save()
    table.wizard.forget()
    table.path.write_text("{")
    table.up_to_symbols().save()
    table.wizard.bring_back()
    assert load_profile(table.path) == table.changes[0]
