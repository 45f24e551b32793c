"""Takes the manual's pictures: `python -m docs.take_pictures`."""

import io
import re
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from companion.app.demo import DrawnTray
from tests.games.reckoners.boxes import started, use
from tests.support.phones import Phone, launch
from tests.support.playing import roll
from tests.support.serving import Served, until
from tests.support.tour import under_way

PICTURES = Path(__file__).parent / "pictures"
NAMES = ["Red", "Blue", "Green"]
#: For each game, how many random steps give a picture worth looking at.
STEPS = {"reckoners": 26, "dungeons-dice-danger": 60, "etchinstone": 2, "talisman-dungeon": 40}
GAP = 24


def answers(needs: dict[str, object]) -> list[dict[str, object]]:
    return [{"type": "answer", "need": need, "value": value} for need, value in needs.items()]


#: For each game's own page, the way to a usual moment beside the real box.
BESIDE_THE_BOX = {
    "dungeons-dice-danger": [roll(2, 3, 5, 6, 4)],
    "etchinstone": [
        {"type": "meet", "encounter": "enemy 2"},
        *answers({"hp": 9, "initiative": 4, "damage": 3, "colour": "red", "xp": 4, "extra": "done"}),
    ],
    "talisman-dungeon": [
        *({"type": "enter", "seat": seat, "strength": 4, "craft": 3} for seat in range(len(NAMES))),
        roll(4),
        {"type": "discover", "level": 2},
        {"type": "meet", "trait": "strength", "value": 3},
    ],
}


def picture(phone: Phone, game_id: str) -> Image.Image:
    phone.open(f"/games/{game_id}")
    if phone.page.locator("#seats").is_visible():
        phone.tap(phone.page.locator("#seats button").last)
    phone.page.evaluate("scrollTo(0, 0)")
    return Image.open(io.BytesIO(phone.catch_up().page.screenshot()))


def reckoners(phone: Phone, tv: Phone) -> None:
    server = phone.server
    tv.page.goto("about:blank")
    picture(phone, started(server, *NAMES)).save(PICTURES / "reckoners.webp", quality=88)
    city = started(server, *NAMES, on_screen=True)
    server.act(city, *({"type": "stand", "reckoner": who, "district": at} for who, at in enumerate((0, 2, 2))))
    server.correct(city, "districts.1.epic", "Hollowtide")
    server.correct(city, "districts.3.epic", "Last Orders")
    server.act(city, {"type": "next"}, roll(2), use("contain", 2), use("research", 0))
    picture(tv, city).save(PICTURES / "reckoners-city.webp", quality=88)


def main() -> None:
    tray = DrawnTray(4)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Served(Path(folder), source=tray)
        browser = launch(playwright.chromium)
        light, dark = Phone(browser, server), Phone(browser, server, dark=True)

        dive, take, stay = server.start("deep-sea", *NAMES), {"type": "take"}, {"type": "stay"}
        server.act(dive, roll(3, 2), stay, roll(3, 3), take, roll(1, 2), stay, roll(3, 3), take, roll(2, 3), take)
        tray.throw([2, 3])
        until(lambda: server.api("tray")["pending"])
        shots = [picture(light, dive)]
        shots[0].save(PICTURES / "deep-sea.webp", quality=88)
        for kind in server.api("shelf")["games"]:
            if kind["id"] in STEPS:
                game_id = under_way(server, kind, "full", NAMES, STEPS[kind["id"]])
                shots.append(picture(dark if len(shots) % 2 else light, game_id))
            if kind["id"] in BESIDE_THE_BOX:
                game_id = server.start(kind["id"], *NAMES[: kind["max_players"]], mode="box")
                server.act(game_id, *BESIDE_THE_BOX[kind["id"]])
                picture(light, game_id).save(PICTURES / f"{kind['id']}.webp", quality=88)

        reckoners(light, Phone(browser, server, width=1600, height=900))

        row = Image.new("RGB", (sum(shot.width + GAP for shot in shots) + GAP, shots[0].height + 2 * GAP), "#8fa3a0")
        for place, shot in enumerate(shots):
            row.paste(shot, (GAP + place * (shot.width + GAP), GAP))
        row.save(PICTURES / "phones.webp", quality=88)

        (wiring,) = re.findall(r"<svg xmlns.*?</svg>", server.open("/build").read().decode(), re.S)
        (PICTURES / "wiring.svg").write_text(wiring + "\n", encoding="utf-8")
        browser.close()
        server.stop()


if __name__ == "__main__":
    main()
