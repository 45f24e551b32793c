import pytest

from tests.vision.drawing import STROKES, Drawn, tray
from vision._ink import face_of, ink, other_inks
from vision._sight import anywhere
from vision._symbols import Symbols

FRAME = [(-26, -26), (26, -26), (26, 26), (-26, 26), (-26, -26)]


@pytest.mark.parametrize("rival", [[(-12, -10), (12, -10)], [(-10, 8), (0, -10), (10, 8)], [(-10, -10), (10, 10)]])
def test_a_framed_symbol_that_was_learned_in_negative_is_not_named_after_another_frame(monkeypatch, rival):
    def seen(stroke):
        monkeypatch.setitem(STROKES, "framed", [FRAME, stroke])
        picture = tray([Drawn("framed", 320, 240, edge=60)])
        (top,) = anywhere(picture).tops
        return picture, top

    picture, top = seen([(-8, 0), (8, 0)])
    face = face_of(picture, top)
    negative = other_inks(face, ink(face))[0]
    symbols = Symbols({"dash": [negative.tobytes()], "rival": [ink(face_of(*seen(rival))).tobytes()]})
    assert symbols.name(picture, top, thorough=True)[0] == "dash"
