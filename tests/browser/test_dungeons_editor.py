import json
import random

import cv2
import numpy as np
from playwright.sync_api import expect

from companion.engine import plain
from companion.games.dungeons_dice_danger import GAME
from tests.support.dungeons import bots_play, slide
from tests.support.packs import edit
from tests.support.serving import until

PRINTED = GAME.practice_pack.dungeons[0]
ACROSS, DOWN = 800, 1600
PHOTO = (1200, 1600)
#: Where a camera that is tilted by 25° and turned a little sees the sheet's corners. The editor assumes a wider lens.
CORNERS = (
    cv2.projectPoints(
        np.float32([(-400, -800, 0), (400, -800, 0), (400, 800, 0), (-400, 800, 0)]),
        np.float32([-0.44, 0.12, 0.1]),
        np.float32([20, -120, 1750]),
        np.float32([(1400, 0, 600), (0, 1400, 800), (0, 0, 1)]),
        None,
    )[0]
    .reshape(4, 2)
    .tolist()
)
KINDS = {"activating": "Activate"}


def skewed_photo(server, phone, path):
    """The practice dungeon as the app prints it, lying askew on a table. Returns the print."""
    printer = phone(server, width=700, height=2000).sit(server.start(GAME.id, "Printer"), "Printer")
    printed = cv2.imdecode(np.frombuffer(printer.page.locator("#viewport .sheet").screenshot(), np.uint8), 1)
    printer.page.close()
    height, width = printed.shape[:2]
    square = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    tilt = cv2.getPerspectiveTransform(square, np.float32(CORNERS))
    cv2.imwrite(str(path), cv2.warpPerspective(printed, tilt, PHOTO, borderValue=(120, 160, 200)))
    return printed


class Tracer:
    """A phone in the editor. A drag counts as a tap; scrolling does not."""

    def __init__(self, phone):
        self.phone, self.page = phone, phone.page

    def key(self, name, times=1):
        target = self.page.locator("#inspector").get_by_role("button", name=name, exact=True)
        for _ in range(times):
            target.click(force=True)
            self.phone.taps += 1

    def spot(self, x, y):
        """Scroll to a point of the paper, given as parts of its width and height, and say where it is on screen."""
        return self.page.locator("#paper").evaluate(
            """(paper, [x, y]) => {
                const box = paper.parentElement;
                box.scrollLeft = x * paper.offsetWidth - box.clientWidth / 2;
                box.scrollTop = y * paper.offsetHeight - box.clientHeight / 2;
                const { left, top, width, height } = paper.getBoundingClientRect();
                return [left + x * width, top + y * height];
            }""",
            [x, y],
        )

    def touch(self, x, y):
        self.page.touchscreen.tap(*self.spot(x, y))
        self.phone.taps += 1

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()
        self.phone.taps += 1

    def centre(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def join(self, one, other):
        self.page.locator(f"[data-id={one}]").evaluate(
            "tile => tile.scrollIntoView({block: 'center', inline: 'center'})"
        )
        self.drag(self.centre(f"[data-id={one}]"), self.centre(f"[data-id={other}]"))

    def saved(self, server):
        self.phone.sees("Saved", within="#saved")
        return server.api(f"packs/{self.page.url.rpartition('/')[2]}")


def joins(dungeon, names=None):
    rooms = dungeon["spaces"] + dungeon.get("monsters", [])
    name = (names or {}).get
    return {
        frozenset((name(room["id"], room["id"]), name(other, other)))
        for room in rooms
        for other in room.get("joins", ())
    }


def test_a_sheet_is_traced_from_a_skewed_picture_and_played(serve, phone, tmp_path):
    server, rng = serve(), random.Random(2)
    printed = skewed_photo(server, phone, tmp_path / "photo.jpg")
    owner = phone(server).open("/packs").tap("New pack", within=f"#packs-{GAME.id}")
    page, tracer = owner.page, Tracer(owner)
    page.get_by_label("Photograph a sheet").set_input_files(tmp_path / "photo.jpg")
    frame = page.locator(".photo").bounding_box()
    for index, (x, y) in enumerate(CORNERS):
        corner = frame["x"] + x / PHOTO[0] * frame["width"], frame["y"] + y / PHOTO[1] * frame["height"]
        tracer.drag(tracer.centre(f".corner >> nth={index}"), corner)
    owner.fits().tap("Straighten")

    thumb = page.locator("#paper canvas").evaluate(
        """(photo) => {
            const small = new OffscreenCanvas(40, 80).getContext("2d");
            small.imageSmoothingQuality = "high";
            small.drawImage(photo, 0, 0, 40, 80);
            return [...small.getImageData(0, 0, 40, 80).data];
        }"""
    )
    flat, wanted = (
        np.reshape(thumb, (80, 40, 4))[..., 2::-1],
        cv2.resize(printed, (40, 80), interpolation=cv2.INTER_AREA),
    )
    assert np.corrcoef(flat.ravel(), wanted.ravel())[0, 1] > 0.95

    owner.taps += 2  # the photo, and the slider
    ids = {}
    for room in sorted((*PRINTED.spaces, *PRINTED.monsters), key=lambda room: (room.y, room.x)):
        tracer.touch((room.x + rng.uniform(-12, 12)) / ACROSS, (room.y + rng.uniform(-12, 12)) / DOWN)
        if not ids:
            owner.sees("Slide until the box covers the printed space", within="#inspector")
            page.get_by_label("Size of a space").fill("250")
        if room in PRINTED.spaces:
            tracer.key(str(room.number).capitalize())
            if room.kind != "plain":
                tracer.key(KINDS.get(room.kind, room.kind.capitalize()))
        else:
            tracer.key("Monster")
            tracer.key(str(room.live[0]))
            tracer.key("Damage boxes: more", room.boxes - 4)
            tracer.key("Boss", room.boss)
            tracer.key("First: gems: more", room.first.gems == 3)
            tracer.key("Width in spaces: more", (room.width - 200) // 50)
        ids[room.id] = page.locator(".tile.selected").get_attribute("data-id")
        assert len(set(ids.values())) == len(ids)
    owner.tap("Sheet").type("Life boxes, from the top (0 for a blank one)", " ".join(map(str, PRINTED.life)))
    owner.tap(page.get_by_label("A race for fists")).tap(page.get_by_label("A race to join"))
    wanted = joins(plain(PRINTED), ids)
    slips = joins(tracer.saved(server)["pack"]["dungeons"][0]) ^ wanted
    for one, other in sorted(map(sorted, slips)):
        tracer.join(one, other)
    owner.tap("Done")

    owned = tracer.saved(server)
    (traced,) = owned["pack"]["dungeons"]
    rooms = {room["id"]: room for room in traced["spaces"] + traced["monsters"]}
    assert (owned["warnings"], joins(traced), traced["life"]) == ([], wanted, list(PRINTED.life))
    for original in plain((*PRINTED.spaces, *PRINTED.monsters)):
        facts = ("kind", "number", "side", "boxes", "live", "first", "second", "boss")
        assert [rooms[ids[original["id"]]].get(fact) for fact in facts] == [original.get(fact) for fact in facts]
    print(f"{owner.taps} taps for {len(rooms)} rooms, of which {len(slips)} mended joins")
    assert owner.taps / len(rooms) <= 4

    assert owner.tap("Edit").page.locator("#paper canvas").count() == 1
    owner.tap("Done").tap("Play").type("Player 1", "Ana")
    owner.tap("Start").sees("Dungeon 1")
    game_id = page.locator("#page").get_attribute("data-game")
    owner.open(f"/games/{game_id}")
    if page.locator("#seats").count():
        owner.tap("Ana", within="#seats")
    owner.tap_in(1, 3, 3, 4, 6).tap(page.locator(f"#room-0-{ids['a1']}")).tap(page.locator(f"#room-0-{ids['b1']}"))
    owner.sees("Ana marks start space 7 with 3 + 4", within="#recent")
    page.close()
    bots_play(server, game_id, rng)
    assert server.game(game_id)["result"]["ending"] == "every monster defeated"


def test_the_editor_warns_joins_by_dragging_undoes_and_keeps_its_work(serve, phone, tmp_path):
    server = serve()
    owner = phone(server, dark=True).open("/packs").tap("New pack", within=f"#packs-{GAME.id}")
    page, tracer = owner.page, Tracer(owner)
    (tmp_path / "notes.jpg").write_text("not a picture")
    page.get_by_label("Photograph a sheet").set_input_files(tmp_path / "notes.jpg")
    owner.sees("cannot open that file as a picture", within="#toast").tap("Draw without a photo")
    for x, y, keys in ((0.1, 0.1, ["7", "Start"]), (0.5, 0.9, []), (0.4, 0.1, ["5", "Fist"]), (0.4, 0.4, ["Monster"])):
        tracer.touch(x, y)
        for key in keys:
            tracer.key(key)
        owner.fits()
    owner.sees("A fist needs an even number.", within="#toast").type("Name", "<b>Grub</b>").tap(page.locator("#check"))
    owner.sees("1 space cannot be reached from a start space: space ", within="#inspector")
    owner.sees("<b>Grub</b> cannot be hurt: no path leads to it.", within="#inspector")
    assert page.locator(".tile.doubted").count() == 2

    tracer.join("s1", "s2")
    tracer.join("s2", "m1")
    owner.sees("cannot be hurt: it has no live number", within="#inspector")
    tracer.join("s2", "s1")
    owner.tap("Undo").tap(page.locator("[data-id=m1]"))
    tracer.key("8")
    owner.tap("Done").sees("2 spaces, 1 monster").sees("its life boxes are not filled in")
    owner.open(page.url).tap("Edit")
    until(lambda: page.locator(".tile").count() == 3)
    (traced,) = tracer.saved(server)["pack"]["dungeons"]
    assert (joins(traced), traced["monsters"][0]["live"]) == ({frozenset(("s1", "s2")), frozenset(("s2", "m1"))}, [8])


def test_spaces_that_grow_to_meet_join_up_and_two_fingers_on_them_move_the_sheet(serve, phone):
    server = serve()
    owner = phone(server).open("/packs").tap("New pack", within=f"#packs-{GAME.id}").tap("Draw without a photo")
    page, tracer = owner.page, Tracer(owner)
    for x, y in ((0.1, 0.3), (0.3, 0.3), (0.1, 0.4)):
        tracer.touch(x, y)
        tracer.key("7")
    tracer.join("s1", "s3")  # they joined up when they were placed, so this parts them
    owner.tap("Sheet").tap("Sheet")
    page.get_by_label("Size of a space").fill("200")
    (traced,) = tracer.saved(server)["pack"]["dungeons"]
    assert frozenset(("s1", "s2")) in joins(traced) and frozenset(("s1", "s3")) not in joins(traced)

    owner.tap("Zoom in").tap("Zoom in")
    tracer.spot(0, 0)
    x, y = tracer.centre("[data-id=s2]")
    slide(owner, *([(x - 10, y - up), (x + 10, y - up)] for up in range(0, 61, 10)))
    until(lambda: abs(tracer.centre("[data-id=s2]")[1] - (y - 60)) < 5)
    assert tracer.saved(server)["pack"]["dungeons"] == [traced]


def tracing(serve, phone):
    """A server, a pack's id, and a phone that has traced and saved one space, a 7."""
    server = serve()
    owner = phone(server).open("/packs").tap("New pack", within=f"#packs-{GAME.id}").tap("Draw without a photo")
    tracer = Tracer(owner)
    tracer.touch(0.1, 0.1)
    tracer.key("7")
    return server, tracer.saved(server)["id"], tracer


def numbers(pack):
    return {dungeon["name"]: [space["number"] for space in dungeon["spaces"]] for dungeon in pack["dungeons"]}


def test_tracing_goes_on_after_the_pack_has_changed_elsewhere(serve, phone):
    server, pack_id, tracer = tracing(serve, phone)
    edit(server, pack_id, {"dungeons.0.name": "Attic", "dungeons.0.spaces.0.number": 8})
    for x, number in ((0.4, "5"), (0.7, "6")):
        tracer.touch(x, 0.1)
        tracer.key(number)
        tracer.saved(server)
    tracer.phone.tap("Undo")
    assert numbers(tracer.saved(server)["pack"]) == {"Attic": [8, 5]}
    tracer.phone.tap("Done").sees("Attic").tap("Edit").sees("8", within="[data-id=s1]")


def test_a_clash_in_the_sheet_editor_asks_once_about_the_last_value(serve, phone):
    server, pack_id, tracer = tracing(serve, phone)
    edit(server, pack_id, {"dungeons.0.spaces.0.number": 8})
    for number in ("5", "6"):
        tracer.key(number)
        tracer.saved(server)
    owner = tracer.phone.tap("Done").sees("6", within=".clash").fits().tap("6 saved later")
    owner.catch_up().tap("Edit").sees("6", within="[data-id=s1]")
    assert tracer.saved(server)["clashes"] == []


def test_tracing_that_never_reached_the_table_is_saved_when_the_editor_is_next_opened(serve, phone):
    server, pack_id, tracer = tracing(serve, phone)
    tracer.page.route("**/merge", lambda route: route.abort())
    tracer.touch(0.4, 0.1)
    tracer.key("5")
    edit(server, pack_id, {"dungeons.0.name": "Attic"})
    tracer.page.close()
    owner = tracer.phone
    owner.page = owner.context.new_page()
    owner.open(f"/packs/{pack_id}").sees("Attic 2 spaces")
    assert numbers(server.api(f"packs/{pack_id}")["pack"]) == {"Attic": [7, 5]}


def test_a_copy_of_the_practice_dungeons_becomes_an_owners_own_and_is_exported_as_it_shows(serve, phone):
    server = serve()
    owner = phone(server).open(f"/packs/{server.api(f'packs/practice-{GAME.id}/copy', {})['id']}")
    owner.tap(owner.page.get_by_label("Practice content")).fits()
    with owner.page.expect_download() as export:
        owner.page.get_by_label("Name of the pack").fill("Ours")
        owner.tap("Export")
    exported = json.loads(export.value.path().read_text())
    assert (exported["name"], exported["practice"]) == ("Ours", False)
    assert exported["dungeons"] == plain(GAME.practice_pack.dungeons)
    owner.tap("Earlier versions").tap("Bring back", within="#version-1").sees("Practice content", within="h1")


def test_play_leads_to_that_dungeon(serve, phone):
    server = serve()
    copy = server.api(f"packs/practice-{GAME.id}/copy", {})["id"]
    for pack_id in (copy, f"practice-{GAME.id}"):
        owner = phone(server).open(f"/packs/{pack_id}")
        owner.tap(owner.page.get_by_role("link", name="Play").nth(1)).type("Player 1", "Ana").tap("Start")
        owner.sees("The Sunken Lighthouse", within="#delve")
        assert server.game(owner.page.locator("#page").get_attribute("data-game"))["pack"]["id"] == pack_id


def test_a_moved_space_leaves_its_old_neighbours_and_joins_its_new_ones(serve, phone):
    server, _, tracer = tracing(serve, phone)
    for x in (0.225, 0.7):
        tracer.touch(x, 0.1)
        tracer.key("7")
    assert joins(tracer.saved(server)["pack"]["dungeons"][0]) == {frozenset(("s1", "s2"))}
    tracer.drag(tracer.centre("[data-id=s2]"), tracer.spot(0.575, 0.1))
    assert joins(tracer.saved(server)["pack"]["dungeons"][0]) == {frozenset(("s2", "s3"))}


def test_boss_on_and_off_gives_a_monster_its_own_rewards_back(serve, phone):
    server, _, tracer = tracing(serve, phone)
    tracer.key("Monster")
    tracer.key("First: gems: more")
    before = tracer.saved(server)["pack"]
    tracer.key("Boss")
    assert tracer.saved(server)["pack"]["dungeons"][0]["monsters"][0]["first"] == {"gems": 6, "damage": 2}
    tracer.key("Boss")
    assert tracer.saved(server)["pack"] == before


def test_back_goes_from_tracing_to_the_list_and_from_there_out_of_the_editor(serve, phone):
    server, pack_id, tracer = tracing(serve, phone)
    owner, page = tracer.phone, tracer.page
    owner.tap("Sheet").type("Name of the dungeon", "Attic")
    page.go_back()
    expect(page.locator("#tracing")).to_have_count(0)
    assert numbers(tracer.saved(server)["pack"]) == {"Attic": [7]}
    owner.tap("Edit").tap("Done")
    expect(page.locator("#tracing")).to_have_count(0)
    assert page.url.endswith(pack_id)
    page.go_back()
    assert page.url.endswith("/packs")
