"""Which action sets a hand may make, and how they are built one card at a time."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.engine import IllegalAction, count

from .challenge import Challenge
from .state import ROLES, ActionSet, Role

Slot = tuple[int, Role]


def required(facing: Challenge) -> tuple[Role, ...]:
    """Rule 11: a set needs a leader and an element. In the retail finale, only a leader."""
    return ("leader",) if facing.retail and facing.finale else ("leader", "element")


def sets_to_make(facing: Challenge) -> int:
    """Rules 3, 10 and 11: one set, or two in the finale, as far as the hand goes."""
    return min(2 if facing.finale else 1, len(facing.hand) // len(required(facing)))


def unused(facing: Challenge, sets: Sequence[ActionSet]) -> list[int]:
    used = [card for each in sets for card in each.cards]
    return [card for card in facing.hand if card not in used]


def may_fuse(facing: Challenge, element: int | None, under: int) -> bool:
    """Retail: two cards of one colour make an element of any colour."""
    return facing.retail and element is not None and facing.hand[element].colour == facing.hand[under].colour


def ether_choices(facing: Challenge, played: ActionSet) -> tuple[bool, ...]:
    """Rule 3: whether the leader may use its ether action (True), its neutral one (False), or either."""
    leader = facing.hand[played.leader]
    if played.fused is not None:
        return True, False
    if played.element is None or facing.hand[played.element].colour != leader.ether_colour:
        return (False,)
    compulsory = facing.retail and leader.ether_kind in (facing.wants, "either")
    return (True,) if compulsory else (True, False)


def check_sets(facing: Challenge, sets: Sequence[ActionSet]) -> None:
    """Refuse what is not a whole, legal play of this hand."""
    if len(sets) != sets_to_make(facing):
        raise IllegalAction(f"This hand makes {count(sets_to_make(facing), 'action set')}, not {len(sets)}.")
    cards = [card for each in sets for card in each.cards]
    if len(set(cards)) < len(cards) or not set(cards) <= set(facing.hand):
        raise IllegalAction("Each role takes a different card from the hand.")
    for each in sets:
        if each.element is None and "element" in required(facing):
            raise IllegalAction("A set needs an element.")
        if None in (each.element, each.booster) and unused(facing, sets):
            raise IllegalAction("A role cannot stay empty while a card is left for it.")
        if each.fused is not None and not may_fuse(facing, each.element, each.fused):
            raise IllegalAction("Fusing takes two cards of one colour, in the retail edition.")
        if each.boost == "initiative" and facing.wants == "move":
            raise IllegalAction("A journey has no initiative to boost.")
        if each.ether is not None and each.ether not in ether_choices(facing, each):
            why = "needs an element of its colour" if each.ether else "is compulsory when its colour matches"
            raise IllegalAction(f"The ether action {why}.")


def slots(facing: Challenge) -> list[Slot]:
    """Every role, in the order that they are filled."""
    roles = [role for role in ROLES if facing.retail or role != "fused"]
    return [(number, role) for number in range(sets_to_make(facing)) for role in roles]


def card_in(draft: Sequence[ActionSet], slot: Slot) -> int | None:
    number, role = slot
    card: int | None = getattr(draft[number], role) if number < len(draft) else None
    return card


def placements(facing: Challenge, draft: Sequence[ActionSet]) -> Iterator[tuple[Slot, int]]:
    """Each card that may go into a role next, so that the sets can still be finished. None, once they are."""
    order, free = slots(facing), unused(facing, draft)
    start = max((index + 1 for index, slot in enumerate(order) if card_in(draft, slot) is not None), default=0)
    for index in range(start, len(order)):
        number, role = order[index]
        later = [each for _, each in order[index + 1 :] if each != "fused"]
        if len(free) > sum(each in required(facing) for each in later):
            for card in free:
                if role != "fused" or may_fuse(facing, draft[number].element, card):
                    yield order[index], card
        if role != "fused" and (role in required(facing) or len(free) > len(later)):
            return


def with_card(draft: Sequence[ActionSet], slot: Slot, card: int) -> tuple[ActionSet, ...]:
    number, role = slot
    changed = ActionSet(card) if role == "leader" else replace(draft[number], **{role: card})
    return (*draft[:number], changed)


def before(facing: Challenge, draft: Sequence[ActionSet], card: int | None) -> tuple[ActionSet, ...]:
    """The draft as it stood before this card was placed. It stops short, too, at a card that was not placed legally."""
    kept: tuple[ActionSet, ...] = ()
    for slot in slots(facing):
        if (placed := card_in(draft, slot)) is not None:
            if placed == card or (slot, placed) not in placements(facing, kept):
                break
            kept = with_card(kept, slot, placed)
    return kept
