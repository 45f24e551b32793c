from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.drawing import STROKES, Drawn, tray
from vision.ink import face_of, ink, other_inks
from vision.profile import PATCH
from vision.scene import anywhere
from vision.symbols import Symbols, confidence
from vision.thresholds import SURE


@pytest.fixture
def framed(monkeypatch):
    def picture_and_top(*strokes, reach=26):
        frame = [(-reach, -reach), (reach, -reach), (reach, reach), (-reach, reach), (-reach, -reach)]
        monkeypatch.setitem(STROKES, "framed", [frame, *strokes])
        picture = tray([Drawn("framed", 320, 240, edge=60)])
        (top,) = anywhere(picture).tops
        return picture, top

    return picture_and_top


@pytest.mark.parametrize("rival", [[(-12, -10), (12, -10)], [(-10, 8), (0, -10), (10, 8)], [(-10, -10), (10, 10)]])
def test_a_framed_symbol_that_was_learned_in_negative_is_not_named_after_another_frame(framed, rival):
    picture, top = framed([(-8, 0), (8, 0)])
    face = face_of(picture, top)
    negative = other_inks(face, ink(face))[0]
    symbols = Symbols({"dash": [negative.tobytes()], "rival": [ink(face_of(*framed(rival))).tobytes()]})
    assert symbols.name(picture, top, thorough=True)[0] == "dash"


@pytest.mark.parametrize("reach", [20, 21, 22])
def test_a_symbol_on_a_die_whose_edge_is_misjudged_does_not_pass_for_a_larger_one(framed, reach):
    picture, top = framed([(0, -10), (0, 10)], reach=reach)
    faces = {"small": face_of(picture, top), "large": face_of(*framed(reach=reach + 5))}
    symbols = Symbols({name: [ink(face).tobytes()] for name, face in faces.items()})
    name, trust = symbols.name(picture, replace(top, shape=0.8 * top.shape), thorough=True)
    assert name == "small" or trust < SURE
    assert symbols.name(picture, top, thorough=True) == ("small", pytest.approx(1, abs=0.01))


def filled(points):
    patch = cv2.fillPoly(np.zeros((8 * PATCH,) * 2, np.uint8), [np.int32(8 * (np.array(points) + PATCH / 2))], 255)
    return cv2.resize(patch, (PATCH, PATCH), interpolation=cv2.INTER_AREA)


def star(points, outer, inner, turn=0.0):
    angles = turn + np.arange(2 * points) * np.pi / points
    return filled(np.stack([np.cos(angles), np.sin(angles)], 1) * np.tile([outer, inner], points)[:, None])


@pytest.mark.parametrize("untaught", [(3, 10, 5), (5, 9.5, 4.5), (6, 9, 5)])
def test_a_plump_symbol_does_not_pass_for_another_of_the_same_bulk(untaught):
    symbols = Symbols({"square": [star(4, 8.5, 6).tobytes()], "spark": [star(4, 11, 1.5).tobytes()]})
    assert confidence(symbols.likeness(star(*untaught))) < SURE
    turned = symbols.likeness(star(4, 8.5, 6, turn=0.5))
    assert turned[0][0] == "square"
    assert confidence(turned) > SURE
