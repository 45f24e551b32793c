"""Every page, with as many players as it takes and long names in several scripts."""

from pathlib import Path

import pytest

from companion.games import GAMES
from tests.support.phones import HOST
from tests.support.playing import roll
from tests.support.tools import needed
from tests.support.tour import LONG_NAMES, PAGES, under_way

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SERIOUS = """axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 300)}`)))"""


def faults(screen, path):
    """Serious accessibility faults on a first visit, which must also be light and ask no other host for anything."""
    loaded = []
    screen.page.goto("about:blank")
    note = lambda response: loaded.append(response)  # noqa: E731
    screen.page.on("response", note)
    screen.open(path).page.wait_for_load_state("load")
    screen.page.remove_listener("response", note)
    assert {response.url.split("/")[2] for response in loaded} == {f"{HOST}:{screen.server.port}"}
    size = sum(int(response.headers.get("content-length", 0)) for response in loaded)
    found = [f"{size} bytes"] * (size >= 200_000)
    for width, height in ((1920, 1080), (820, 1180), (360, 740)):
        screen.page.set_viewport_size({"width": width, "height": height})
        found += [f"too wide at {width}"] * screen.page.evaluate("document.documentElement.scrollWidth > innerWidth")
    screen.page.evaluate(AXE.read_text(encoding="utf-8"))
    for scheme in ("light", "dark"):
        screen.page.emulate_media(color_scheme=scheme)
        found += screen.page.evaluate(SERIOUS)
    return [f"{path}: {fault}" for fault in dict.fromkeys(found)]


@pytest.fixture
def visitor(serve, phone):
    needed(AXE.exists(), "axe-core")
    screen = phone(serve())
    screen.context.new_cdp_session(screen.page).send("Network.setCacheDisabled", {"cacheDisabled": True})
    return screen


def test_the_pages_outside_a_game(visitor):
    server = visitor.server
    (kind,) = (kind for kind in server.api("shelf")["games"] if kind["id"] == "deep-sea")
    over = under_way(server, kind, "full", LONG_NAMES, None)
    server.act(server.start("deep-sea", *LONG_NAMES), roll(1, 2))
    paths = [*PAGES, *(f"/games/{over}{page}" for page in ("", "/log", "/chart", "/replay?step=9")), "/join/wrong"]
    found = [fault for path in paths for fault in faults(visitor, path)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_games_pages(visitor, game):
    server, found = visitor.server, []
    (kind,) = (kind for kind in server.api("shelf")["games"] if kind["id"] == game.id)
    for mode in game.modes:
        visitor.open("/packs")  # which follows no new game
        game_id = under_way(server, kind, mode, LONG_NAMES, 30)
        visitor.page.evaluate(
            "(url) => fetch(url, {method: 'POST', body: '{\"seats\": []}'})", f"/api/v1/games/{game_id}/seats"
        )
        found += faults(visitor, f"/games/{game_id}")
        seats = f'{{"seats": {server.game(game_id)["active"]}}}'
        visitor.page.evaluate(
            "([url, body]) => fetch(url, {method: 'POST', body})", [f"/api/v1/games/{game_id}/seats", seats]
        )
        found += faults(visitor, f"/games/{game_id}")
    paths = [f"/games/{game_id}/fix", f"/new/{game.id}", f"/rules/{game.id}"]
    if game.practice_pack:
        paths.append(f"/packs/{server.api(f'packs/practice-{game.id}/copy', {})['id']}")
    found += [fault for path in paths for fault in faults(visitor, path)]
    assert not found, "\n".join(found)
