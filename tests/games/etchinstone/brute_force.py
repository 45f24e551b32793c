"""Best play the slow way, written from the rule sheet. It tries everything, and shares no code with the game.

A result is (XP, damage with poison, cards discarded, cards trashed, levels gained).
"""

from itertools import permutations, product

ROLES = ("leader", "element", "fused", "booster")


def unbeaten(foe, hand, setting):
    results = set(_results(foe, hand, setting))
    signs = (1, -1, -1, -1, 1)

    def beats(one, other):
        return one != other and all(sign * a >= sign * b for sign, a, b in zip(signs, one, other, strict=True))

    survived = {result for result in results if result != "lost"}
    return {result for result in survived if not any(beats(other, result) for other in survived)}


def _results(foe, hand, setting):
    retail, stage = setting["edition"] == "retail", setting["stage"]
    wants = "move" if "mp" in foe or stage == 5 else "attack"
    stakes = set()
    for sets, spare in _arrangements(hand, retail, finale=stage >= 5):
        choices = [list(product(_actions(each, wants, retail), ("action", "initiative"))) for each in sets]
        for chosen in product(*choices):
            action, initiative = _totals(foe, sets, chosen, spare, wants, setting)
            if stage >= 5:
                stakes.add(_finale(foe, action, initiative, stage))
            elif wants == "move":
                stakes.add(_journey(foe, action, spare, setting))
            else:
                for give_up in (False, True) if spare and "ranged" in foe["abilities"] else (False,):
                    stakes.add(_enemy(foe, action, initiative, spare, give_up, setting))
    for stake in stakes:
        yield from ["lost"] if stake is None else _afterwards(hand, stake, foe, setting)


def _arrangements(hand, retail, finale):
    needed = ("leader",) if retail and finale else ("leader", "element")
    count = min(2 if finale else 1, len(hand) // len(needed))
    shapes = [[role for role, used in zip(ROLES, uses, strict=True) if used] for uses in product((1, 0), repeat=4)]
    shapes = [shape for shape in shapes if all(role in shape for role in needed)]
    shapes = [shape for shape in shapes if "fused" not in shape or (retail and "element" in shape)]
    for chosen in product(shapes, repeat=count):
        size = sum(map(len, chosen))
        if size < len(hand) and any("element" not in shape or "booster" not in shape for shape in chosen):
            continue
        for order in permutations(range(len(hand)), size):
            cards = iter(order)
            sets = [{role: hand[next(cards)] for role in shape} for shape in chosen]
            if all(each["fused"]["colour"] == each["element"]["colour"] for each in sets if "fused" in each):
                yield sets, [card for index, card in enumerate(hand) if index not in order]


def _actions(played, wants, retail):
    leader = played["leader"]
    if "fused" in played:
        return ["neutral", "ether"]
    if "element" not in played or played["element"]["colour"] != leader["ether_colour"]:
        return ["neutral"]
    return ["ether"] if retail and leader["ether_kind"] in (wants, "either") else ["neutral", "ether"]


def _totals(foe, sets, chosen, spare, wants, setting):
    retail, finale = setting["edition"] == "retail", setting["stage"] >= 5
    totals, met, bonus = {"action": 0, "initiative": 0}, [], False
    for played, (which, boosted) in zip(sets, chosen, strict=True):
        leader = played["leader"]
        right = leader[f"{which}_kind"] in (wants, "either") or "slow" in foe.get("abilities", ())
        speed = played["element"]["initiative"] if "element" in played else 0
        boost = played["booster"]["boost"] if "booster" in played else 0
        totals["action"] += leader[which] if right else 1
        totals["initiative"] += speed
        totals[boosted if wants == "attack" else "action"] += (
            max(0, boost - speed) if setting.get("circumstance") == "night" else boost
        )
        if which == "ether" and wants == "attack" and not (retail and leader["ether_colour"] in met):
            met.append(leader["ether_colour"])
        if which == "ether" and wants == "move" and right:
            bonus = bonus or leader["ether_colour"] == foe.get("journey_colour", foe["colour"])
    totals["action"] -= sum(each["value"] for colour in met for each in foe["armour"] if each["colour"] == colour)
    if bonus:
        totals["action"] += setting["rest"]["boost"] if finale and not retail else sum(c["boost"] for c in spare)
    return totals["action"], totals["initiative"]


def _finale(dragon, action, initiative, stage):
    reached = [tier["penalty"] for tier in dragon["journey" if stage == 5 else "fight"] if action >= tier["at_least"]]
    if not reached:
        return None
    if stage == 5:
        return 0, 0, reached[-1], 0, True
    return 0, reached[-1] + (dragon["initial_attack"] if initiative < dragon["initiative"] else 0), 0, 0, True


def _paid(time, setting):
    """The time that is paid, and the damage for what is not."""
    paid = min(time, setting["deck"])
    return paid, time - paid if setting["edition"] == "retail" else 0


def _journey(journey, move, spare, setting):
    mp = journey["mp"] + (sum(card["boost"] for card in spare) if "steep" in journey["perils"] else 0)
    time = 0 if move >= mp else journey["time"]
    paid, damage = _paid(time, setting)
    damage += time if setting["circumstance"] == "storm" else 0
    damage += 1 if "treacherous" in journey["perils"] and move < mp else 0
    return journey["xp"] if move >= (mp + 1) // 2 else 0, damage, paid, 0, bool(spare)


def _enemy(enemy, attack, initiative, spare, give_up, setting):
    hits = []
    keeps = bool(spare) and not give_up
    if initiative < enemy["initiative"] or ("ranged" in enemy["abilities"] and not give_up):
        hits.append(enemy["damage"] * (2 if setting["circumstance"] == "ambush" else 1))
        keeps = keeps and "freeze" not in enemy["abilities"]
    if attack < enemy["hp"]:
        hits.append(enemy["damage"])
    paid, unpaid = _paid(len(hits) if setting["circumstance"] == "hazardous" else 0, setting)
    poison = len(hits) if "poison" in enemy["abilities"] else 0
    return enemy["xp"] if attack >= (enemy["hp"] + 1) // 2 else 0, sum(hits) + unpaid, paid, poison, keeps


def _afterwards(hand, stake, foe, setting):
    xp, damage, time, poison, keeps = stake
    colour = None if "mp" in foe else foe["colour"]
    for order in permutations(range(len(hand))) if damage else [()]:
        left, soaked = damage, []
        for index in order:
            if left > 0:
                left -= hand[index]["armour"] * (2 if colour and hand[index]["armour_colour"] == colour else 1)
                soaked.append(index)
        trashed = sum(hand[index]["level"] == 1 for index in soaked)
        discarded = time + (0 if keeps else 1)
        if left > 0 and setting["stage"] < 5:
            discarded = min(time + 4, setting["deck"]) + 1
        others = [(card["level"], card["upgrade"]) for index, card in enumerate(hand) if index not in soaked]
        for gained in _upgrades(others, xp):
            yield xp, damage + poison, discarded, trashed, gained - len(soaked)


def _upgrades(cards, xp):
    for steps in product(*(range(5 - level) for level, _ in cards)) if xp else [()]:
        if sum(step * cost for step, (_, cost) in zip(steps, cards, strict=False)) <= xp:
            yield sum(steps)
