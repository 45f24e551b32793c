import pytest

from tests.vision.drawing import Drawn, profile, scatter, shown, tray
from vision import Reader, _crops, _judge
from vision._networks import network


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
