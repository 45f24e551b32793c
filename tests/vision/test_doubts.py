from dataclasses import replace

import numpy as np
import pytest

from tests.vision.drawing import Drawn, profile, tray
from vision import Reader, _reasons
from vision._doubts import first_doubt


@pytest.mark.parametrize(
    ("edges", "solid", "reason"), [(1.5, False, None), (1.5, True, _reasons.BLUR), (4, False, _reasons.BLUR)]
)
def test_a_dark_smear_is_a_shadow_only_if_a_die_is_near_enough_to_cast_it(edges, solid, reason):
    look = Reader(profile())._look(tray([Drawn(3, 120, 120)]), None)
    (die,) = look.sight.tops
    kinds = np.array([0.54, *[0.03] * 6, 0.28])
    smear = replace(die, x=die.x + edges * die.size, kinds=kinds, moving=0.8, found=0.25, solid=solid)
    assert first_doubt(replace(look.sight, tops=[die, smear], tilts=[0, 0]), look.dice) == reason
