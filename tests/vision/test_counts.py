"""The counts on the shared pictures may not fall. benchmarks/reader.py prints them; raise these when they rise."""

import pytest

from benchmarks import shared_pictures as shared
from tests.vision.drawing import needs_shared

pytestmark = needs_shared

# The fewest that are right and ok, and the most that are ok but wrong.
FLOORS = {
    shared.trays: {
        "trays, calibrated: pips": (125, 0),
        "trays, calibrated: symbols": (30, 0),
        "trays, calibrated: unreadable": (0, 0),
        "trays, no profile: pips": (125, 0),
        "trays, no profile: unreadable": (0, 0),
    },
    shared.photos: {"photographs, oblique": (24, 0), "photographs, overhead": (126, 0)},
    shared.wild: {
        "wild: pips": (63, 1),
        "wild: hard": (21, 1),
        "wild: none": (0, 0),
        "wild: numerals": (34, 0),
        "wild: numerals taught as symbols": (29, 0),
        "wild: rig": (36, 0),
    },
    shared.rig: {"grey mat, two samples": (396, 0), "grey mat, ten confirmed": (302, 0)},  # on OpenCV 4.6
}


@pytest.mark.parametrize("part", FLOORS, ids=lambda part: part.__name__)
def test_no_count_has_fallen(part):
    part(counts := shared.Counts())
    fallen = {
        group: (counts[group].right, counts[group].wrong)
        for group, (right, wrong) in FLOORS[part].items()
        if not counts[group].pictures or counts[group].right < right or counts[group].wrong > wrong
    }
    assert fallen == {}


@pytest.mark.parametrize(("number", "light"), [(0, 1 / 16), (1, 8), (2, 1), (3, 16), (4, 1 / 8), (0, 100)])
def test_a_clips_throws_are_offered_right_or_with_the_light_as_their_doubt(number, light):
    assert set(shared.in_light(shared.clips()[number], light ** (1 / 2.2))) <= {"right", "light"}
