import pytest

from tests.vision.drawing import Drawn, profile, scatter, shown, tray
from vision import Reader, _crops, _judge
from vision._networks import KIND, network


@pytest.fixture
def expert_crops(monkeypatch):
    """How many crops the expert is shown, call by call."""
    counts = []

    def counted(crops, hints):
        counts.append(len(crops))
        return network("expert")(crops, hints)

    profile()
    monkeypatch.setattr(_crops, "network", lambda name: counted if name == "expert" else network(name))
    return counts


def test_the_expert_takes_one_view_of_a_die_on_which_both_judges_agree(monkeypatch, expert_crops):
    monkeypatch.setattr(_judge, "_CERTAIN", 1)
    reading = Reader(profile()).read(tray(scatter([3, 4, 6])))
    assert (reading.status, shown(reading), expert_crops) == ("ok", [3, 4, 6], [3])


def test_the_expert_takes_another_view_of_a_die_that_is_half_covered(expert_crops):
    picture = tray([Drawn(5, 320, 240, angle=0)])
    picture[200:280, 322:400] = (120, 118, 115)
    assert Reader(profile()).read(picture).status == "unsure"
    assert expert_crops[:2] == [1, 1]


@pytest.mark.parametrize("calibrated", [True, False])
def test_a_face_that_looks_otherwise_close_up_is_not_taken_for_what_it_first_seemed(monkeypatch, calibrated):
    def misled(name, picture, spots, views, known):
        answers = glances(name, picture, spots, views, known)
        for glance in (glance for seen in answers for glance in seen if views is not _judge._CLOSE_UP):
            glance.answer[KIND] = (0, 0, 0, 0, 0.9, 0.1, 0, 0)
        return answers

    reader, glances = Reader(profile() if calibrated else None), _crops.glances
    monkeypatch.setattr(_crops, "glances", misled)
    monkeypatch.setattr(_judge, "glances", misled)
    reading = reader.read(tray([Drawn(5, 320, 240)]))
    assert (reading.status, shown(reading)) == ("unsure" if calibrated else "ok", [5])
