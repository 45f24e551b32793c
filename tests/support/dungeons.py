"""Playing Dungeons, Dice & Danger through its pages."""

from companion.engine import plain
from companion.games.dungeons_dice_danger import GAME

ABILITIES = {"life": "3 extra life and a gem", "torch": "2 torches", "charges": "3 black die charges"}


def room(phone, seat, id):
    return phone.page.locator(f"#room-{seat}-{id}")


def slide(phone, *stages):
    """Put fingers down at the first stage's points, move them through the others, and lift them."""
    touch = phone.context.new_cdp_session(phone.page)
    kinds = ["touchStart", *["touchMove"] * (len(stages) - 1), "touchEnd"]
    for kind, points in zip(kinds, [*stages, []], strict=True):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]})


def taps_for(phone, seat, action):
    """What a player taps to make this move, each yielded when it is due."""
    match action:
        case {"type": "mark", "space": space}:
            using, target = action.get("using", "dice"), room(phone, seat, space)
            direct = using != "charge" and f"by-{using}" in target.get_attribute("class")
            if using == "torch" and not direct and target.get_attribute("data-action"):
                yield phone.find("Torch", "#dock")
                direct = True
            yield target
            if not direct:
                yield phone.page.locator(f"""#picked [data-action*='"using":"{using}"']""")
        case {"type": "take", "ability": ability}:
            yield phone.find(ABILITIES[ability], "#dock")
        case {"type": "done"}:
            yield phone.page.locator("""#dock [data-action*='"type":"done"']""")


def bots_play(server, game_id, rng, until=lambda state: False):
    """Bots post to the API until the game ends, or its state is as wanted."""
    while not (match := server.table.games.get(game_id)).result and not until(match.state):
        seat = match.active[0]
        server.act(game_id, {**plain(GAME.bot(match.state, seat, match.questions[seat], rng)), "seat": seat})
