"""The full game of The Reckoners, and its pack editor, on phones."""

import json
import random

from companion.engine import Random, pack_document, plain
from companion.games.reckoners import GAME
from tests.support.tour import LONG_NAMES


def owned_pack(server, **changes):
    """The practice pack's content, as if an owner had entered it."""
    document = {**pack_document(GAME, GAME.practice_pack), "name": "Ours", "practice": False, **changes}
    return server.api("packs", document)["id"]


def test_the_pack_editor_takes_a_row_from_the_icon_keypad(serve, phone):
    server = serve()
    pack = owned_pack(server, epics=[{"name": "Ember", "slots": ["base", "fortify"]}])
    ana = phone(server).open(f"/packs/{pack}").tap("Epics (1)").tap("Ember")
    ana.tap("Remove base").tap("population 2").tap("gift steelheart base").fits()
    assert ana.page.locator(".keypad .symbol").count() == len(ana.page.locator(".keypad button").all()) == 30
    ana.tap("Save").sees("Saved.")
    assert server.api(f"packs/{pack}")["pack"]["epics"][0]["slots"] == [
        "population 2",
        "fortify",
        "gift steelheart-base",
    ]


def test_six_long_names_split_their_rewards_and_give_up_a_die(serve, phone):
    server = serve()
    epics = [{**plain(epic), "rewards": {"contain": 1, "plan": 1}} for epic in GAME.practice_pack.epics]
    game = server.start("reckoners", *LONG_NAMES, mode="full", pack=owned_pack(server, epics=epics))
    names = [each.name for each in GAME.practice_pack.reckoners]
    server.act(game, *({"type": "choose", "seat": seat, "character": name} for seat, name in enumerate(names)))
    server.act(game, {"type": "random"}, {"type": "next"})
    for action in ({"type": "place", "district": 0}, {"type": "random"}, {"type": "keep-all"}):
        server.act(game, *({**action, "seat": seat} for seat in range(6)))
    for field, old, new in (("districts.2.defeated", False, True), ("base", 0, 3)):
        server.act(game, {"type": "correct", "field": field, "old": old, "new": new})
    server.act(game, *({"type": "done", "seat": seat} for seat in range(6)))
    last = LONG_NAMES[-1]
    ana = phone(server).open(f"/games/{game}").fits().tap(f"Plan token to {last}").tap("Contain his population track")
    ana.tap("Done buying").tap_in(1).fits()
    assert ana.page.locator("#dock").evaluate("dock => dock.scrollWidth <= dock.clientWidth")
    ana.tap(f"Give up {last}'s white die").sees("1 stolen", "#reckoner-5")


def tap_for(phone, action):
    """Tap the button that carries this action."""
    buttons = phone.catch_up().page.locator("button[data-action]")
    carried = [json.loads(text) for text in buttons.evaluate_all("all => all.map(each => each.dataset.action)")]
    carried = [{key: value for key, value in each.items() if value is not None} for each in carried]
    phone.tap(buttons.nth(len(carried) - 1 - carried[::-1].index(action)))


def play_out(server, phone, game, choose):
    """Two phones play to the end, each by the buttons on its own page."""
    phones = [phone(server).sit(game, "Ana"), phone(server, dark=True).sit(game, "Bo")]
    rng, seen = random.Random(0), set()
    while not (match := server.table.games.get(game)).result:
        seat = rng.choice(match.active)
        question = match.questions[seat]
        tapper = rng.choice(phones) if question.shared else phones[seat]
        if (match.state.stage, len(question.choices) // 6) not in seen:
            seen.add((match.state.stage, len(question.choices) // 6))
            tapper.catch_up().fits()
        tap_for(tapper, {**plain(choose(match.state, seat, question, rng)), "seat": seat})
    return [each.catch_up() for each in phones]


def test_two_phones_play_a_full_game_to_a_win(serve, phone):
    server = serve()
    short = [{**plain(GAME.practice_pack.boards[0]), "research": 2}]
    game = server.start("reckoners", "Ana", "Bo", mode="full", pack=owned_pack(server, boards=short), seed=51)
    for each in play_out(server, phone, game, GAME.bot):
        each.sees("Steelheart falls", "#result").fits()


def test_two_phones_that_do_nothing_lose_a_full_game(serve, phone):
    def idly(state, seat, question, rng):
        return Random() if question.dice else question.choices[-1].action

    server = serve()
    game = server.start("reckoners", "Ana", "Bo", mode="full", difficulty="expert")
    for each in play_out(server, phone, game, idly):
        each.sees("The city is lost", "#result").sees("Practice content")


def test_a_die_lights_only_its_legal_targets(serve, phone):
    server = serve()
    game = server.start("reckoners", "Ana", mode="full")
    server.act(game, *({"type": "choose", "character": name} for name in ("Bashir", "Okoro")), {"type": "random"})
    server.act(game, {"type": "next"}, *[{"type": "place", "district": 0}] * 2)
    server.act(game, {"type": "correct", "field": "districts.1.barricades", "old": 0, "new": 1})
    ana = phone(server).sit(game, "Ana").tap_in("money-2", "plan", "plan", "money", "money", "plan")
    where = ana.find("Keep money-2").bounding_box()
    assert ana.tap("Keep money-2").find("Keep money-2").bounding_box() == where
    ana.tap("Keep all").tap("Let the app roll").tap("Keep all").tap("Other uses of money-2").fits()
    assert [text.strip() for text in ana.page.locator(".district.lit .aim").all_inner_texts()] == [
        "Remove a barricade in 2",
        "Move to district 3",
    ]
    ana.tap("Move to district 3", within="#district-2").sees("Bashir moves to district 3", "#recent")
    ana.tap(ana.page.get_by_role("button", name="Okoro")).sees("Use Case notes", "#dock")
