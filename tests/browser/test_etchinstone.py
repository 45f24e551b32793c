"""Dragons of Etchinstone on a phone, to its end in each way to play. Every tap is counted."""

from companion.engine import pack_document
from companion.games.etchinstone import GAME


def keys(phone, *names):
    for name in names:
        phone.tap(str(name), within="#dock")
    return phone


def free_card(phone):
    return phone.page.locator("#hand button:not(.placed)").first


def test_a_whole_campaign_from_the_practice_pack_with_a_rest_on_the_way(serve, phone):
    server = serve()
    ana = phone(server)
    ana.tap(ana.page.get_by_role("link", name="Dragons of Etchinstone")).type("Player 1", "Ana")
    ana.tap(ana.page.get_by_label("Without the cards"))
    ana.page.get_by_label("Dragon").select_option("Brackwater")
    ana.tap("Start").sees("Practice content").sees("Ahead: Brackwater").fits()

    game_id = server.start("etchinstone", "Ana", seed=3)
    ana.sit(game_id, "Ana").sees("Stubble Imp", "#foe")
    ana.taps = 0
    ana.tap(free_card(ana)).sees("5 vs 7", "#so-far")  # its neutral attack
    ana.tap(free_card(ana)).sees("7 vs 7", "#so-far")  # a water Element opens its ether attack
    ana.tap(free_card(ana)).sees("7 + 2 = 9", "#ways").fits()
    ana.tap(ana.page.locator("#ways button").first).sees("Soak 1 fire damage").fits()
    ana.tap(free_card(ana)).sees("Spend 3 XP").sees("Otter Road", "#next-level").fits()
    ana.tap(free_card(ana)).sees("rises to level 3 for 3 XP")
    assert ana.taps == 6

    server.stop()
    server.resume()
    ana.open("/").tap(ana.page.locator(f"#game-{game_id}")).sees("Complete victory", "#last")
    while (game := server.game(game_id))["status"] == "playing":
        if game["view"]["phase"] == "soak":  # poison
            ana.tap(free_card(ana))
        else:
            ana.tap("Best play").fits().tap("Play this")
    assert game["view"]["stage_name"] == "The dragon"
    ana.sees(game["view"]["ending"], "#result").fits()
    levels = [card["level"] for card in game["view"]["cards"]]
    assert ana.page.inner_text("[data-score='0']") == str(sum(levels))
    screen = phone(server, width=1280, height=720, dark=True)
    for step in (2, 4, 12):
        screen.open(f"/games/{game_id}/replay?step={step}")
        assert screen.page.locator("#hand .spell").count() == 4
        assert screen.page.locator("#hand button").count() == 0


def test_fusing_diverting_and_taking_a_card_back(serve, phone):
    server = serve()
    ana = phone(server, dark=True).sit(server.start("etchinstone", "Ana", seed=3), "Ana")
    ana.tap(free_card(ana)).tap(free_card(ana)).tap("Fuse")
    assert "Brine Spear" in free_card(ana).inner_text()  # the only other water card
    ana.tap(free_card(ana)).sees("Fused", "#hand").fits()
    ana.tap(ana.page.locator("#hand .placed").first).sees("Tap your Spell.")
    ana.tap("Divert").tap(free_card(ana)).sees("Ana diverts, discarding Slate Fang and the Key Card.")
    assert ana.page.locator("#hand .spell").count() == 3


def test_a_whole_campaign_beside_the_cards_with_nothing_entered(serve, phone):
    server = serve()
    ana = phone(server)
    ana.tap(ana.page.get_by_role("link", name="Dragons of Etchinstone")).type("Player 1", "Ana").tap("Start")
    ana.sees("What does the Key Card name?").fits()
    ana.taps = 0
    keys(ana, "Enemy 1", 7, 8, 1).fits()
    keys(ana, "Lightning", 4, "None", 7).fits()
    keys(ana, 6).sees("Complete victory", "#last").sees("Soak 1 lightning damage").sees("Spend 4 XP").fits()
    assert ana.taps == 9

    keys(ana, "Ambush", "Enemy 1").sees("Initiative damage is doubled.", "#foe")
    keys(ana, 5, 6).sees("Narrow victory", "#last").sees("Soak 3 lightning damage", "#last")
    assert ana.taps == 9 + 4

    keys(ana, *(f"Region {number} is over" for number in (1, 2, 3, 4)))
    keys(ana, "Fire (new)", "Water", 23, 5, 29, 4, 32, 3, 13, 8, 17, 9, 24, 6, 30, 3, "None").fits()
    ana.type("Another number", "45").tap("Enter").sees("Discard 3", "#last").sees("Draw the rest", "#last")
    keys(ana, 25, 12).sees("Can your hand soak 14 damage").fits()
    keys(ana, "I soaked it all", 41).sees("The dragon is slain", "#result").sees("41", "#result").fits()
    (owned,) = (pack for pack in server.api("packs")["packs"] if pack["name"] == "My box")
    learned = server.api(f"packs/{owned['id']}")["pack"]
    assert (learned["regions"][0]["enemies"][0]["hp"], learned["dragons"][0]["name"]) == (7, "Fire dragon")


def test_an_entered_card_is_remembered_and_four_taps_name_a_hand_for_best_play(serve, phone):
    server = serve()
    document = {**pack_document(GAME, GAME.practice_pack), "name": "Ours", "practice": False}
    pack = server.api("packs", {**document, "cards": document["cards"][:3]})["id"]
    ana = phone(server).sit(server.start("etchinstone", "Ana", mode="box", pack=pack), "Ana")
    keys(ana, "Enemy 3", "Name my hand").tap("Enter a card").type("Name", "<b>Flint</b>").fits()
    for label in ("Neutral value", "Ether value", "Initiative", "Boost", "Armour"):
        ana.type(label, "5")
    for name, value in {
        "neutral_kind": "attack",
        "ether_kind": "move",
        "colour": "gray",
        "ether_colour": "red",
    }.items():
        ana.page.select_option(f"[name='face.{name}']", value)
    ana.tap("Remember it").sees("<b>Flint</b> at level 2 is remembered.").sees("1 of 4")

    ana.open(f"/games/{server.start('etchinstone', 'Ana', mode='box')}")
    keys(ana, "Enemy 3", "Name my hand").fits()
    ana.taps = 0
    for name in ("Cinder Lash", "Kiln Heart", "Smoke Stair", "<b>Flint</b>"):
        ana.tap(ana.page.locator(".known button", has_text=name))
    assert ana.taps == 4
    ana.sees("<b>Flint</b>", "#hand").tap("Best play").sees("4 + 3 = 7", "#plans")
    ana.tap("Play this").sees("Complete victory", "#last").sees("to level 3.", "#last").sees("and draw to 4.", "#last")
