"""What must hold of any campaign, however it was corrected or wherever it was imported from."""

from functools import lru_cache

from msgspec.structs import replace

from companion.engine import IllegalAction

from .challenge import challenge
from .needs import need
from .pack import EtchinstonePack, first_gap
from .sets import before
from .state import DRAGON, HAND, LARGEST_HAND, TRASHED, Campaign

_BOX_ONLY = ("meet", "learn", "score")


def check(state: Campaign) -> None:
    _check_cards(state)
    _check_step(state)
    if state.draft and not (state.phase == "play" and state.named and _legal_draft(state)):
        raise IllegalAction("The cards that are placed make no legal set.")
    for done, (name, value) in enumerate(state.answers):
        asked = need(replace(state, answers=state.answers[:done]))
        if asked is None or asked.need != name or not asked.accepts(value):
            raise IllegalAction("The answers do not fit their questions.")
    unanswerable = state.phase in ("learn", "score") or (state.phase in ("play", "soak") and not state.named)
    if unanswerable and need(state) is None:
        raise IllegalAction("There would be nothing left to answer.")


@lru_cache(maxsize=8)
def _gap(pack: EtchinstonePack) -> str | None:
    return first_gap(pack)


def _legal_draft(state: Campaign) -> bool:
    return before(challenge(state), state.draft, None) == state.draft


def _check_cards(state: Campaign) -> None:
    cards, in_play = range(len(state.pack.cards)), (*state.hand, *state.deck)
    named = {*in_play, *state.downgraded, *(() if state.keep is None else (state.keep,))}
    named |= {card for card, _ in state.recent_faces}
    if len(state.levels) != len(cards) or not named <= set(cards):
        raise IllegalAction("The cards do not match the pack.")
    if len(set(in_play)) < len(in_play) or any(state.levels[card] == TRASHED for card in in_play):
        raise IllegalAction("A card cannot be in two places, nor in play once it is trashed.")
    if len(set(state.downgraded)) < len(state.downgraded):
        raise IllegalAction("A card is downgraded only once an encounter.")
    most = LARGEST_HAND if state.in_finale else HAND
    if len(state.hand) > most:
        raise IllegalAction(f"A hand holds at most {most} cards here. First move another one out.")
    if state.phase in ("meet", "learn", "play") and len(state.faces()) < len(state.hand):
        raise IllegalAction("A card in the hand has not been entered at its level.")
    if state.dragon is not None and state.dragon >= len(state.pack.dragons):
        raise IllegalAction("That dragon is not in the pack.")


def _check_step(state: Campaign) -> None:
    phase = state.phase
    if state.box:
        fits = phase != "shuffle" and not state.deck and state.then == "upgrade"
        fits = fits and (phase not in ("play", "soak", "upgrade") or state.foe is not None)
        fits = fits and (state.named or phase != "soak" or state.stage == DRAGON)
        fits = fits and (phase != "learn" or (state.foe is None and (state.in_finale or state.encounter is not None)))
        fits = fits and (state.named or len(state.hand) < state.hand_size or state.ending is not None)
    else:
        if gap := _gap(state.pack):
            raise IllegalAction(f"The app could not deal from this pack, as {gap}.")
        fits = phase not in _BOX_ONLY and state.dragon is not None
        fits = fits and (phase != "play" or state.foe is not None)
    if state.in_finale:
        fits = fits and phase not in ("meet", "upgrade") and (phase != "soak" or state.stage == DRAGON)
    if not fits or (phase in ("score", "over")) != (state.ending is not None):
        raise IllegalAction("The next step does not fit this point of the campaign.")
    if phase == "over" and state.score is None:
        raise IllegalAction("A finished campaign has a score.")
