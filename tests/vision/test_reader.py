from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib.resources import files

import cv2
import msgspec
import numpy as np
import pytest

from calibration import Calibration
from tests.vision.drawing import BODIES, PIPS, STROKES, Drawn, lit, profile, scatter, shown, slid, tray, with_hand
from vision import Expected, Reader, open_picture, snapshot
from vision.finder import candidates


@pytest.fixture(params=["no profile", "calibrated"])
def reader(request):
    return Reader(profile() if request.param == "calibrated" else None)


@pytest.mark.parametrize("seed", range(12))
def test_any_throw_of_up_to_16_dice_is_read_with_its_places_and_colours(reader, seed):
    rng = np.random.default_rng(seed)
    count = [1, 2, 5, 9, 12, 16][seed % 6]
    dice = scatter(rng.integers(1, 7, count).tolist(), seed, rng.choice(list(BODIES), count).tolist())
    reading = reader.read(tray(dice))
    assert (reading.status, reading.reason, len(reading.dice)) == ("ok", None, count)
    for die in dice:
        (seen,) = [seen for seen in reading.dice if np.hypot(seen.x - die.x, seen.y - die.y) < 5]
        assert (seen.value, seen.face, seen.colour) == (die.shows, None, die.colour)
        assert seen.size == pytest.approx(die.edge, rel=0.15)
    assert [die.x for die in reading.dice] == sorted(die.x for die in reading.dice)


@pytest.mark.parametrize("seed", range(6))
def test_numerals_are_read_as_values_with_nothing_taught_and_beside_pips(reader, seed):
    rng = np.random.default_rng(seed)
    dice = scatter([1, 2, 3, 4, 5, 6], seed, rng.choice(list(BODIES), 6).tolist())
    reading = reader.read(tray([replace(die, numeral=seed < 3 or (n + seed) % 3 == 0) for n, die in enumerate(dice)]))
    assert (reading.status, shown(reading)) == ("ok", [1, 2, 3, 4, 5, 6])


def test_a_roll_of_symbols_names_those_that_are_untaught_and_is_unsure_until_they_are_taught():
    picture, reader = tray(scatter(["cross", "arrow"])), Reader(profile())
    assert reader.read(picture, Expected(2, frozenset(STROKES))).status == "ok"
    reading = reader.read(picture, Expected(2, frozenset({*STROKES, "sun", "moon"})))
    assert (reading.status, shown(reading)) == ("unsure", ["arrow", "cross"])
    assert reading.reason.startswith("Not yet taught: moon, sun.")


@pytest.mark.parametrize("edge", [18, 200])
def test_dice_far_from_the_calibrated_size_are_still_seen(edge):
    assert shown(Reader(profile()).read(tray([Drawn(5, 320, 240, edge=edge)]))) == [5]


def test_dice_pushed_together_are_told_apart(reader):
    block = [Drawn(1 + n, 250 + 47 * (n % 3), 200 + 47 * (n // 3), angle=0) for n in range(6)]
    reading = reader.read(tray(block))
    assert (reading.status, shown(reading)) == ("ok", [1, 2, 3, 4, 5, 6])


@pytest.mark.parametrize("edge", [18, 30, 70, 130, 260])
def test_without_a_profile_a_die_may_be_near_or_far(edge):
    reading = Reader().read(tray([Drawn(5, 320, 240, edge=edge)]))
    assert (reading.status, shown(reading)) == ("ok", [5])


def test_counters_among_the_dice_are_not_dice(reader):
    picture = tray([Drawn(4, 150, 150), Drawn(2, 450, 330, "red")])
    for x, y, colour in ((300, 120, (40, 40, 200)), (200, 330, (60, 190, 220)), (480, 150, (220, 220, 220))):
        cv2.circle(picture, (x, y), 22, colour, -1, cv2.LINE_AA)
    reading = reader.read(picture)
    assert (reading.status, shown(reading)) == ("ok", [2, 4])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda picture: lit(picture, 0.04), "too dark"),
        (with_hand, "hand"),
        (lambda picture: cv2.blur(picture, (31, 3)), "blurred"),
        (lambda _: tray(), "No dice"),
        (lambda _: tray([Drawn(6, 200, 200), Drawn(4, 632, 300, angle=0)]), "half hidden"),
    ],
)
def test_a_picture_that_cannot_be_read_is_unsure_and_says_why(reader, spoil, cause):
    reading = reader.read(spoil(tray(scatter([3, 5, 6]))))
    assert reading.status == "unsure"
    assert cause in reading.reason


@pytest.mark.parametrize("colour", BODIES)
@pytest.mark.parametrize("travel", [(25, 3), (3, 40), (60, 3), (30, 30), (70, 25)])
def test_one_die_that_still_rolls_is_not_left_out_of_the_roll(colour, travel):
    picture = tray([Drawn(3, 120, 120), Drawn(6, 500, 360), Drawn(4, 320, 240, colour)])
    picture[150:330, 230:410] = cv2.blur(picture, travel)[150:330, 230:410]
    assert "blurred" in Reader(profile()).read(picture).reason


def test_a_die_that_turns_as_it_slides_is_not_taken_for_a_coin():
    others = [Drawn(3, 120, 120), Drawn(6, 500, 360)]
    moments = [tray([*others, Drawn(2, 320 + 10 * t, 240, "black", 70 * t)]) for t in np.linspace(0, 1, 12)]
    assert "blurred" in Reader(profile()).read(np.mean(moments, axis=0).astype(np.uint8)).reason


@pytest.mark.parametrize(("radius", "gain"), [(20, 0.3), (45, 1.5), (150, 0.7)])
def test_a_patch_of_lamplight_is_not_a_rolling_die(radius, gain):
    rows, columns = np.indices((480, 640))
    light = 1 + gain * np.exp(-((columns - 320) ** 2 + (rows - 240) ** 2) / (2 * radius**2))
    picture = cv2.convertScaleAbs(tray([Drawn(3, 120, 120), Drawn(6, 500, 360)]) * light[..., None])
    reading = Reader(profile()).read(picture)
    assert (reading.status, shown(reading)) == ("ok", [3, 6])


@pytest.mark.parametrize(("degrees", "cocked"), [(0, False), (8, False), (18, True), (25, True)])
def test_a_calibrated_tray_tells_a_slightly_cocked_die(degrees, cocked):
    picture = tray([Drawn(3, 120, 120), Drawn(6, 500, 360), Drawn(5, 320, 240, angle=0)])
    face = picture[217:263, 297:343].copy()
    top, side = round(46 * np.cos(np.radians(degrees))), max(1, round(46 * np.sin(np.radians(degrees))))
    faces = [cv2.resize(face, (top, 46)), cv2.resize(lit(face, 0.7), (side, 46), interpolation=cv2.INTER_AREA)]
    picture[217:263, 297 : 297 + top + side] = np.hstack(faces)
    assert ("cocked" in (Reader(profile()).read(picture).reason or "")) == cocked


@pytest.mark.parametrize("value", range(1, 7))
def test_a_die_that_hardly_differs_from_the_empty_tray_is_still_searched_for(value):
    def on_paper(dice):
        picture = tray(dice)
        floor = cv2.absdiff(picture, tray()).max(axis=2) == 0
        floor |= picture[..., 1] > 1.5 * picture[..., 2]  # no shadow either
        picture[40:-40, 40:-40][floor[40:-40, 40:-40]] = (222, 226, 228)
        return picture

    calibration = Calibration(on_paper([]))
    calibration.sample(on_paper(scatter([2, 5, 6], colours=["red", "black", "blue"])))
    reading = Reader(calibration.profile()).read(on_paper([Drawn(value, 500, 120), Drawn(6, 130, 370, "red")]))
    assert (reading.status, shown(reading)) == ("ok", sorted([value, 6]))


@pytest.mark.parametrize(
    ("body", "ink", "value"),
    [((30, 30, 150), (55, 30, 125), 2), ((170, 50, 20), (170, 75, 20), 4), ((90, 140, 180), (60, 140, 180), 1)],
)
def test_a_die_with_very_faint_pips_is_not_left_out_in_silence(monkeypatch, body, ink, value):
    monkeypatch.setitem(BODIES, "own", body)
    monkeypatch.setitem(PIPS, 0, np.zeros((0, 2)))
    picture = tray([Drawn(3, 120, 120), Drawn(6, 500, 360), Drawn(0, 320, 240, "own", angle=0)])
    for across, down in PIPS[value]:
        cv2.circle(picture, (320 + 11 * across, 240 + 11 * down), 4, ink, -1, cv2.LINE_AA)
    reading = Reader(profile()).read(picture)
    assert reading.status == "unsure" or shown(reading) == sorted([3, 6, value])


@pytest.mark.parametrize(("symbol", "ink"), [("cross", 0.07), ("arrow", 0.12)])
def test_a_worn_die_beside_another_is_not_passed_over_as_a_token(monkeypatch, symbol, ink):
    monkeypatch.setitem(STROKES, "blank", [])
    marked, blank = (
        tray([Drawn(3, 200, 200), Drawn(5, 450, 330), Drawn(face, 252, 222, "black")]) for face in (symbol, "blank")
    )
    reading = Reader(profile()).read(cv2.addWeighted(marked, ink, blank, 1 - ink, 0))
    assert reading.status == "unsure" or len(reading.dice) == 3


@pytest.mark.parametrize("seed", range(10))
def test_a_die_is_placed_rightly_wherever_the_empty_parts_of_the_tray_are_cut_away(seed):
    die = Drawn(4, *np.random.default_rng(seed).uniform((70, 70), (570, 410)))
    (seen,) = Reader(profile()).read(tray([die])).dice
    assert (seen.x, seen.y, seen.value) == (pytest.approx(die.x, abs=3), pytest.approx(die.y, abs=3), 4)


def test_a_glove_of_any_colour_is_a_hand_in_a_calibrated_tray():
    picture = tray([Drawn(3, 120, 120)])
    cv2.rectangle(picture, (300, 200), (480, 480), (210, 90, 40), -1)
    assert "hand" in Reader(profile()).read(picture).reason


def test_finger_tips_are_a_hand_in_a_calibrated_tray():
    assert "hand" in Reader(profile()).read(with_hand(tray([Drawn(3, 120, 120)]), y=580)).reason


def test_a_die_that_the_finder_passes_over_is_found_by_what_it_changes_in_the_tray(monkeypatch):
    def blind_on_the_left(*arguments):
        spots, hands = candidates(*arguments)
        return [spot for spot in spots if spot.x > 320], hands

    reader = Reader(profile())
    monkeypatch.setattr("vision.search.candidates", blind_on_the_left)
    reading = reader.read(tray([Drawn(5, 300, 240, angle=0), Drawn(2, 347, 240, angle=0), Drawn(3, 120, 120, "red")]))
    assert (reading.status, shown(reading)) == ("ok", [2, 3, 5])


@pytest.mark.parametrize(("dx", "dy"), [(0, -28), (0, 24), (-12, 20), (24, 0)])
def test_a_die_of_the_floors_colour_is_not_left_out_when_the_finder_marks_a_place_beside_it(monkeypatch, dx, dy):
    def astray_on_the_right(*arguments):
        spots, hands = candidates(*arguments)
        return [spot._replace(x=spot.x + dx, y=spot.y + dy) if spot.x > 300 else spot for spot in spots], hands

    reader = Reader(profile())
    monkeypatch.setitem(BODIES, "own", (15, 32, 8))
    monkeypatch.setattr("vision.search.candidates", astray_on_the_right)
    flush = [Drawn(4, 274, 240, "own", angle=0), Drawn(2, 320, 240, "own", angle=0)]
    reading = reader.read(tray([*flush, Drawn(3, 120, 120, "red")]))
    assert reading.status == "unsure" or shown(reading) == [2, 3, 4]


@pytest.mark.parametrize("edge", [27, 34, 70, 110])
@pytest.mark.parametrize("seed", range(3))
def test_a_calibrated_tray_reads_dice_of_another_size_than_it_was_shown(edge, seed):
    rng = np.random.default_rng(seed)
    values = rng.integers(1, 7, 6).tolist()
    places = [(320 + (n % 3 - 1) * 1.05 * edge, 240 + (n // 3 - 0.5) * 1.05 * edge) for n in range(6)]
    dice = [Drawn(value, *at, angle=0, edge=edge) for value, at in zip(values, places, strict=True)]
    reading = Reader(profile()).read(tray(dice))
    assert (reading.status, shown(reading)) == ("ok", sorted(values))


def test_a_shadow_is_not_a_hand(reader):
    picture = tray(scatter([3, 5, 6]))
    picture[:, :300] = lit(picture[:, :300], 0.5)
    reading = reader.read(picture)
    assert (reading.status, shown(reading)) == ("ok", [3, 5, 6])


@pytest.mark.parametrize(
    ("expected", "reason"),
    [
        (Expected(2, frozenset({1, 2, 3, 4})), None),
        (Expected(count=3), "2 dice are in view, but this roll needs 3."),
        (Expected(faces=frozenset({1, 2, 3})), "A die shows 4, which this roll cannot have."),
    ],
)
def test_what_the_game_expects_can_make_a_reading_unsure_but_never_changes_it(reader, expected, reason):
    reading = reader.read(tray(scatter([2, 4])), expected)
    assert shown(reading) == [2, 4]
    assert reading.status == ("unsure" if reason else "ok")
    assert (reading.reason or "").startswith(reason or "")


@pytest.mark.parametrize("seed", range(8))
def test_taught_symbols_are_read_at_any_rotation_and_in_any_colour(seed):
    colours = np.random.default_rng(seed).choice(list(BODIES), len(STROKES)).tolist()
    reading = Reader(profile()).read(tray(scatter(list(STROKES), seed, colours)))
    assert (reading.status, shown(reading)) == ("ok", sorted(STROKES))
    assert all(die.value is None for die in reading.dice)


@pytest.mark.parametrize("name", STROKES)
@pytest.mark.parametrize("colour", ["white", "blue"])
def test_a_symbol_is_read_with_the_edge_of_a_shadow_across_it(name, colour):
    picture = tray([Drawn("cross", 120, 120), Drawn("arrow", 500, 360), Drawn(name, 320, 240, colour)])
    picture[205:275, 285:317] = lit(picture[205:275, 285:317], 0.45)
    reading = Reader(profile()).read(picture)
    assert (reading.status, shown(reading)) == ("ok", sorted(["cross", "arrow", name]))


def test_a_symbol_that_was_not_taught_is_never_passed_off_as_another():
    calibration = Calibration(tray())
    calibration.teach("cross", tray(scatter(["cross"] * 3)))
    for reader in (Reader(), Reader(calibration.profile())):
        for name in ("arrow", "zigzag", "cross-2"):
            assert reader.read(tray(scatter([name], seed=4))).status == "unsure"


def test_a_tile_that_bears_a_taught_symbol_is_not_counted_in_silence():
    dice = [Drawn("arrow", 120, 120), Drawn("cross", 500, 360), Drawn("zigzag", 500, 120)]
    reading = Reader(profile()).read(tray([*dice, Drawn("triangle", 300, 260, edge=68)]))
    assert reading.status == "unsure" or len(reading.dice) == 3


def test_a_nudged_tray_is_followed_and_a_moved_camera_is_noticed():
    reader, picture = Reader(profile()), tray([Drawn(2, 200, 200), Drawn(6, 350, 260)])
    assert reader.read(slid(picture, 14, -9)).status == "ok"
    for elsewhere in (slid(picture, 90, 70), cv2.resize(picture[60:-60, 80:-80], (640, 480))):
        reading = reader.read(elsewhere)
        assert (reading.status, shown(reading)) == ("unsure", [2, 6])
        assert "moved since calibration" in reading.reason


def test_a_photograph_from_another_camera_is_read_with_the_profiles_symbols():
    photograph = cv2.resize(
        tray([Drawn("arrow", 300, 200), Drawn("cross", 380, 280)])[100:400, 200:460], None, fx=3, fy=3
    )
    reading = Reader(profile()).read(photograph)
    assert (reading.status, shown(reading)) == ("ok", ["arrow", "cross"])


def test_a_die_that_rolls_outside_the_frame_does_not_spoil_the_roll():
    picture = tray([Drawn(3, 120, 120), Drawn(4, 480, 240, "red")])
    picture[150:330, 390:570] = cv2.blur(picture, (30, 30))[150:330, 390:570]
    reading = Reader(msgspec.structs.replace(profile(), region=(0, 0, 0.5, 1))).read(picture)
    assert (reading.status, shown(reading)) == ("ok", [3])


def test_dice_outside_the_frame_are_not_in_the_roll():
    calibration = Calibration(tray(), region=(0, 0, 0.6, 1))
    calibration.sample(tray([Drawn(1, 100, 100), Drawn(4, 250, 300)]))
    reading = Reader(calibration.profile()).read(tray([Drawn(5, 200, 240), Drawn(3, 520, 240)]))
    assert (reading.status, shown(reading)) == ("ok", [5])


@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 4000, 3), (4000, 2, 3), (40, 30), (300, 400, 4), (480, 640, 3)])
def test_noise_of_any_shape_is_unsure(reader, shape):
    assert reader.read(np.random.default_rng(1).integers(0, 256, shape, np.uint8)).status == "unsure"


@pytest.mark.parametrize("picture", [np.zeros((0, 0, 3), np.uint8), np.zeros((9, 9, 3)), np.zeros((9, 9, 2), np.uint8)])
def test_an_array_that_is_no_picture_is_refused(picture):
    with pytest.raises(ValueError, match="must be 8-bit"):
        Reader().read(picture)


def test_threads_that_share_a_reader_each_get_their_own_answer(reader):
    throws = [[1 + n % 6] * (1 + n % 4) for n in range(16)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda faces: shown(reader.read(tray(scatter(faces)))), throws)) == throws


def test_a_snapshot_is_a_small_jpeg_with_marks_at_the_dice():
    picture = cv2.resize(tray([Drawn(4, 160, 240)]), None, fx=3, fy=3)
    before = picture.copy()
    data = snapshot(picture, Reader().read(picture))
    marks = cv2.absdiff(open_picture(data), cv2.resize(picture, (640, 480))).max(axis=2) > 60
    assert data[:2] == b"\xff\xd8"
    assert len(data) < 60_000
    assert marks[180:300, 100:220].sum() > 300
    assert marks[:, 260:].sum() == 0
    assert np.array_equal(picture, before)


def test_the_networks_together_are_under_2_mb():
    assert 0 < sum(len(file.read_bytes()) for file in files("vision").iterdir() if ".onnx" in file.name) < 2_000_000
