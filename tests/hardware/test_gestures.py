import pytest

from hardware.gestures import Gestures, Timing

TIMING = Timing(hold_second=1, hold_both=3, stuck_after=15, bounce=0.02)


def presses(story, gestures=None):
    """Play edges such as "C+0 C-0.1": Confirm goes down at 0 s and up at 0.1 s."""
    gestures = gestures or Gestures(TIMING, stuck=set())
    heard = []
    for edge in story.split():
        now = float(edge[2:])
        heard.append(gestures.move({"C": "confirm", "S": "second"}[edge[0]], edge[1] == "+", now))
    heard.append(gestures.tick(now + 0.1))
    return [press for press in heard if press]


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        pytest.param("C+0", [], id="nothing happens before the release"),
        pytest.param("C+0 C-0.1 S+1 S-1.9", ["confirm", "second"], id="taps"),
        pytest.param("C+0 C-0.1 C+0.2 C-0.3", ["confirm", "confirm"], id="two quick taps are two"),
        pytest.param("C+0 C-2", ["confirm"], id="a slow confirm is a confirm"),
        pytest.param("S+0 S-1", ["hold-second"], id="a hold is not also a press"),
        pytest.param("C+0 C-0.002 C+0.004 C-0.2 C+0.205 C-0.21", ["confirm"], id="bounce at both ends"),
        pytest.param("S+0 S-0.7 S+0.705 S-1.2", ["hold-second"], id="a flicker does not break a hold"),
        pytest.param("C+0 S+0.1 C-0.3 S-0.4", [], id="both, briefly"),
        pytest.param("S+0 C+0.1 C-2 S-2.1", [], id="a shutdown given up is no undo"),
        pytest.param("C+0 S+0.5 C-3.6 S-4", ["hold-both"], id="both, held"),
        pytest.param("C+0 S+2.5 S-3.5 C-4", [], id="only the time together counts"),
        pytest.param("S+0 S-20 S+21 S-21.1", ["second"], id="a jam is no undo, and the button works afterwards"),
        pytest.param("C+0 S+0 C-60 S-60", [], id="a box lid on both is no shutdown"),
        pytest.param("C+0 S+20 S-20.1 S+21 S-25", ["second", "hold-second"], id="one stuck leaves the other working"),
        pytest.param("C+0 C-20 C+20.005 C-20.01", [], id="a jam may bounce as it comes free"),
    ],
)
def test_what_the_buttons_mean(story, expected):
    assert presses(story) == expected


def test_a_button_is_listed_as_stuck_only_while_it_is():
    gestures = Gestures(TIMING, stuck=set())
    gestures.move("second", True, 0)
    gestures.tick(14)
    assert gestures.stuck == ()
    gestures.tick(15)
    assert gestures.stuck == ("second",)
    assert presses("S-30", gestures) == []
    assert gestures.stuck == ()
