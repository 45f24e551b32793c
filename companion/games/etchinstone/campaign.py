"""The course of a campaign: encounters, soaking, upgrades, regions and the finale."""

import random
from typing import Any

from msgspec.structs import replace

from companion.engine import IllegalAction, Step, changed, listed, without

from . import moves
from .challenge import challenge
from .pack import CARDS, TOP_LEVEL, Colour, Level
from .sets import before, card_in, check_sets, placements, unused, with_card
from .state import (
    DRAGON,
    FINAL_JOURNEY,
    HAND,
    KNOCK_OUT_DISCARDS,
    LARGEST_HAND,
    LONGEST_RECORD,
    MOST_DIVERTS,
    MOST_IN_ALL,
    RECENT_FACES,
    RECENT_FOES,
    ROLES,
    SMALLEST_HAND,
    TRASHED,
    ActionSet,
    Campaign,
    Ending,
    Met,
    Outcome,
    Report,
)
from .sums import decided, outcome


def shuffle(state: Campaign, rng: random.Random) -> Step[Campaign]:
    """Rules 9 and 10: shuffle all the cards, and draw. A regroup leaves out those already discarded."""
    cards = [*state.deck] if state.regrouped else [card for card, level in enumerate(state.levels) if level != TRASHED]
    rng.shuffle(cards)
    if state.in_finale:
        return _draw_for_finale(replace(state, deck=tuple(cards)))
    return draw_up(replace(state, hand=(), deck=tuple(cards))).after(stage_began(state))


def draw_up(state: Campaign) -> Step[Campaign]:
    """Rule 9: draw to 4. With no full hand and reference card left, the region ends."""
    if _runs_out(state, len(state.hand)):
        return begin_stage(state, state.stage + 1)
    wanted = HAND - len(state.hand)
    drawn = replace(state, hand=state.hand + state.deck[:wanted], deck=state.deck[wanted:], downgraded=(), diverts=0)
    if state.poison:
        return _take_poison(replace(drawn, then="encounter"))
    return read_reference(drawn)


def read_reference(state: Campaign) -> Step[Campaign]:
    """Rule 2: the top of the deck names the encounter and any circumstance."""
    reference = state.face(state.deck[0])
    assert reference is not None
    facing = replace(state, encounter=reference.encounter, circumstance=reference.circumstance)
    return face_encounter(replace(facing, named=True))


def face_encounter(state: Campaign) -> Step[Campaign]:
    assert state.encounter is not None and state.foe is not None
    faced = moves.Faced(state.encounter, state.foe.name, state.circumstance)
    return Step(replace(state, phase="play", draft=(), answers=()), (faced,))


def begin_stage(state: Campaign, stage: int) -> Step[Campaign]:
    begun = replace(
        _swept(state), stage=stage, hand=(), named=False, deck=(), regrouped=False, poison=0, ending=None, counted=None
    )
    if not state.box:
        return Step(replace(begun, phase="shuffle"))
    if stage != DRAGON:
        begun = replace(begun, last=None, dragon_hand=LARGEST_HAND)  # it was carried out in the region before
    finale = replace(begun, phase="play" if begun.foe else "learn")
    return Step(finale if begun.in_finale else replace(begun, phase="meet"), (stage_began(begun),))


def stage_began(state: Campaign) -> moves.StageBegan:
    place = state.foe if state.in_finale else state.pack.region(state.stage)
    dealt = len(state.hand) if state.in_finale and not state.box else None
    return moves.StageBegan(state.stage, place.name if place else "", dealt)


def place(state: Campaign, action: moves.Place) -> Step[Campaign]:
    _need_hand(state)
    slot = (action.set, action.role)
    if (slot, action.card) not in placements(challenge(state), state.draft):
        raise IllegalAction("That card cannot take that role now.")
    placed = moves.Placed(state.edition, state.card_name(action.card), action.role)
    return Step(replace(state, draft=with_card(state.draft, slot, action.card)), (placed,))


def take_back(state: Campaign, card: int) -> Step[Campaign]:
    if not any(card in each.cards for each in state.draft):
        raise IllegalAction("That card is in no set.")
    draft = before(challenge(state), state.draft, card)
    return Step(replace(state, draft=draft), (moves.TookBack(state.card_name(card)),))


def play(state: Campaign, action: moves.Play) -> Step[Campaign]:
    """Rule 3: play the sets; then soak and upgrade, as far as the action says how.

    Beside the cards the sets stand even if a mended number has since left less damage or XP than they planned for.
    """
    _need_hand(state)
    facing = challenge(state)
    check_sets(facing, action.sets)
    sets, spare = decided(facing, action.sets), unused(facing, action.sets)
    if action.give_up and not (spare and "ranged" in facing.traits):
        raise IllegalAction("Only a fourth card can be given up, and only against a ranged enemy.")
    result = outcome(facing, sets, action.give_up)
    keep = spare[0] if spare and not result.reserve_lost and not state.in_finale else None
    step = resolve(replace(state, keep=keep), result).after(*(_played(state, each) for each in sets))
    for card in action.soak:
        if state.box and card in state.hand and step.state.phase != "soak":
            break
        if step.state.then != "upgrade":
            raise IllegalAction("This encounter has no more damage to soak.")
        step = soak(step.state, card).after(*step.events)
    for card in action.upgrade:
        if (
            state.box
            and card in state.hand
            and (step.state.phase != "upgrade" or card not in upgrade_costs(step.state))
        ):
            break
        step = upgrade(step.state, card).after(*step.events)
    return step


def resolve(state: Campaign, result: Outcome) -> Step[Campaign]:
    """Rules 5 and 7: time is paid first, then damage is soaked, and then XP is spent."""
    assert state.foe is not None
    record = (*state.record, Met(state.stage, result.victory))[-LONGEST_RECORD:]
    report = Report(state.foe.name, result, by_totals=not state.named)
    state = replace(_counted(state, result), record=record, last=report, draft=(), answers=(), downgraded=())
    state = replace(state, deck=state.deck[result.time :], damage=result.damage, damage_colour=result.colour)
    state = replace(state, xp=result.xp, poison=0 if state.box else result.poison, then="upgrade")
    if result.victory == "lost":
        step = end(state, "too weak an attack" if state.stage == DRAGON else "lost on the final journey")
    elif state.stage == FINAL_JOURNEY and state.box:
        left = CARDS - state.levels.count(TRASHED) - state.hand_size - result.time
        step = begin_stage(replace(state, dragon_hand=min(max(left, SMALLEST_HAND), LARGEST_HAND)), DRAGON)
    elif state.stage == FINAL_JOURNEY:
        step = _draw_for_finale(replace(_swept(state), stage=DRAGON))
    elif state.named or state.stage == DRAGON:
        step = offer_soak(state)
    else:
        step = Step(replace(_swept(state), phase="meet", hand=()))
    return step.after(moves.Resolved(state.edition, result))


def soaks(face: Level, colour: Colour | None) -> int:
    """Rule 6: a card's armour, doubled against damage of the armour's colour."""
    return face.armour * (2 if colour is not None and face.armour_colour == colour else 1)


def soakers(state: Campaign) -> dict[int, int]:
    """Each card that has not been downgraded in this encounter, with what it would soak."""
    faces = state.faces().items()
    return {card: soaks(face, state.damage_colour) for card, face in faces if card not in state.downgraded}


def offer_soak(state: Campaign) -> Step[Campaign]:
    """Rule 6. Where the whole hand cannot soak the damage, there is nothing to choose."""
    if not state.damage:
        return _soaked_all(state)
    if not state.named or sum(soakers(state).values()) >= state.damage:
        return Step(replace(state, phase="soak"))
    step = Step(state)
    for card in soakers(state):
        step = _downgrade(step.state, card).after(*step.events)
    return _knock_out(step.state).after(*step.events)


def soak(state: Campaign, card: int) -> Step[Campaign]:
    if state.phase != "soak":
        raise IllegalAction("There is no damage to soak now.")
    if card not in soakers(state):
        raise IllegalAction("Only a card in hand can soak damage, and only once an encounter.")
    return _downgrade(state, card).then(offer_soak)


def upgrade_costs(state: Campaign) -> dict[int, int]:
    """Rule 8: each card in hand that was not downgraded and that the XP can pay for."""
    return {
        card: face.upgrade
        for card, face in state.faces().items()
        if card not in state.downgraded and face.level < TOP_LEVEL and face.upgrade and face.upgrade <= state.xp
    }


def offer_upgrade(state: Campaign) -> Step[Campaign]:
    return Step(replace(state, phase="upgrade")) if upgrade_costs(state) else _discard(state)


def upgrade(state: Campaign, card: int) -> Step[Campaign]:
    if state.phase != "upgrade":
        raise IllegalAction("There is no XP to spend now.")
    if card in state.downgraded:
        raise IllegalAction(f"{state.card_name(card)} was downgraded in this encounter, so it cannot be upgraded.")
    if (cost := upgrade_costs(state).get(card)) is None:
        raise IllegalAction(f"{state.xp} XP buys no upgrade for that card.")
    after = replace(_turned(state, card, state.levels[card] + 1), xp=state.xp - cost)
    return offer_upgrade(after).after(moves.Upgraded(state.card_name(card), after.levels[card], cost, after.xp))


def move_on(state: Campaign) -> Step[Campaign]:
    if state.phase != "upgrade":
        raise IllegalAction("The encounter is not over yet.")
    return _discard(state)


def walk_away(state: Campaign) -> Step[Campaign]:
    """Beside the cards: end the encounter, and leave to the player what is still to soak and to spend."""
    owed = (f"{number} {what}" for number, what in ((state.damage, "damage"), (state.xp, "XP")) if number)
    return _discard(replace(state, xp=0)).after(moves.PassedOver(f"{listed(owed)}, to settle on the real cards"))


def may_divert(state: Campaign) -> bool:
    """Retail: at most twice an encounter, while another reference card and two cards for a set would be left."""
    fresh = state.retail and state.phase == "play" and not state.in_finale
    return fresh and state.diverts < MOST_DIVERTS and len(state.deck) > 1 and len(state.hand) > 2


def divert(state: Campaign, card: int) -> Step[Campaign]:
    if not may_divert(state) or card not in state.hand:
        raise IllegalAction("Diverting is a retail rule: twice at most, with a card from the hand and two in the deck.")
    after = replace(state, hand=without(state.hand, card), deck=state.deck[1:], diverts=state.diverts + 1)
    return read_reference(after).after(moves.Diverted(state.card_name(card)))


def may_regroup(state: Campaign) -> bool:
    fresh = state.retail and state.phase == "play" and state.stage == FINAL_JOURNEY
    return fresh and not state.regrouped and not state.box


def regroup(state: Campaign, card: int) -> Step[Campaign]:
    """Retail: once, discard one card, reshuffle and redraw."""
    if not may_regroup(state) or card not in state.hand:
        raise IllegalAction("Regrouping is a retail rule: once, on the final journey, with a card from the hand.")
    deck = without(state.hand, card) + state.deck
    after = replace(state, phase="shuffle", hand=(), deck=deck, draft=(), regrouped=True)
    return Step(after, (moves.Regrouped(state.card_name(card)),))


def end(state: Campaign, ending: Ending) -> Step[Campaign]:
    """The score is the sum of the cards' levels, which a real deck must be asked for."""
    state = replace(state, ending=ending, answers=(), draft=())
    if state.score is None:
        return Step(replace(state, phase="score"))
    return Step(replace(state, phase="over"), (moves.Ended(ending, state.score),))


def _need_hand(state: Campaign) -> None:
    if state.phase != "play" or not state.named:
        raise IllegalAction("There is no hand to make a set from now.")


def _played(state: Campaign, played: ActionSet) -> moves.Played:
    filled = ((role, card_in([played], (0, role))) for role in ROLES)
    roles = tuple((role, state.card_name(card)) for role, card in filled if card is not None)
    return moves.Played(state.edition, roles, bool(played.ether))


def _counted(state: Campaign, result: Outcome) -> Campaign:
    foes = ((state.stage, state.encounter),) if state.encounter else ()
    faces = ((card, state.levels[card]) for card in state.hand)
    return replace(
        state,
        xp_won=min(state.xp_won + result.xp, MOST_IN_ALL),
        damage_taken=min(state.damage_taken + result.damage + result.poison, MOST_IN_ALL),
        time_lost=min(state.time_lost + result.time, MOST_IN_ALL),
        recent_foes=tuple(dict.fromkeys((*foes, *state.recent_foes)))[:RECENT_FOES],
        recent_faces=tuple(dict.fromkeys((*faces, *state.recent_faces)))[:RECENT_FACES],
    )


def _swept(state: Campaign) -> Campaign:
    """Without all that belonged to the last encounter."""
    state = replace(state, encounter=None, circumstance=None, draft=(), answers=(), diverts=0)
    return replace(state, damage=0, damage_colour=None, then="upgrade", downgraded=(), xp=0, keep=None)


def _runs_out(state: Campaign, held: int) -> bool:
    return len(state.deck) <= HAND - held


def _draw_for_finale(state: Campaign) -> Step[Campaign]:
    """Rules 10 and 11."""
    size = state.hand_size
    drawn = replace(state, phase="play", named=True, hand=state.deck[:size], deck=state.deck[size:])
    return Step(drawn, (stage_began(drawn),))


def _noted(state: Campaign, **news: Any) -> Campaign:
    """Beside the cards, add to what the player has to carry out on them."""
    return replace(state, last=replace(state.last, **news)) if state.box and state.last else state


def _turned(state: Campaign, card: int, level: int) -> Campaign:
    turned = dict(state.last.turned if state.last else ()) | {state.card_name(card): level}
    return _noted(changed(state, f"levels.{card}", level), turned=tuple(turned.items())[-CARDS:])


def _has_unpriced_upgrade(state: Campaign) -> bool:
    """Whether a real card could go up a level, at a cost that has not been entered."""
    rising = (card for card in state.hand if card not in state.downgraded and state.levels[card] < TOP_LEVEL)
    return any(face is None or face.upgrade is None for face in map(state.face, rising))


def _downgrade(state: Campaign, card: int) -> Step[Campaign]:
    """Rule 6: surplus armour is lost, and a level 1 card is trashed for good."""
    soaked, level = soakers(state)[card], state.levels[card] - 1
    after = replace(
        _turned(state, card, level),
        hand=without(state.hand, card) if level == TRASHED else state.hand,
        downgraded=(*state.downgraded, card),
        damage=max(state.damage - soaked, 0),
    )
    return Step(after, (moves.Soaked(state.card_name(card), soaked, level, after.damage),))


def _soaked_all(state: Campaign) -> Step[Campaign]:
    if state.stage == DRAGON:
        return end(state, "dragon slain")
    if state.then == "region":
        return begin_stage(state, state.stage + 1)
    return offer_upgrade(state) if state.then == "upgrade" else draw_up(_swept(state))


def _knock_out(state: Campaign) -> Step[Campaign]:
    """Rule 6: discard the hand and four more cards. Against the dragon, it is the end."""
    if state.stage == DRAGON:
        return end(state, "felled by the dragon")
    out = replace(_noted(state, knocked_out=True), hand=(), deck=state.deck[KNOCK_OUT_DISCARDS:])
    return _discard(out).after(moves.KnockedOut(state.damage))


def _take_poison(state: Campaign) -> Step[Campaign]:
    poisoned = replace(state, damage=state.poison, damage_colour=None, poison=0, xp=0)
    return offer_soak(poisoned).after(moves.Poisoned(state.poison, state.then == "region"))


def _discard(state: Campaign) -> Step[Campaign]:
    """Rules 8 and 9: unspent XP is lost, the set is discarded, and the fourth card is kept."""
    kept = tuple(card for card in state.faces() if card == state.keep)
    if state.box:
        if state.keep is not None and state.keep in state.hand:
            state = _noted(state, kept=state.card_name(state.keep))
        if _has_unpriced_upgrade(state):
            state = replace(_noted(state, unpriced=state.xp), xp=0)
        step = Step(replace(_swept(state), phase="meet", hand=kept, named=False))
    elif state.poison and _runs_out(state, len(kept)) and soakers(state):
        step = _take_poison(replace(state, then="region"))
    else:
        step = draw_up(replace(_swept(state), hand=kept))
    return step.after(moves.XpLost(state.xp)) if state.xp else step
