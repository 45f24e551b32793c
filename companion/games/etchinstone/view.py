"""What a screen shows. Of the deck, that is its size and its top card."""

from typing import Literal

from msgspec.structs import asdict, astuple

from companion.engine import Model

from . import beside_cards, campaign
from .best import Plan
from .challenge import challenge
from .moves import Play
from .needs import need
from .outcome import total
from .pack import ENCOUNTERS, Colour, Dragon, Edition, Encounter, Enemy, Journey, Kind, Level
from .sets import card_in, placements, slots
from .state import FINAL_JOURNEY, Campaign, Met, Outcome, Report, Role
from .sums import decided, outcome, ways_to_play
from .terms import TERMS, effect
from .words import ENDINGS, VICTORIES, consequences, stage_name, summed


class Trait(Model, frozen=True):
    name: str
    effect: str


class EnemyView(Enemy, frozen=True, kw_only=True, omit_defaults=False):
    kind: Literal["enemy"] = "enemy"
    traits: list[Trait]
    reminders: list[str]


class JourneyView(Journey, frozen=True, kw_only=True, omit_defaults=False):
    kind: Literal["journey"] = "journey"
    traits: list[Trait]
    reminders: list[str]


class DragonView(Dragon, frozen=True, kw_only=True, omit_defaults=False):
    kind: Literal["final-journey", "dragon"]
    traits: list[Trait]
    reminders: list[str]


class LevelView(Level, frozen=True, omit_defaults=False): ...


class Like(Model, frozen=True):
    """The colours and kinds that another level of a card shows."""

    colour: Colour | None = None
    neutral_kind: Kind | None = None
    ether_kind: Kind | None = None
    ether_colour: Colour | None = None
    armour_colour: Colour | None = None


class CardView(Model, frozen=True):
    name: str
    level: int
    face: LevelView | None
    next: LevelView | None
    like: Like | None
    #: Beside the cards, the levels that have been entered.
    entered: tuple[Level, ...]
    downgraded: bool
    soaks: int | None


class OutcomeView(Outcome, frozen=True, kw_only=True, omit_defaults=False):
    effects: list[Trait]  # type: ignore[assignment]
    title: str
    total: int
    sum: str
    initiative_total: int
    initiative_sum: str
    consequences: list[str]


class ReportView(OutcomeView, frozen=True, kw_only=True):
    foe: str
    by_totals: bool
    turned: tuple[tuple[str, int], ...]
    knocked_out: bool
    unpriced: int
    kept: str | None


class SlotView(Model, frozen=True):
    set: int
    role: Role
    card: int | None
    open: bool


class Building(Model, frozen=True):
    """The sets so far, what they add up to, and once they are whole each way to play them."""

    slots: list[SlotView]
    ether: list[int]
    so_far: OutcomeView | None
    plays: list[OutcomeView]


class AskView(Model, frozen=True):
    name: str
    typed: tuple[int, int] | None


class CampaignView(Model, frozen=True):
    mode: Literal["box", "full"]
    edition: Edition
    terms: dict[str, str]
    stage: int
    stage_name: str
    region: str | None
    phase: str
    record: tuple[Met, ...]
    score: int | None
    ending: str | None
    dragon: Dragon | None
    encounter: Encounter | None
    foe: EnemyView | JourneyView | DragonView | None
    known: dict[Encounter, Enemy | Journey | None]
    deck: int | None
    reference: int | None
    hand: tuple[int, ...]
    named: bool
    hand_size: int
    cards: list[CardView]
    building: Building | None
    damage: int
    xp: int
    poison: int
    keep: int | None
    poisoned: bool
    last: ReportView | None
    need: AskView | None
    answers: tuple[tuple[str, int | str], ...]
    may_go_back: bool
    #: Nothing is known of this box yet, so its edition is worth asking.
    new_box: bool


class PlanView(Model, frozen=True):
    action: Play
    outcome: OutcomeView
    knocked_out: bool
    xp: int
    damage: int
    discarded: int
    trashed: int
    levels: int


class Advice(Model, frozen=True):
    plays: list[PlanView]


def view(state: Campaign) -> CampaignView:
    region, asked = state.pack.region(state.stage), need(state)
    return CampaignView(
        mode=state.mode,
        edition=state.edition,
        terms=TERMS[state.edition],
        stage=state.stage,
        stage_name=stage_name(state.stage),
        region=region.name if region else None,
        phase=state.phase,
        record=state.record,
        score=state.score,
        ending=ENDINGS[state.ending] if state.ending else None,
        dragon=None if state.dragon is None else state.pack.dragons[state.dragon],
        encounter=state.encounter,
        foe=_foe(state),
        known={name: region.foe(name) for name in ENCOUNTERS} if state.box and region else {},
        deck=None if state.box else len(state.deck),
        reference=state.deck[0] if state.deck and state.phase == "play" else None,
        hand=state.hand,
        named=state.named,
        hand_size=state.hand_size,
        cards=[_card(state, card) for card in range(len(state.levels))],
        building=_building(state) if state.phase == "play" and state.named else None,
        damage=state.damage,
        xp=state.xp,
        poison=state.poison,
        keep=state.keep,
        poisoned=state.phase == "soak" and state.then != "upgrade",
        last=_report(state, state.last) if state.last else None,
        need=AskView(asked.need, asked.limits) if asked else None,
        answers=state.answers,
        may_go_back=beside_cards.may_go_back(state),
        new_box=state.box and not (state.pack.cards or state.pack.regions or state.pack.dragons),
    )


def advice(state: Campaign, plans: list[Plan]) -> Advice:
    return Advice([PlanView(it.play, _outcome(state, it.outcome), it.knocked_out, *it.merits) for it in plans])


def _foe(state: Campaign) -> EnemyView | JourneyView | DragonView | None:
    if (foe := state.foe) is None:
        return None
    reference = state.face(state.deck[0]) if state.deck and state.phase == "play" and not state.in_finale else None
    traits = [Trait(name, effect(name, state.edition)) for name in challenge(state).traits]
    reminders = [text for text in (foe.reminder, reference.reminder if reference else "") if text]
    if isinstance(foe, Dragon):
        journey = state.stage == FINAL_JOURNEY
        return DragonView(
            **asdict(foe), kind="final-journey" if journey else "dragon", traits=traits, reminders=reminders
        )
    return (EnemyView if isinstance(foe, Enemy) else JourneyView)(**asdict(foe), traits=traits, reminders=reminders)


def _card(state: Campaign, card: int) -> CardView:
    face, printed = state.face(card), state.pack.cards[card]
    higher = printed.at(state.levels[card] + 1) if state.phase == "upgrade" else None
    likes = (
        Like(it.colour, it.neutral_kind, it.ether_kind, it.ether_colour, it.armour_colour) for it in printed.levels
    )
    return CardView(
        name=printed.name,
        level=state.levels[card],
        face=LevelView(*astuple(face)) if face else None,
        next=LevelView(*astuple(higher)) if higher else None,
        like=next(likes, Like()) if face is None and state.box else None,
        entered=printed.levels if state.box else (),
        downgraded=card in state.downgraded,
        soaks=campaign.soaks(face, state.damage_colour) if face else None,
    )


def _building(state: Campaign) -> Building:
    facing = challenge(state)
    open_slots = {slot for slot, _ in placements(facing, state.draft)}
    sets = decided(facing, state.draft)
    return Building(
        slots=[SlotView(*slot, card_in(sets, slot), slot in open_slots) for slot in slots(facing)],
        ether=[each.leader for each in sets if each.ether],
        so_far=_outcome(state, outcome(facing, sets)) if sets else None,
        plays=[] if open_slots else [_outcome(state, result) for _, result in ways_to_play(facing, state.draft)],
    )


def _report(state: Campaign, last: Report) -> ReportView:
    facts = asdict(last)
    return ReportView(**asdict(_outcome(state, facts.pop("outcome"))), **facts)


def _outcome(state: Campaign, result: Outcome) -> OutcomeView:
    facts = asdict(result)
    effects = [Trait(name, effect(name, state.edition)) for name in facts.pop("effects")]
    return OutcomeView(
        **facts,
        effects=effects,
        title=VICTORIES[result.victory],
        total=total(result.action),
        sum=summed(result.action),
        initiative_total=total(result.initiative),
        initiative_sum=summed(result.initiative),
        consequences=consequences(result, state.edition),
    )
