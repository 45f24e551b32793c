"""The table screens of the two dungeon games, where they are fullest."""

import io
import random

from PIL import Image

from companion.games.dungeons_dice_danger import GAME
from tests.games.talisman_dungeon.delves import ACCEPT, GO_ON, enemy, new_room, visit
from tests.support.playing import roll
from tests.support.table_screen import FAULTS, NAMES, SCREENS

CUT_NAMES = """[...document.querySelectorAll("#board .player bdi")]
    .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent)"""
GLIDES = """() => {
    window.glided = [];
    Element.prototype.animate = function () { glided.push(this.dataset.piece); };
}"""


def holds(screen):
    screen.catch_up()
    for size in SCREENS:
        screen.page.set_viewport_size(size)
        screen.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert (screen.page.evaluate(FAULTS), screen.page.evaluate(CUT_NAMES)) == ([], [])
    return screen


def glided(screen, change):
    screen.page.emulate_media(reduced_motion="no-preference")
    screen.page.evaluate(GLIDES)
    change()
    return screen.catch_up().page.evaluate("glided")


def talisman(server, players=6):
    game_id = server.start("talisman-dungeon", *NAMES[:players], mode="box")
    server.act(game_id, *({"type": "enter", "seat": seat} for seat in range(players)))
    return game_id


def test_the_most_sums_fit_and_the_black_die_passes_on(serve, phone):
    server = serve()
    game_id = server.act(server.start(GAME.id, *NAMES[:4], mode="box"), roll(1, 2, 3, 5, 6))["id"]
    screen = holds(phone(server, **SCREENS[0]).open(f"/games/{game_id}")).sees("Ana", within="#now")
    assert screen.page.locator("#sums .pairings li").count() == 15
    assert glided(screen, lambda: server.act(game_id, roll(5, 1, 2, 1, 4))) == ["black-die"]
    holds(screen).sees("Bartholomew", within="#now")


def test_four_sheets_fit_while_they_are_numbered_and_with_a_rounds_news(serve, phone):
    server, rng = serve(), random.Random(1)
    games = server.table.games
    match = games.get(server.start(GAME.id, *NAMES[:4], mode="full", seed=1, dungeon="The Sunken Lighthouse"))
    screen = holds(phone(server, **SCREENS[0]).open(f"/games/{match.id}")).sees("Everyone", within="#now")
    screen.page.goto("about:blank")
    while len(match.state.news) < 3:
        seat = match.active[0]
        match = games.perform(match, GAME.bot(match.state, seat, match.questions[seat], rng), seat)
    assert holds(screen.open(f"/games/{match.id}")).page.locator("#news li").count() >= 3


def test_a_crowded_dungeon_shows_the_rooms_that_matter_and_opens_a_level(serve, phone):
    server = serve()
    game_id = talisman(server)
    for number in range(36):
        server.act(game_id, *new_room(number % 6 + 1, name=f"Guard room {number}"), GO_ON)
    screen = holds(phone(server, **SCREENS[0]).open(f"/games/{game_id}"))
    assert screen.page.locator("#dungeon .token").count() == 6
    server.act(game_id, roll(2))
    holds(screen)
    server.act(
        game_id, {"type": "visit", "room": 35}, {"type": "attack", "rival": 5, "trait": "craft"}, roll(1), roll(6)
    )
    holds(screen)
    server.act(game_id, ACCEPT)
    holds(screen).tap("3 more", within=".floor.level-1")
    assert screen.page.locator(".floor.level-1 .room .name").count() == 6


def test_a_figure_glides_from_the_entrance_to_its_room(serve, phone):
    server = serve()
    game_id = server.act(talisman(server, 2), *new_room(2), enemy(5), roll(1), roll(6), ACCEPT)["id"]
    screen = holds(phone(server, **SCREENS[0]).open(f"/games/{game_id}"))
    assert "hero-1" in glided(screen, lambda: server.act(game_id, *visit(0)))
    holds(screen)


def test_a_move_is_tapped_on_the_large_photograph(serve, phone):
    server, jpeg = serve(), io.BytesIO()
    Image.linear_gradient("L").resize((800, 600)).save(jpeg, "JPEG")
    game_id = talisman(server)
    server.act(game_id, {"type": "photograph", "picture": server.api("pictures", jpeg.getvalue())["id"]})
    server.act(game_id, *new_room(3), GO_ON, roll(2))
    screen = holds(phone(server, **SCREENS[0]).open(f"/games/{game_id}"))
    assert screen.page.locator("#board .map img").bounding_box()["width"] > 600
    holds(screen.tap(screen.page.locator("#board .map img"))).tap("New level 4 room")
    server.act(game_id, GO_ON, roll(1))
    holds(screen).tap("Enter Room 2", within=".map")
    assert [hero["at"] for hero in server.game(game_id)["view"]["heroes"][:3]] == [0, 1, 1]
