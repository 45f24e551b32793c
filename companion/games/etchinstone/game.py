"""Dragons of Etchinstone, as the engine sees it."""

import random
from collections.abc import Mapping
from types import MappingProxyType

from msgspec.structs import replace

from companion.engine import Action, Answer, Game, IllegalAction, Invalid, Question, Result, Seat, Step, listed

from . import beside_cards, campaign, corrections, invariants, moves, questions, view, voice, words
from .best import best_plays
from .needs import need
from .pack import EtchinstonePack, check_pack, first_gap
from .practice import PRACTICE
from .state import FIRST_LEVEL, TRASHED, Campaign, EtchinstoneOptions


class Etchinstone(Game[Campaign]):
    id = "etchinstone"
    title = "Dragons of Etchinstone"
    blurb = "Cross four regions alone, on a hand of four cards, and face a dragon."
    min_players, max_players = 1, 1
    modes = MappingProxyType(
        {
            "box": ("Beside the cards", "You play the real cards and tap your totals. Nothing to enter first."),
            "full": ("Without the cards", "The app deals from a pack, and does every sum."),
        }
    )
    has_secrets = False
    state_type = Campaign
    options_type = EtchinstoneOptions
    action_types = moves.ACTIONS
    event_types = moves.EVENTS
    practice_pack = PRACTICE

    ask = staticmethod(questions.ask)
    tell = staticmethod(words.tell)
    call = staticmethod(voice.call)
    cue = staticmethod(voice.cue)
    fields = staticmethod(corrections.fields)
    settle = staticmethod(corrections.settle)
    check = staticmethod(invariants.check)
    check_pack = staticmethod(check_pack)

    def start(self, names: tuple[str, ...], options: EtchinstoneOptions, pack: EtchinstonePack) -> Step[Campaign]:
        """Rules 1 and 2."""
        if options.mode == "full" and (gap := first_gap(pack)):
            raise Invalid(f"The pack {pack.name} can only be played beside the cards, as {gap}.")
        edition = pack.edition if options.edition == "as-the-pack" else options.edition
        dragon = _chosen_dragon(options, pack)
        levels = (FIRST_LEVEL,) * len(pack.cards)
        state = Campaign(options.mode, edition, pack, levels, "shuffle", dragon, names=names)
        began = moves.Began(edition, None if dragon is None else pack.dragons[dragon].name)
        return campaign.begin_stage(state, 1).after(began)

    def deal(self, state: Campaign, rng: random.Random) -> Step[Campaign] | None:
        return campaign.shuffle(state, rng) if state.phase == "shuffle" else None

    def apply(self, state: Campaign, seat: Seat, action: Action) -> Step[Campaign]:
        state = beside_cards.with_edition(state, state.edition)  # a pack learns from a game's steps, not from its start
        match action:
            case moves.Place():
                return campaign.place(state, action)
            case moves.TakeBack(card):
                return (
                    beside_cards.let_go(state, card) if beside_cards.naming(state) else campaign.take_back(state, card)
                )
            case moves.Play():
                return campaign.play(state, action)
            case moves.Soak(card):
                return campaign.soak(state, card)
            case moves.Upgrade(card):
                return campaign.upgrade(state, card)
            case moves.MoveOn():
                return campaign.move_on(state)
            case moves.Divert(card):
                return campaign.divert(state, card)
            case moves.Regroup(card):
                return campaign.regroup(state, card)
            case moves.Meet():
                return beside_cards.meet(state, action)
            case moves.EndRegion():
                return beside_cards.end_region(state)
            case Answer():
                return beside_cards.answer(state, action)
            case moves.Back():
                return beside_cards.back(state)
            case moves.Hold(card, level):
                return beside_cards.hold(state, card, level)
            case moves.HoldNoMore():
                return beside_cards.stop_naming(state)
            case moves.EnterCard():
                return beside_cards.enter_card(state, action)
        raise TypeError(action)

    def view(self, state: Campaign, seen_by: frozenset[Seat]) -> view.CampaignView:
        return view.view(state)

    def result(self, state: Campaign) -> Result | None:
        if state.phase != "over" or state.ending is None:
            return None
        return Result((state.score or 0,), (0,) if state.ending == "dragon slain" else (), state.ending)

    def advise(self, state: Campaign, seat: Seat, topic: str) -> object:
        if topic != "best":
            return super().advise(state, seat, topic)
        if not _holds_hand(state):
            raise IllegalAction("Best play needs a whole hand that has not been played yet.")
        return view.advice(state, best_plays(state))

    def progress(self, state: Campaign) -> str:
        return words.stage_name(state.stage).capitalize()

    def take_up(self, state: Campaign, pack: EtchinstonePack) -> Campaign:
        """A new card is at its first level, and joins the deck at the next shuffle."""
        levels = state.levels + (FIRST_LEVEL,) * (len(pack.cards) - len(state.levels))
        after = replace(state, pack=pack, levels=levels, draft=())
        if state.box and pack.edition != state.pack.edition:
            after = corrections.refitted(state, replace(after, edition=pack.edition))
        return replace(after, phase="play", answers=()) if state.phase == "learn" and after.foe else after

    def course(self, state: Campaign) -> Mapping[str, int]:
        won = {"Encounters won": sum(met.victory in ("complete", "narrow") for met in state.record)}
        if state.box:
            return {**won, "Defeats": sum(met.victory == "defeat" for met in state.record)}
        return {"Sum of the levels": sum(state.levels), **won, "Cards trashed": state.levels.count(TRASHED)}

    def bot(self, state: Campaign, seat: Seat, question: Question, rng: random.Random) -> Action:
        """Follow best play, regroup rather than lose, and give poison to the strongest card."""
        if _holds_hand(state):
            best = best_plays(state)[0]
            if best.outcome.victory == "lost" and campaign.may_regroup(state) and state.hand and not state.draft:
                return moves.Regroup(min(state.hand, key=state.levels.__getitem__))
            return best.play
        if state.phase == "soak" and state.named:
            return moves.Soak(max(campaign.soakers(state), key=state.levels.__getitem__))
        return rng.choice(question.offered).action


def _holds_hand(state: Campaign) -> bool:
    return state.phase == "play" and state.named and need(state) is None


def _chosen_dragon(options: EtchinstoneOptions, pack: EtchinstonePack) -> int | None:
    """Beside the cards, it need not be named until the final journey."""
    if not options.dragon:
        return 0 if options.mode == "full" else None
    names = [dragon.name for dragon in pack.dragons]
    if options.dragon not in names:
        raise Invalid(f"The pack has no dragon called {options.dragon}. It has {listed(names) or 'none'}.")
    return names.index(options.dragon)
