from dataclasses import replace

import numpy as np
import pytest

from tests.vision.drawing import Drawn, profile, tray
from vision import Reader, reasons
from vision.doubts import first_doubt
from vision.search import _alike


@pytest.mark.parametrize(
    ("edges", "solid", "reason"), [(1.5, False, None), (1.5, True, reasons.BLUR), (4, False, reasons.BLUR)]
)
def test_a_dark_smear_is_a_shadow_only_if_a_die_is_near_enough_to_cast_it(edges, solid, reason):
    raw = Reader(profile()).read_raw(tray([Drawn(3, 120, 120)]), None)
    (die,) = raw.scene.tops
    kinds = np.array([0.54, *[0.03] * 6, 0.28])
    smear = replace(die, x=die.x + edges * die.size, kinds=kinds, moving=0.8, found=0.25, solid=solid)
    assert first_doubt(replace(raw.scene, tops=[die, smear], tilts=[0, 0]), raw.dice) == reason


@pytest.mark.parametrize(
    ("moving", "doubted"), [(0.0, True), (0.45, True), (0.55, True), (0.65, True), (0.95, False), (1.0, False)]
)
def test_in_a_photograph_a_likely_die_is_left_out_only_if_it_is_plainly_a_blur(moving, doubted):
    raw = Reader().read_raw(tray([Drawn(3, 120, 120)]), None)
    (die,) = raw.scene.tops
    kinds = np.array([0.46, 0.54, *[0] * 6])
    other = replace(die, x=die.x + 3 * die.size, kinds=kinds, moving=moving, found=0.55)
    tops = _alike([die, other], die.size, in_tray=False)
    scene = replace(raw.scene, tops=tops, tilts=[0] * len(tops))
    assert (first_doubt(scene, raw.dice) is not None) == doubted
