"""The one next step, in words and on the two buttons."""

from companion.engine import Answer, Ask, Choice, Question, Seat

from . import beside_cards, campaign, moves
from .challenge import challenge
from .needs import DONE, need
from .pack import ENCOUNTERS
from .sets import placements
from .state import ActionSet, Campaign
from .sums import ways_to_play
from .terms import TERMS


def ask(state: Campaign, seat: Seat) -> Question | None:
    if state.phase in ("shuffle", "over"):
        return None
    key = f"{state.stage}/{len(state.record)}/{state.phase}/{state.encounter}/{state.hand}/{len(state.answers)}"
    if asked := need(state):
        return _answer(state, key, asked)
    return {"meet": _meet, "play": _play, "soak": _soak, "upgrade": _upgrade}[state.phase](state, key)


def _meet(state: Campaign, key: str) -> Question:
    encounters = (Choice(moves.Meet(encounter), encounter.capitalize()) for encounter in ENCOUNTERS)
    over = Choice(moves.EndRegion(), f"Region {state.stage} is over")
    return Question(key, f"What does the {TERMS[state.edition]['reference']} name?", (*encounters, over))


def _answer(state: Campaign, key: str, asked: Ask) -> Question:
    holdable = beside_cards.holdable(state)
    choices = [Choice(moves.Hold(card, level), f"{state.card_name(card)}, level {level}") for card, level in holdable]
    if beside_cards.may_stop_naming(state):
        choices.append(Choice(moves.HoldNoMore(), "That is my whole hand"))
    keys = {
        each.value: Choice(Answer(asked.need, each.value), each.label) for each in asked.keys if asked.kind == "key"
    }
    confirm = keys.get("yes") or keys.get(DONE)
    return Question(key, asked.prompt, tuple(choices), confirm=confirm, second=keys.get("no"), ask=asked)


def _play(state: Campaign, key: str) -> Question:
    facing, terms = challenge(state), TERMS[state.edition]
    key += f"/{[each.cards for each in state.draft]}"
    open_slots = list(placements(facing, state.draft))
    if not open_slots:
        plays = tuple(Choice(play, _aims(state, play)) for play, _ in ways_to_play(facing, state.draft))
        if len(plays) == 1:
            return Question(key, "Play it?", plays, confirm=plays[0])
        confirm, second = plays if len(plays) == 2 else (None, None)
        return Question(key, "Where does the boost go?", plays, confirm=confirm, second=second)
    choices = [
        Choice(moves.Place(card, role, number), f"{state.card_name(card)} as {terms[role]}")
        for (number, role), card in open_slots
    ]
    if not state.draft and campaign.may_divert(state):
        choices += [Choice(moves.Divert(card), f"Divert, discarding {state.card_name(card)}") for card in state.hand]
    if not state.draft and campaign.may_regroup(state):
        choices += [Choice(moves.Regroup(card), f"Regroup, discarding {state.card_name(card)}") for card in state.hand]
    number, role = next(slot for slot, _ in open_slots if slot[1] != "fused")
    which = f"{('first', 'second')[number]} " if state.in_finale else ""
    return Question(key, f"Tap your {which}{terms[role]}.", tuple(choices))


def _aims(state: Campaign, play: moves.Play) -> str:
    wants = challenge(state).wants

    def aim(played: ActionSet) -> str:
        return wants if played.boost == "action" else "initiative"

    aims = [aim(each) for each in play.sets if each.booster is not None]
    words = f"Boost {', then '.join(aims)}" if aims and wants == "attack" else wants.capitalize()
    return words + (f", and give up the {TERMS[state.edition]['reserve']}" if play.give_up else "")


def _soak(state: Campaign, key: str) -> Question:
    choices = tuple(
        Choice(moves.Soak(card), f"Soak {soaked} with {state.card_name(card)}")
        for card, soaked in campaign.soakers(state).items()
    )
    kind = TERMS[state.edition][state.damage_colour] + " " if state.damage_colour else ""
    prompt = f"Soak {state.damage} {kind if state.then == 'upgrade' else 'poison '}damage: tap a card to downgrade."
    return Question(f"{key}/{state.damage}", prompt, choices)


def _upgrade(state: Campaign, key: str) -> Question:
    choices = (
        Choice(moves.Upgrade(card), f"Upgrade {state.card_name(card)} for {cost} XP")
        for card, cost in campaign.upgrade_costs(state).items()
    )
    done = Choice(moves.MoveOn(), f"Move on, and lose {state.xp} XP")
    return Question(f"{key}/{state.xp}", f"Spend {state.xp} XP: tap a card to upgrade.", (*choices, done), second=done)
